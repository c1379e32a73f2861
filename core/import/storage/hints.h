/* What the options say in the place of a file that does not. */
#pragma once

#include "core/base/timestamp.h"
#include "core/base/zone.h"
#include "core/import/storage/import_storage.h"
#include "core/import/storage/reading.h"

typedef enum { OWNERS_UNKNOWN, OWNERS_USERS, OWNERS_GROUPS, OWNERS_PROJECTS } Owners;

typedef struct {
    gint64 bytes; /* that a bare 1 stands for; 0 if unknown */
    int base;     /* 1000 or 1024, for the letter of 1.5T; 0 if unknown */
    bool counts_files;
} Unit;

typedef struct {
    Zone *zone;
    const char *filesystem, *name, *columns; /* each may be NULL */
    Moment moment;
    Unit unit;
    Owners owners;
    DateOrder date_order;
} Hints;

/* Fails with ERROR_USAGE. `hints` borrows from `options` and `zone`. */
bool hints_read(const StorageOptions *options, Zone *zone, Hints *hints, GError **error);

/* A time on the site's clocks, or an instant, with the site's day for it. */
Moment hints_moment(const Hints *hints, Timestamp time);

/* What a tool's word such as `usr`, `GRP` or `Project` stands for, if anything. */
Owners owners_named(const char *word);

/* As owner_name(), with the options for what the file leaves out. Without them it fails with ERROR_USAGE. */
bool hints_name_owner(const Hints *hints, Owners owners, const char *name, Owner *owner, GError **error);

/* Makes `name` the user, group or project of `owner`. */
void owner_name(Owner *owner, Owners owners, const char *name);
