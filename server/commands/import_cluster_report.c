#include "server/commands/import_cluster_report.h"

#include "server/output.h"

static long long count_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

/* The caller frees it. */
static char *part_of(const json_t *change)
{
    return g_strdelimit(g_strdup(member_text(change, "part")), "_", ' ');
}

bool import_cluster_warn(json_t *summary)
{
    bool has_rejects = false;
    size_t i, j;
    json_t *item, *reject;
    json_array_foreach(json_object_get(summary, "rows"), i, item)
        json_array_foreach(json_object_get(item, "rejects"), j, reject) {
            output_message("%s", json_string_value(reject));
            has_rejects = true;
        }
    json_array_foreach(json_object_get(summary, "changes"), i, item) {
        g_autofree char *part = part_of(item);
        if (member_is_true(item, "outdated"))
            output_message("quipu: warning: %s: not stored, because a later reading is; import readings "
                           "from the oldest to the newest",
                           part);
    }
    return has_rejects;
}

static void append_notes(GString *out, const json_t *object)
{
    size_t index;
    json_t *note;
    json_array_foreach(json_object_get(object, "notes"), index, note)
        output_append_line(out, "  Note: %s", json_string_value(note));
}

static void append_file(GString *out, const json_t *file)
{
    long long rows = count_of(file, "rows");
    if (member_is_true(file, "needed"))
        output_append_line(out, "%s: %s, %lld row%s", member_text(file, "file"), member_text(file, "kind"),
                           rows, rows == 1 ? "" : "s");
    else
        output_append_line(out, "%s: %s, not needed", member_text(file, "file"), member_text(file, "kind"));
    append_notes(out, file);
}

static void append_change(GString *out, const json_t *change)
{
    g_autofree char *part = part_of(change);
    long long added = count_of(change, "added"), removed = count_of(change, "removed");
    if (member_is_true(change, "outdated"))
        output_append_line(out, "  %s: outdated, and left out", part);
    else if (!member_is_true(change, "dated"))
        output_append_line(out, "  %s: %lld now, %lld before", part, added, removed);
    else if (added && removed)
        output_append_line(out, "  %s: %lld new or changed, in place of %lld", part, added, removed);
    else if (added || removed)
        output_append_line(out, "  %s: %lld %s", part, added + removed, added ? "new" : "gone");
    else
        output_append_line(out, "  %s: nothing new", part);
}

void import_cluster_describe(GString *out, json_t *summary)
{
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(summary, "rows"), index, item)
        append_file(out, item);
    if (!member_text(summary, "cluster")) {
        output_append_line(out, "Nothing was stored.");
        return;
    }
    g_string_append_c(out, '\n');
    output_append_line(out, "Cluster %s", member_text(summary, "cluster"));
    json_array_foreach(json_object_get(summary, "changes"), index, item)
        append_change(out, item);
    append_notes(out, summary);
    json_array_foreach(json_object_get(summary, "missing"), index, item) {
        if (index == 0)
            g_string_append(out, "\nStill missing, with the command that saves each:\n");
        output_append_line(out, "  %s: %s", member_text(item, "kind"), member_text(item, "command"));
    }
}
