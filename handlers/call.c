#include "handlers/call.h"

#include <string.h>

#include "core/base/text.h"
#include "core/import/rollup.h"
#include "core/store/labels.h"

static char *decode(const char *what, const char *text, GError **error)
{
    g_autofree char *decoded = g_uri_unescape_string(text, NULL);
    if (!decoded || !g_utf8_validate(decoded, -1, NULL))
        error_set(error, ERROR_USAGE, "%s is not percent-encoded UTF-8", what);
    else if (strlen(decoded) > LABEL_MAX_SIZE)
        error_set(error, ERROR_USAGE, "%s passes the limit of %d bytes", what, LABEL_MAX_SIZE);
    else
        return g_steal_pointer(&decoded);
    return NULL;
}

static const Parameter *find_parameter(const Route *route, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (const Parameter *const *parameter = route->parameters; *parameter; parameter++) {
        if (strcmp((*parameter)->name, name) == 0)
            return *parameter;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", (*parameter)->name);
    }
    error_set(error, ERROR_USAGE, "unknown parameter \"%s\"; %s takes %s", name, route->path,
              known->len ? known->str : "none");
    return NULL;
}

static bool check_value(const Parameter *parameter, const char *value, GError **error)
{
    int index;
    if (parameter->choices)
        return text_choose(parameter->name, value, parameter->choices, &index, error);
    return !parameter->maximum || g_ascii_string_to_signed(value, 10, 1, parameter->maximum, NULL, NULL) ||
           fail(error, ERROR_USAGE, "%s: \"%s\" is not a whole number from 1 to %" G_GINT64_FORMAT,
                parameter->name, value, parameter->maximum);
}

static bool read_pair(Call *call, const Route *route, char *pair, GError **error)
{
    g_auto(GStrv) halves = g_strsplit(g_strdelimit(pair, "+", ' '), "=", 2);
    const Parameter *parameter = find_parameter(route, halves[0], error);
    g_autofree char *value = parameter ? decode(parameter->name, halves[1] ? halves[1] : "", error) : NULL;
    if (!value || (*value && !check_value(parameter, value, error)))
        return false;
    /* Slurm keeps a cluster's name in lower case, however slurm.conf spells it. */
    for (char *c = value; strcmp(parameter->name, KEY_NAMES[KEY_CLUSTER]) == 0 && *c; c++)
        *c = g_ascii_tolower(*c);
    return g_hash_table_insert(call->parameters, (char *)parameter->name, g_steal_pointer(&value)) ||
           fail(error, ERROR_USAGE, "%s is given twice; keep one", parameter->name);
}

bool call_read_target(Call *call, const Route *route, const char *id, const char *query, GError **error)
{
    call->parameters = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    if (id && !(call->id = decode("the id", id, error)))
        return false;
    g_auto(GStrv) pairs = g_strsplit(query, "&", -1);
    for (char **pair = pairs; *pair; pair++)
        if (**pair && !read_pair(call, route, *pair, error))
            return false;
    return true;
}

void call_clear(Call *call)
{
    g_free(call->id);
    g_clear_pointer(&call->parameters, g_hash_table_unref);
    g_clear_pointer(&call->scope, scope_free);
    if (call->db)
        pool_give_back(call->api->pool, call->db);
}

const char *call_text(const Call *call, const char *name)
{
    const char *value = g_hash_table_lookup(call->parameters, name);
    return value && *value ? value : NULL;
}

gint64 call_number(const Call *call, const char *name, gint64 otherwise)
{
    const char *value = call_text(call, name);
    return value ? g_ascii_strtoll(value, NULL, 10) : otherwise;
}

bool call_includes(const Call *call, const char *const *extras, bool *included, GError **error)
{
    g_auto(GStrv) names = text_split_list(call_text(call, "include"));
    for (char **name = names; *name; name++) {
        int index;
        if (!text_choose("include", *name, extras, &index, error))
            return false;
        included[index] = true;
    }
    return true;
}

