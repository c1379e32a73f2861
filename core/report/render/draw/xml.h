/* For HTML and SVG. */
#pragma once

#include <glib.h>

/* Appends `format` as it stands, and its arguments as text. */
void xml_append(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
