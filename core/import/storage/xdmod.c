/* Open XDMoD's storage JSON: a list with an object for each user, PI and mount point. */
#include "core/import/storage/formats.h"
#include "core/import/storage/json_entries.h"

/* Only the mount point names a file system, so two resources that share one would overwrite each other. */
static bool check_resource(GHashTable *resources, const char *mount, const char *resource, GError **error)
{
    const char *known = g_hash_table_lookup(resources, mount);
    if (!known)
        g_hash_table_insert(resources, (char *)mount, (char *)resource);
    return !known || !resource || known == resource ||
           fail(error, ERROR_INPUT, "%s is a mountpoint of both %s and %s; give each a name of its own",
                mount, known, resource);
}

static bool read_entry(Report *report, const json_t *object, Entry *entry, void *resources, GError **error)
{
    static const char *const REQUIRED[] = {"user", "mountpoint", "dt", "logical_usage", NULL};
    Owner *owner = &entry->owner;
    Amount *bytes = &entry->amounts[MEASURE_BYTES];
    const char *resource = NULL;
    if (!json_entry_require(object, REQUIRED, error) ||
        !json_entry_name(report, object, "user", &owner->user, error) ||
        !json_entry_name(report, object, "pi", &owner->holder, error) ||
        !json_entry_name(report, object, "mountpoint", &owner->filesystem, error) ||
        !json_entry_name(report, object, "resource", &resource, error) ||
        !json_entry_moment(report, object, "dt", &entry->moment, error) ||
        !json_entry_figure(object, "logical_usage", 1, &bytes->used, error) ||
        !json_entry_figure(object, "soft_threshold", 1, &bytes->soft, error) ||
        !json_entry_figure(object, "hard_threshold", 1, &bytes->hard, error) ||
        !json_entry_figure(object, "file_count", 1, &entry->amounts[MEASURE_FILES].used, error) ||
        !check_resource(resources, owner->filesystem, resource, error))
        return false;
    owner->kind = owner->holder ? HOLDER_GROUP : HOLDER_NONE;
    report_add(report, entry);
    return true;
}

static bool read_xdmod(Report *report, GError **error)
{
    g_autoptr(JsonStream) stream = json_stream_new(report->source);
    g_autoptr(GHashTable) resources = g_hash_table_new(NULL, NULL);
    do {
        if (!json_entries_read(report, stream, read_entry, resources, error))
            return false;
    } while (!json_stream_ended(stream));
    return true;
}

const StorageFormat XDMOD_FORMAT = {
    .signature = "\\A\\s*\\[\\s*[]{]", .read = read_xdmod, .keeps_names = true};
