#include "core/import/storage/lines.h"

#include <string.h>

#define BLANKS " \t"

static void append_trimmed(GString *text, Slice slice)
{
    while (slice.length && g_ascii_isspace(slice.text[slice.length - 1]))
        slice.length--;
    size_t blanks = MIN(strspn(slice.text, BLANKS), slice.length);
    g_string_append_len(text, slice.text + blanks, (gssize)(slice.length - blanks));
}

bool lines_read(Report *report, LineReader *read, void *state, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) copy = g_string_new(NULL);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (Slice slice; source_line(report->source, 0, &slice);) {
        Line line = {report, source_line_number(report->source), text, words, copy};
        append_trimmed(g_string_truncate(text, 0), slice);
        source_drop_lines(report->source, 1);
        line_split(&line, 0);
        GError *cause = NULL;
        if (text->len && !read(&line, state, &cause) && !report_blame(report, line.number, cause, error))
            return false;
    }
    if (source_ends_mid_line(report->source))
        report_warn(report, "the last line has no end, so the file may have been cut short");
    return true;
}

static bool begins_with_unit(const char *text)
{
    static const char *const UNITS[] = {"day", "hour", "minute", "second", "Byte", "KiB",
                                        "MiB", "GiB",  "TiB",    "PiB",    "EiB"};
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        size_t length = strlen(UNITS[i]);
        if (strncmp(text, UNITS[i], length) == 0 && strchr(BLANKS "/", text[length + (text[length] == 's')]))
            return true;
    }
    return false;
}

void line_split(Line *line, size_t start)
{
    g_ptr_array_set_size(line->words, 0);
    char *at = g_string_assign(line->copy, line->text->str)->str + start;
    while (*(at += strspn(at, BLANKS))) {
        g_ptr_array_add(line->words, at);
        at += strcspn(at, BLANKS);
        while (*at == ' ' && g_ascii_isdigit(at[-1]) && begins_with_unit(at + 1))
            at += 1 + strcspn(at + 1, BLANKS);
        if (*at)
            *at++ = '\0';
    }
}

const char *line_word(const Line *line, guint index)
{
    return index < line->words->len ? line->words->pdata[index] : "";
}

const char *line_from_word(const Line *line, guint index)
{
    return index < line->words->len ? line->text->str + (line_word(line, index) - line->copy->str) : "";
}

void line_unwrap(Line *line)
{
    Slice next;
    if (line->words->len > 1 || !source_line(line->report->source, 0, &next) || !next.length ||
        !strchr(BLANKS "0123456789[", *next.text))
        return;
    append_trimmed(g_string_append_c(line->text, ' '), next);
    source_drop_lines(line->report->source, 1);
    line_split(line, 0);
}

bool line_begins(const Line *line, const char *const *prefixes)
{
    while (*prefixes && !g_str_has_prefix(line->text->str, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

bool line_pass_over(const Line *line, GError **error)
{
    /* A date and a time make three. */
    enum { FEWEST_IN_A_ROW = 4 };
    int figures = 0;
    for (const char *at = line->text->str; (at = strpbrk(at, BLANKS ",|")); at++)
        figures += g_ascii_isdigit(at[1]);
    return figures < FEWEST_IN_A_ROW ||
           fail(error, ERROR_INPUT, "no header that Quipu knows stands above it");
}

bool line_check_width(const Line *line, guint width, GError **error)
{
    return line->words->len == width ||
           fail(error, ERROR_INPUT, "it has %u columns, but the header has %u", line->words->len, width);
}

const char *line_titled_name(const Line *line)
{
    g_autofree char *name = g_strdup(line_from_word(line, 4));
    char *id = strrchr(name, '(');
    if (id)
        *id = '\0';
    return report_name(line->report, g_strchomp(name));
}

bool is_lustre_target(const char *word)
{
    const char *kind = strrchr(word, '-');
    kind = kind ? kind + 1 : word;
    return *word != '/' && (g_str_has_prefix(kind, "OST") || g_str_has_prefix(kind, "MDT"));
}
