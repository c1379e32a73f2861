/* mmrepquota -Y and mmlsquota -Y: fields between colons, named by a HEADER row. */
#include <string.h>

#include "core/import/storage/formats.h"
#include "core/import/storage/gpfs.h"

typedef struct {
    char **header, **fields;
} Fields;

static const char *field(const Fields *row, const char *name)
{
    for (guint i = 0; row->header[i] && row->fields[i]; i++)
        if (g_ascii_strcasecmp(row->header[i], name) == 0)
            return row->fields[i];
    return "";
}

static char **split(const char *text)
{
    char **fields = g_strsplit(text, ":", -1);
    for (char **at = fields; *at; at++) {
        char *decoded = strchr(*at, '%') ? g_uri_unescape_string(*at, NULL) : NULL;
        if (decoded) {
            g_free(*at);
            *at = decoded;
        }
    }
    return fields;
}

static bool read_row(const Line *line, const Fields *row, GError **error)
{
    /* The last colon is not always there. A row that lacks more may lack its fileset. */
    guint count = g_strv_length(row->fields), width = g_strv_length(row->header);
    if (count + !*row->header[width - 1] < width)
        return fail(error, ERROR_INPUT, "it has %u fields, but the header has %u", count, width);
    const char *name = field(row, "name");
    return gpfs_add(line,
                    (GpfsRow){.type = field(row, "quotaType"),
                              .filesystem = field(row, "filesystemName"),
                              .name = *name && strcmp(name, "-") != 0 ? name : field(row, "id"),
                              .fileset = field(row, "filesetname"),
                              .cells = {{field(row, "blockUsage"), field(row, "blockQuota"),
                                         field(row, "blockLimit"), field(row, "blockGrace")},
                                        {field(row, "filesUsage"), field(row, "filesQuota"),
                                         field(row, "filesLimit"), field(row, "filesGrace")}},
                              .unit = KIB_UNIT},
                    error);
}

static bool read_line(Line *line, void *state, GError **error)
{
    char ***header = state;
    g_auto(GStrv) fields = split(line->text->str);
    if (g_strv_length(fields) > 2 && strcmp(fields[2], "HEADER") == 0) {
        g_strfreev(*header);
        *header = g_steal_pointer(&fields);
        return true;
    }
    if (!*header)
        return !line_begins(line, (const char *const[]){"mmrepquota:", "mmlsquota:", NULL}) ||
               fail(error, ERROR_INPUT, "no HEADER row stands above it");
    return g_str_has_prefix(line->text->str, "***") || read_row(line, &(Fields){*header, fields}, error);
}

static bool read_gpfs_fields(Report *report, GError **error)
{
    g_auto(GStrv) header = NULL;
    return lines_read(report, read_line, &header, error);
}

const StorageFormat GPFS_FIELDS_FORMAT = {.signature = "^\\h*mm(rep|ls)quota:\\w*:HEADER:",
                                          .read = read_gpfs_fields};
