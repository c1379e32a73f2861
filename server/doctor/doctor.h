/* The checks of quipu doctor. Each reports one finding or more under its own name. */
#pragma once

#include "core/base/json.h"
#include "core/base/settings.h"
#include "core/store/pool.h"

/* The account that the packages make, and that their services run as. */
#define SERVICE_ACCOUNT "quipu"

typedef struct {
    const char *config;         /* the path given, or NULL */
    const char *collector_user; /* or NULL */
    const char *ondemand_root;
    Settings *settings; /* set by the first check; without them, no other runs */
    Pool *pool;         /* set if the database can be read */
    json_t *findings;   /* objects with check, state, finding and fix */
    const char *check;  /* the one that is running */
    int problems;
} Doctor;

void doctor_clear(Doctor *doctor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Doctor, doctor_clear)

/* Runs every check. */
void doctor_examine(Doctor *doctor);

/* Reports that all is well, unless the check has reported something already. */
void doctor_fine(Doctor *doctor, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Reports why the check does not apply here. */
void doctor_skip(Doctor *doctor, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `fix` is NULL where the finding is an error's message, which has its own. */
void doctor_problem(Doctor *doctor, const char *fix, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* What the API answers an admin. NULL after a finding that says why not. */
json_t *doctor_ask(Doctor *doctor, const char *target);

/* A statement's rows as objects. NULL after a finding that says why not. */
json_t *doctor_query(Doctor *doctor, const char *statement);

/* The first of `path` and the folders above it that is closed to other users, or NULL. The caller frees it.
 */
char *doctor_find_closed(const char *path);

void check_settings(Doctor *doctor);
void check_site_files(Doctor *doctor);
void check_database(Doctor *doctor);
void check_time_zone(Doctor *doctor);
void check_data(Doctor *doctor);
void check_gpus(Doctor *doctor);
void check_socket(Doctor *doctor);
void check_slurm(Doctor *doctor);
void check_ondemand(Doctor *doctor);
