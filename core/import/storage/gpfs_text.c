/* mmrepquota and mmlsquota as they print for people. The first lists names, and the second file systems. */
#include <string.h>

#include "core/import/storage/formats.h"
#include "core/import/storage/gpfs.h"

/* From the type on: used, quota, limit, in_doubt and grace, a bar, and the same for files. */
enum { BLOCKS = 1, BAR = 6, FILES = 7, WIDTH = 12 };

typedef struct {
    bool has_header, lists_names, has_fileset;
    Unit unit;
    const char *filesystem, *name; /* from a title */
} Layout;

static void read_header(const Line *line, Layout *layout)
{
    layout->has_header = true;
    layout->lists_names = strcmp(line_word(line, 0), "Name") == 0;
    layout->has_fileset = g_ascii_strcasecmp(line_word(line, 1), "fileset") == 0;
    /* KB, MB, GB and TB are powers of 1024 here. "blocks" leaves it to each figure. */
    const char *heading = line_word(line, layout->has_fileset ? 3 : 2);
    g_autofree char *size = g_strdup_printf("1%c", *heading);
    layout->unit = (Unit){.bytes = line->report->hints->unit.bytes, .base = 1024};
    if (*heading && strchr("KMGTP", *heading))
        figure_read(size, KIB_UNIT, &layout->unit.bytes, NULL);
}

static QuotaCells cells_from(const Line *line, guint first)
{
    return (QuotaCells){line_word(line, first), line_word(line, first + 1), line_word(line, first + 2),
                        line_word(line, first + 4)};
}

static bool read_row(const Line *line, const Layout *layout, GError **error)
{
    /* Where only some file systems have quotas by fileset, the others leave that column empty. */
    guint type = layout->has_fileset && strcmp(line_word(line, 2 + BAR), "|") == 0 ? 2 : 1;
    if (strcmp(line_word(line, type + BAR), "|") != 0 || line->words->len < type + WIDTH)
        return fail(error, ERROR_INPUT, "it does not have the columns of the header");
    return gpfs_add(line,
                    (GpfsRow){.type = line_word(line, type),
                              .filesystem = layout->lists_names ? layout->filesystem : line_word(line, 0),
                              .name = layout->lists_names ? line_word(line, 0) : layout->name,
                              .fileset = type == 2 ? line_word(line, 1) : NULL,
                              .cells = {cells_from(line, type + BLOCKS), cells_from(line, type + FILES)},
                              .unit = layout->unit},
                    error);
}

static bool read_line(Line *line, void *state, GError **error)
{
    Layout *layout = state;
    const char *text = line->text->str, *on = strstr(text, " quotas on ");
    if (g_str_has_prefix(text, "***") && on) {
        g_autofree char *device = g_strdup(on + strlen(" quotas on "));
        device[strcspn(device, " :")] = '\0';
        layout->filesystem = report_name(line->report, device);
    } else if (g_str_has_prefix(text, "Disk quotas for ")) {
        layout->name = line_titled_name(line);
    } else if (strstr(text, " in_doubt ")) {
        read_header(line, layout);
    } else if (strstr(text, " no limits")) {
        report_warn(line->report,
                    "rows that say \"no limits\" give no usage; run the command with -Y to have it");
    } else if (!g_str_has_prefix(text, "Block Limits")) {
        return layout->has_header ? read_row(line, layout, error) : line_pass_over(line, error);
    }
    return true;
}

static bool read_gpfs_text(Report *report, GError **error)
{
    return lines_read(report, read_line, &(Layout){0}, error);
}

const StorageFormat GPFS_TEXT_FORMAT = {
    .signature = "^\\h*(Name|Filesystem)\\h.*\\hin_doubt\\h+grace\\h*\\|",
    .read = read_gpfs_text,
};
