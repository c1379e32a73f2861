#include "collector/console.h"

#include <stdio.h>
#include <unistd.h>

#include "core/base/text.h"

/* If it cannot be written, the data is stored all the same, and the Status page tells how the run went. */
static void print(FILE *stream, const char *before, const char *text, const char *after)
{
    g_autoptr(GString) line = g_string_new(before);
    text_append_visible(line, text, "\t");
    (void)fputs(g_string_append(line, after)->str, stream);
    (void)fflush(stream);
}

void console_progress(const char *text)
{
    if (isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0)
        print(stderr, "\r\x1b[K", text, "");
}

void console_result(const char *text)
{
    console_progress("");
    print(stdout, "", text, "\n");
}

void console_message(const char *text)
{
    console_progress("");
    print(stderr, "", text, "\n");
}
