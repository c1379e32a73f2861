#include "core/import/storage/formats.h"

/* Room for a prompt, a message of the day or a tool's warnings above the report. */
enum { MOST_LEADING_LINES = 50, JSON_GLANCE = 64 };

static const StorageFormat *const JSON_FORMATS[] = {&XDMOD_FORMAT, NULL};
static const StorageFormat *const TEXT_FORMATS[] = {NULL};

static const StorageFormat *first_to_recognise(const StorageFormat *const *formats, Slice text)
{
    g_autofree char *line = g_strstrip(g_strndup(text.text, text.length));
    while (*formats && !(*formats)->recognises(line))
        formats++;
    return *formats;
}

const StorageFormat *storage_format_of(const Report *report)
{
    if (report->hints->columns)
        return &CSV_FORMAT;
    /* JSON may be one line, longer than any that a source gives. */
    Slice text = source_peek(report->source);
    const StorageFormat *format =
        first_to_recognise(JSON_FORMATS, (Slice){text.text, MIN(text.length, JSON_GLANCE)});
    for (guint i = 0; !format && i < MOST_LEADING_LINES && source_line(report->source, i, &text); i++)
        format = first_to_recognise(TEXT_FORMATS, text);
    return format ? format : &CSV_FORMAT;
}
