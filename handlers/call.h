/* What a handler is given, and the helpers that most of them use. */
#pragma once

#include "core/base/table.h"
#include "core/queues/context.h"
#include "core/usage/selection.h"
#include "handlers/api.h"
#include "handlers/routes.h"

struct Call {
    const Api *api;
    const Request *request;
    char *id;               /* the path's {id} */
    GHashTable *parameters; /* already checked against the route's */
    Db *db;                 /* these two are set by call_open() */
    Scope *scope;
};

/* Reads the path's id and the query. Refuses what the route does not list, or lists otherwise. */
bool call_read_target(Call *call, const Route *route, const char *id, const char *query, GError **error);

void call_clear(Call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

/* NULL or `otherwise` if the parameter is absent or empty. */
const char *call_text(const Call *call, const char *name);
gint64 call_number(const Call *call, const char *name, gint64 otherwise);

/* Sets a place of `included` for each of the NULL-terminated `extras` that the parameter include lists. */
bool call_includes(const Call *call, const char *const *extras, bool *included, GError **error);

/* Takes a connection, and finds out what the caller may see. */
bool call_open(Call *call, GError **error);

/* Opens the call, and selects by its period and its filters. */
Selection *call_select(Call *call, Exposure exposure, GError **error);

/* Of a call that is open. */
QueuesContext call_queues(const Call *call);

/* Opens the call, on the terms of the user that an admin names. */
bool call_open_queues(Call *call, QueuesContext *context, GError **error);

/* An empty table in the format that was asked for. */
Table *call_table(const Call *call);

/* If the table is downloaded, its file is called `name`, and after what was asked. */
Reply *reply_table(const Call *call, Table *table, const char *name);
Reply *reply_json(const json_t *value);