bool call_open(Call *call, GError **error)
{
    call->db = pool_take(call->api->pool, error);
    if (call->db)
        call->scope =
            scope_of(call->db, call->api->settings, call->request->user, call->request->as_admin, error);
    return call->scope != NULL;
}

/* A route has either from, to and period, or since and as_of. */
static bool read_period(const Call *call, Period *period, GError **error)
{
    const char *since = call_text(call, "since"), *as_of = call_text(call, "as_of");
    if (!since && !as_of)
        return period_parse(call_text(call, "from"), call_text(call, "to"), call_text(call, "period"), period,
                            error);
    return (!since || period_parse_day("since", since, &period->from, error)) &&
           (!as_of || period_parse_day("as_of", as_of, &period->to, error)) &&
           period_parse(since, as_of, NULL, period, error);
}

Selection *call_select(Call *call, Exposure exposure, GError **error)
{
    Filter filter;
    for (Key key = 0; key < NAME_KEYS; key++)
        filter.names[key] = call_text(call, KEY_NAMES[key]);
    if (!read_period(call, &filter.period, error) || !call_open(call, error) ||
        !rollup_check_zone(call->db, call->api->settings->timezone, error))
        return NULL;
    return selection_new(call->db, call->scope, &filter, exposure, error);
}

QueuesContext call_queues(const Call *call)
{
    const Settings *settings = call->api->settings;
    const char *asked = call_text(call, "language");
    int language = 0;
    text_choose("language", asked ? asked : settings->language, LANGUAGES, &language, NULL);
    return (QueuesContext){call->db,
                           settings,
                           call->scope,
                           call_text(call, "cluster"),
                           call->scope->user,
                           LANGUAGES[language],
                           &call->api->estimates};
}

bool call_open_queues(Call *call, QueuesContext *context, GError **error)
{
    if (!call_open(call, error))
        return false;
    *context = call_queues(call);
    const char *user = call_text(call, "user");
    if (user && !call->scope->admin && g_strcmp0(user, context->login) != 0)
        return fail(error, ERROR_FORBIDDEN, "only admins may see the partitions as another user does");
    context->login = user ? user : context->login;
    return true;
}

Table *call_table(const Call *call)
{
    Format format = FORMAT_JSON;
    if (call_text(call, "format"))
        format_parse(call_text(call, "format"), &format, NULL);
    return table_new(format);
}

/* In characters that are safe in a header and in any file system. */
static char *file_name(const Call *call, const char *name)
{
    enum { MOST_OF_A_PART = 40 };
    static const char *const TELLING[] = {"group", "user",   "filesystem", "by",
                                          "step",  "period", "from",       "to"};
    GString *text = g_string_new(name);
    for (size_t i = 0; i < G_N_ELEMENTS(TELLING); i++)
        if (call_text(call, TELLING[i]))
            g_string_append_printf(text, "_%.*s", MOST_OF_A_PART, call_text(call, TELLING[i]));
    return g_strcanon(g_string_free(text, FALSE), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '-');
}

Reply *reply_table(const Call *call, Table *table, const char *name)
{
    static const char *const types[] = {[FORMAT_JSON] = "application/json",
                                        [FORMAT_CSV] = "text/csv; charset=utf-8",
                                        [FORMAT_TABLE] = "text/plain; charset=utf-8"};
    Reply *reply = reply_new(200, types[table_format(table)], table_finish(table));
    if (table_format(table) == FORMAT_CSV) {
        g_autofree char *stem = file_name(call, name);
        g_autofree char *disposition = g_strdup_printf("attachment; filename=\"%s.csv\"", stem);
        reply_set_header(reply, "Content-Disposition", disposition);
    }
    return reply;
}

Reply *reply_json(const json_t *value)
{
    GString *body = g_string_new(NULL);
    json_append(body, value);
    return reply_new(200, "application/json", g_string_append_c(body, '\n'));
}
