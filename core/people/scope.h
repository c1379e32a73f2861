/* Who is asking, and what they may see. Every query about usage or jobs is bounded by a scope. */
#pragma once

#include "core/base/settings.h"
#include "core/store/db.h"

typedef struct {
    char *user;
    gint64 user_id; /* or LABEL_ABSENT */
    bool admin;     /* sees everything */
    GroupSource source;
    GPtrArray *groups; /* names of the groups whose totals they see, sorted */
    GPtrArray *leads;  /* names of the groups whose jobs they see, sub-groups included, sorted */
    GArray *lead_ids;  /* the same, as gint64 */
} Scope;

Scope *scope_of(Db *db, const Settings *settings, const char *user, bool as_admin, GError **error);
void scope_free(Scope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scope, scope_free)

bool scope_is_in(const Scope *scope, const char *group);
bool scope_leads(const Scope *scope, const char *group);

/* Whether the group's totals may be shown. */
bool scope_sees_group(const Scope *scope, const char *group);

/* Whether the user is, or was, in a group that the scope leads, or has run jobs for one. */
bool scope_leads_user(const Scope *scope, Db *db, gint64 user_id, bool *leads, GError **error);
