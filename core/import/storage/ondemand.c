/* Open OnDemand's quota file, version 1. */
#include <string.h>

#include "core/import/storage/formats.h"
#include "core/import/storage/json_entries.h"
#include "core/import/storage/settle.h"

enum { BLOCK_SIZE = 1024 };

static bool read_entry(Report *report, const json_t *object, Entry *entry, G_GNUC_UNUSED void *state,
                       GError **error)
{
    static const char *const REQUIRED[] = {"path", NULL};
    const char *user = NULL, *path = NULL, *type = member_text(object, "type");
    Amount *bytes = &entry->amounts[MEASURE_BYTES], *files = &entry->amounts[MEASURE_FILES];
    Entry part = entry_at(entry->line);
    if (!json_entry_require(object, REQUIRED, error) ||
        !json_entry_name(report, object, "user", &user, error) ||
        !json_entry_name(report, object, "path", &path, error) ||
        !json_entry_moment(report, object, "timestamp", &entry->moment, error) ||
        !json_entry_figure(object, "total_block_usage", BLOCK_SIZE, &bytes->used, error) ||
        !json_entry_figure(object, "block_limit", BLOCK_SIZE, &bytes->soft, error) ||
        !json_entry_figure(object, "total_file_usage", 1, &files->used, error) ||
        !json_entry_figure(object, "file_limit", 1, &files->soft, error) ||
        !json_entry_figure(object, "block_usage", BLOCK_SIZE, &part.amounts[MEASURE_BYTES].used, error) ||
        !json_entry_figure(object, "file_usage", 1, &part.amounts[MEASURE_FILES].used, error))
        return false;
    if (MAX(bytes->used, files->used) == NOT_GIVEN)
        return fail(error, ERROR_INPUT, "it has no total_block_usage and no total_file_usage");
    bool is_shared = type && strcmp(type, "user") != 0;
    if (!is_shared && !user)
        return fail(error, ERROR_INPUT, "it has no user");
    /* Each member's entry repeats a fileset's totals. They have one owner, and so are stored once. */
    entry->owner =
        is_shared ? (Owner){.holder = path, .kind = HOLDER_FILESET} : (Owner){.user = user, .share = path};
    entry->owner.filesystem = settle_folder(report, path, &entry->owner);
    if (is_shared && user) {
        part.owner = entry->owner;
        part.owner.user = user;
        part.moment = entry->moment;
        report_add(report, &part);
    }
    report_add(report, entry);
    return true;
}

/* Reads the quotas, and keeps the other members, which may come after them, in `rest`. */
static bool read_members(Report *report, JsonStream *stream, json_t *rest, GError **error)
{
    if (!json_stream_expect(stream, '{', error))
        return false;
    do {
        g_autoptr(json_t) key = json_stream_value(stream, error);
        if (!key || !json_stream_expect(stream, ':', error))
            return false;
        const char *name = json_is_string(key) ? json_string_value(key) : "";
        bool is_list = strcmp(name, "quotas") == 0;
        if (is_list && !json_entries_read(report, stream, read_entry, NULL, error))
            return false;
        json_t *value = is_list ? json_true() : json_stream_value(stream, error);
        if (!value)
            return false;
        json_object_set_new(rest, name, value);
    } while (json_stream_accept(stream, ','));
    return json_stream_expect(stream, '}', error);
}

static bool read_document(Report *report, JsonStream *stream, GError **error)
{
    guint first = report->readings->len;
    g_autoptr(json_t) rest = json_object();
    if (!read_members(report, stream, rest, error))
        return false;
    if (!member(rest, "quotas"))
        return report_fail(report, error,
                           "this JSON has no \"quotas\", as OnDemand's has, and is no list, as XDMoD's is");
    gint64 version = 1;
    if (!json_entry_figure(rest, "version", 1, &version, NULL) || version != 1)
        return report_fail(report, error, "only version 1 of OnDemand's quota file is known");
    Moment moment = {0};
    g_autoptr(GError) cause = NULL;
    if (!json_entry_moment(report, rest, "timestamp", &moment, &cause))
        return report_fail(report, error, "%s", cause->message);
    for (guint i = first; i < report->readings->len; i++)
        if (!report_reading(report, i)->moment.is_known)
            report_reading(report, i)->moment = moment;
    return true;
}

static bool read_ondemand(Report *report, GError **error)
{
    g_autoptr(JsonStream) stream = json_stream_new(report->source);
    do {
        if (!read_document(report, stream, error))
            return false;
    } while (!json_stream_ended(stream));
    return true;
}

const StorageFormat ONDEMAND_FORMAT = {.signature = "\\A\\s*\\{\\s*\"", .read = read_ondemand};
