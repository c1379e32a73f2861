#include "core/import/storage/json_entries.h"

#include <math.h>
#include <string.h>

#include "core/base/number.h"

bool json_entries_read(Report *report, JsonStream *stream, JsonEntryReader *read, void *state, GError **error)
{
    if (!json_stream_expect(stream, '[', error))
        return false;
    if (json_stream_accept(stream, ']'))
        return true;
    do {
        Entry entry = entry_at(source_line_number(report->source));
        g_autoptr(json_t) object = json_stream_value(stream, error);
        GError *cause = NULL;
        if (!object ||
            (!read(report, object, &entry, state, &cause) && !report_blame(report, entry.line, cause, error)))
            return false;
    } while (json_stream_accept(stream, ','));
    return json_stream_expect(stream, ']', error);
}

/* A string as it is, and a whole number as its digits. The caller frees it. */
static char *spell(const json_t *value)
{
    if (json_is_string(value))
        return g_strstrip(g_strdup(json_string_value(value)));
    if (json_is_number(value) && json_number_value(value) == floor(json_number_value(value)))
        return g_strdup_printf("%.0f", json_number_value(value));
    return NULL;
}

bool json_entry_figure(const json_t *object, const char *name, gint64 unit, gint64 *value, GError **error)
{
    const json_t *given = member(object, name);
    g_autofree char *text = spell(given);
    if (!given || g_strcmp0(text, "unlimited") == 0)
        return true;
    gint64 count;
    if (!text || !number_parse_count(text, MARK_POINT, &count, NULL))
        return fail(error, ERROR_INPUT, "%s is not a whole number of zero or more", name);
    *value = count > G_MAXINT64 / unit ? G_MAXINT64 : count * unit;
    return true;
}

bool json_entry_moment(const Report *report, const json_t *object, const char *name, Moment *moment,
                       GError **error)
{
    const json_t *given = member(object, name);
    if (!given)
        return true;
    g_autofree char *text =
        json_is_number(given) ? g_strdup_printf("%.0f", floor(json_number_value(given))) : spell(given);
    Timestamp time;
    if (!text || timestamp_parse(text, report->hints->date_order, &time) != TIMESTAMP_OK)
        return fail(error, ERROR_INPUT, "%s is neither an epoch nor a time such as 2023-10-27T06:00:00Z",
                    name);
    *moment = hints_moment(report->hints, time);
    return true;
}

bool json_entry_name(Report *report, const json_t *object, const char *name, const char **text,
                     GError **error)
{
    const json_t *given = member(object, name);
    g_autofree char *spelled = spell(given);
    if (spelled)
        *text = report_name(report, spelled);
    return !given || spelled || fail(error, ERROR_INPUT, "%s is not a name", name);
}

bool json_entry_require(const json_t *object, const char *const *names, GError **error)
{
    for (; *names; names++) {
        g_autofree char *text = spell(member(object, *names));
        if (!member(object, *names) || (text && !*text))
            return fail(error, ERROR_INPUT, "it has no %s", *names);
    }
    return true;
}
