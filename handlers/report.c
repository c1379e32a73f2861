/* The report on a period. */
#include "handlers/report.h"

#include "core/base/text.h"
#include "core/base/zone.h"
#include "core/report/report.h"
#include "handlers/resources.h"

/* Each takes a query to check. A larger set of people is a group. */
enum { MOST_USERS = 200 };

/* The file brings its own styles and pictures, and runs nothing, even where it is shown within the portal. */
#define FILE_POLICY                                                                                          \
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "              \
    "frame-ancestors 'self'"

static Selection *select_users(Call *call, char **users, GError **error)
{
    if (g_strv_length(users) > MOST_USERS) {
        error_set(error, ERROR_USAGE, "user: the list passes the limit of %d; make them a group", MOST_USERS);
        return NULL;
    }
    g_hash_table_insert(call->parameters, (char *)KEY_NAMES[KEY_USER], g_strdup(users[0]));
    g_autoptr(Selection) selection = call_select(call, SHOWS_PEOPLE, error);
    for (guint i = 1; selection && users[0] && users[i]; i++)
        if (!selection_add_user(selection, users[i], error))
            return NULL;
    return g_steal_pointer(&selection);
}

/* Characters that are safe in a header and in any file system. */
static char *file_stem(const Call *call, const Document *document)
{
    const char *asked = call_text(call, "name"), *group = call_text(call, "group");
    char *stem = asked ? g_str_to_ascii(asked, "C")
                       : g_strconcat("report-", group ? group : "", group ? "-" : "",
                                     member_text(document->content, "name"), NULL);
    return g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-", '-');
}

static Reply *reply_file(const Call *call, const Document *document, GError **error)
{
    const ReportFormat *format =
        report_format_named(call_text(call, "format") ? call_text(call, "format") : "json");
    g_autofree char *stem = file_stem(call, document);
    GString *body = format->render(document, stem, error);
    if (!body)
        return NULL;
    Reply *reply = reply_new(200, format->content_type, body);
    bool is_page = g_str_equal(format->name, "html");
    g_autofree char *disposition = g_strdup_printf(
        "%s; filename=\"%s.%s\"", is_page || format->render == render_json ? "inline" : "attachment", stem,
        format->extension);
    reply_set_header(reply, "Content-Disposition", disposition);
    if (is_page)
        reply_set_header(reply, "Content-Security-Policy", FILE_POLICY);
    return reply;
}

Reply *get_report(Call *call, GError **error)
{
    const Settings *settings = call->api->settings;
    g_auto(GStrv) users = text_split_list(call_text(call, "user"));
    g_autoptr(Zone) zone = zone_new(settings->timezone, error);
    g_autoptr(Selection) selection = zone ? select_users(call, users, error) : NULL;
    g_autoptr(Holdings) holdings = selection ? call_holdings(call, error) : NULL;
    if (!holdings)
        return NULL;
    const char *anonymous = call_text(call, "anonymous"), *caller[] = {call->scope->user, NULL};
    const ReportQuestion question = {call_queues(call).language,
                                     selection->own_only && !users[0] ? caller : (const char *const *)users,
                                     anonymous && g_ascii_strcasecmp(anonymous, "true") == 0};
    g_autoptr(Document) document =
        report_compose(&(GroupsContext){settings, holdings, zone_today(zone)}, selection, &question, error);
    return document ? reply_file(call, document, error) : NULL;
}
