/* What a people file says, on its way to the database. */
#pragma once

#include "core/base/calendar.h"
#include "core/store/labels.h"

enum { OPEN_END = -1 };

/* Names are the roster's own, from roster_user() and roster_group(), so they compare as pointers. */
typedef struct {
    const char *user, *group;
    bool is_lead, is_primary;
    Day from, to; /* or OPEN_END */
} Member;

typedef struct {
    const char *name, *parent, *full_name, *kind; /* all but the first may be NULL */
} RosterGroup;

typedef struct {
    Labels *labels;
    GArray *members;        /* in the file's order */
    GHashTable *groups;     /* each name in lower case, to its RosterGroup */
    GHashTable *full_names; /* by user */
    GStringChunk *strings;
    GPtrArray *notes; /* what the admin should know, though it is no fault */
} Roster;

/* The arguments must outlive it. */
Roster *roster_new(Labels *labels, GPtrArray *notes);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

/* A name that is known only in lower case means that. A group also has one spelling throughout a file. */
const char *roster_user(Roster *roster, const char *login);
RosterGroup *roster_group(Roster *roster, const char *name);

/* Fails on a second parent, and on a circle. */
bool roster_set_parent(Roster *roster, RosterGroup *group, const char *parent, GError **error);

/* Replaces the stored people, within the caller's transaction. */
bool roster_store(const Roster *roster, Db *db, GError **error);
