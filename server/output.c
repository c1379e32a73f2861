#include "server/output.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "core/base/text.h"

#define CLEAR_LINE "\r\x1b[K"

bool output_result(const GString *text, GError **error)
{
    if (fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0)
        return true;
    /* A reader such as `head` has all that it wants. */
    return errno == EPIPE || fail(error, ERROR_FAILED, "cannot write the output: %s", g_strerror(errno));
}

static void append_line(GString *out, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    text_append_visible(out, text, "");
    g_string_append_c(out, '\n');
}

void output_append_line(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_line(out, format, arguments);
    va_end(arguments);
}

bool output_result_line(GError **error, const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    append_line(line, format, arguments);
    va_end(arguments);
    return output_result(line, error);
}

void output_summary(const GString *text)
{
    g_autoptr(GError) error = NULL;
    if (!output_result(text, &error))
        output_message("quipu: warning: the change is stored, but %s", error->message);
}

void output_summary_line(const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    append_line(line, format, arguments);
    va_end(arguments);
    output_summary(line);
}

/* One call keeps threads' lines apart. If it fails, there is nowhere left to say so. */
static void write_stderr(const char *text)
{
    (void)fputs(text, stderr);
}

void output_message(const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    append_line(line, format, arguments);
    va_end(arguments);
    write_stderr(line->str);
}

void output_error(const GError *error)
{
    g_autoptr(GString) text = g_string_new("quipu: ");
    text_append_visible(text, error->message, "\n");
    write_stderr(g_string_append_c(text, '\n')->str);
}

bool output_can_redraw(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void output_progress_line(const char *format, ...)
{
    if (!output_can_redraw())
        return;
    g_autoptr(GString) line = g_string_new(CLEAR_LINE);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(line, format, arguments);
    va_end(arguments);
    write_stderr(line->str);
}

void output_progress(G_GNUC_UNUSED void *unused, double fraction, gint64 records)
{
    if (fraction >= 0)
        output_progress_line("%3d%%  %" G_GINT64_FORMAT " records read", (int)(100 * fraction), records);
    else
        output_progress_line("%" G_GINT64_FORMAT " records read", records);
}

void output_progress_clear(void)
{
    if (output_can_redraw())
        write_stderr(CLEAR_LINE);
}
