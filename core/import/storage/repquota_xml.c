/* repquota -O xml. With several kinds of owner or several devices, it is one document after another. */
#include <string.h>

#include "core/import/storage/figures.h"
#include "core/import/storage/formats.h"

typedef struct {
    Report *report;
    Owners owners;
    const char *device;
    Entry entry;
    GError *cause; /* why the entry cannot be used */
} Xml;

static const char *attribute(const char **names, const char **values, const char *name)
{
    for (guint i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return values[i];
    return "";
}

static void on_start(GMarkupParseContext *context, const char *element, const char **names,
                     const char **values, void *state, G_GNUC_UNUSED GError **error)
{
    Xml *xml = state;
    const Hints *hints = xml->report->hints;
    if (strcmp(element, "Report") == 0) {
        xml->owners = owners_named(attribute(names, values, "type"));
        xml->device = report_name(xml->report, attribute(names, values, "dev"));
    } else if (strcmp(element, "Quota") == 0) {
        int line;
        g_markup_parse_context_get_position(context, &line, NULL);
        xml->entry = entry_at(line);
        xml->entry.owner.filesystem = xml->device;
        /* The attribute is "user" for groups and projects too. */
        const char *name = report_name(xml->report, attribute(names, values, "user"));
        g_clear_error(&xml->cause);
        hints_name_owner(hints, xml->owners, name ? name : "", &xml->entry.owner, &xml->cause);
    } else if (g_str_has_suffix(element, "Limits") && !xml->cause) {
        bool is_files = strcmp(element, "FileLimits") == 0;
        QuotaCells cells = {attribute(names, values, "used"), attribute(names, values, "soft"),
                            attribute(names, values, "hard"), attribute(names, values, "grace")};
        figure_read_quota(hints, cells, is_files ? COUNT_UNIT : KIB_UNIT,
                          &xml->entry.amounts[is_files ? MEASURE_FILES : MEASURE_BYTES], &xml->cause);
    }
}

static void on_end(G_GNUC_UNUSED GMarkupParseContext *context, const char *element, void *state,
                   GError **error)
{
    Xml *xml = state;
    if (strcmp(element, "Quota") != 0)
        return;
    if (xml->cause)
        report_blame(xml->report, xml->entry.line, g_steal_pointer(&xml->cause), error);
    else
        report_add(xml->report, &xml->entry);
}

static bool read_xml(Report *report, GError **error)
{
    static const GMarkupParser PARSER = {.start_element = on_start, .end_element = on_end};
    Xml xml = {.report = report, .entry = entry_at(0)};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&PARSER, 0, &xml, NULL);
    g_autoptr(GError) failure = NULL;
    for (Slice text; !failure && (text = source_peek(report->source)).length;
         source_skip(report->source, text.length))
        g_markup_parse_context_parse(context, text.text, (gssize)text.length, &failure);
    if (!failure)
        g_markup_parse_context_end_parse(context, &failure);
    g_clear_error(&xml.cause);
    if (failure && failure->domain == QUIPU_ERROR)
        return fail(error, ERROR_INPUT, "%s", failure->message);
    return !failure || report_fail(report, error, "invalid XML: %s; run repquota again", failure->message);
}

const StorageFormat REPQUOTA_XML_FORMAT = {.signature = "\\A\\s*(<\\?xml.*?>\\s*)?<repquota>",
                                           .read = read_xml};
