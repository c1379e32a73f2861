/*
 * One record of saved output, a table's row or one of scontrol's blocks, and the values in it.
 * `names` is a heading or key, or several spellings with bars between them; case and spaces do not count.
 * A value that cannot be read leaves a fault in the record, so a reader need not check each one.
 */
#pragma once

#include "core/base/timestamp.h"
#include "core/base/zone.h"
#include "core/cluster/snapshot.h"

/* Rows with a login and an account. They are not stored, but mark associations. */
#define PART_DEFAULT_ACCOUNTS PARTS

typedef struct {
    const char *name, *value; /* trimmed, and valid UTF-8 */
    int indent;               /* the spaces that stood before the value */
} Field;

/* A row for a snapshot, and where it came from. */
typedef struct {
    Part part;
    json_t *row;
    const char *cluster; /* or NULL */
    gint64 line;
    int depth; /* in an indented tree of accounts */
} Entry;

typedef struct {
    Zone *zone;
    DateOrder date_order;
    GArray *fields;
    gint64 line;
    bool is_padded;  /* in columns that may have cut its names */
    bool may_be_cut; /* the file ends within its last value */
    char *fault;     /* the first */
    GArray *entries; /* the file's, to which record_emit() adds */
} Record;

/* Whether `heading` is one of `names`. */
bool record_name_is(const char *heading, const char *names);

/* The field of that name that has `skip` others of it before it, or NULL. */
const Field *record_field(Record *record, const char *names, int skip);

void record_fault(Record *record, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The fault of a value that is not `expected`, such as "a number". Returns null. */
json_t *record_misfit(Record *record, const char *names, const char *expected);

/* NULL if it is absent, empty, or one of Slurm's words for nothing: (null) and N/A. */
const char *record_text(Record *record, const char *names);

/* Whether the value is `word`, in any letter case. */
bool record_is(Record *record, const char *names, const char *word);

/* The rest give a new value for a column, which is null where the record has none, or says "no limit". */

json_t *record_string(Record *record, const char *names);

/* In capitals. It is one of `choices`, which are written as `names` are, or a list of them. */
json_t *record_keywords(Record *record, const char *names, const char *choices);

/* Of a user, an account or the like. If it is `required`, its absence is a fault. */
json_t *record_name(Record *record, const char *names, bool required);

json_t *record_list(Record *record, const char *names);
json_t *record_count(Record *record, const char *names);
json_t *record_fraction(Record *record, const char *names);

/* From `[D-]HH:MM:SS`. */
json_t *record_seconds(Record *record, const char *names);

json_t *record_instant(Record *record, const char *names);

/* Takes `row` over, and drops its null members. The result is valid until the next call. */
Entry *record_emit(Record *record, Part part, json_t *row);
