/* Markdown with tables, as GitHub reads it. Thread-safe. */
#pragma once

#include <glib.h>

/*
 * HTML that is safe in a page: raw HTML and script links are dropped. The highest heading becomes
 * `top_level`, and the others follow it. The caller frees the result.
 */
char *markdown_to_html(const char *text, int top_level);

/* Appends `text` so that it stays text, in a table's cell too. */
void markdown_append_text(GString *out, const char *text);
