/* The site's colour and logo. */
#pragma once

#include "core/base/error.h"

/* Every visitor loads it, and it is shown a few dozen pixels high. */
enum { LOGO_SIZE_LIMIT = 1024 * 1024 };

/* `#rrggbb` for `#rgb` or `#rrggbb`, else NULL. The caller frees it. */
char *brand_parse_colour(const char *text);

/* Whether black stands out on `#rrggbb` more than white does. The better one always reaches WCAG's 4.5:1. */
bool brand_is_light(const char *colour);

/* An image file's bytes, which the caller frees. `type` is set to its media type, judged by its content. */
GString *brand_read_logo(const char *path, const char **type, GError **error);
