#include "core/base/brand.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

static const struct {
    size_t offset;
    const char *signature, *type;
} RASTERS[] = {
    {0, "\x89PNG\r\n", "image/png"},
    {0, "\xff\xd8\xff", "image/jpeg"},
    {8, "WEBPVP8", "image/webp"},
};

char *brand_parse_colour(const char *text)
{
    if (!g_regex_match_simple("^#([0-9a-f]{3}){1,2}\\z", text, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return NULL;
    g_autofree char *c = g_ascii_strdown(text, -1);
    return c[4] ? g_strdup(c) : g_strdup_printf("#%c%c%c%c%c%c", c[1], c[1], c[2], c[2], c[3], c[3]);
}

/* Undoes sRGB's gamma for a channel's two digits. */
static double linear(const char *digits)
{
    double value = (g_ascii_xdigit_value(digits[0]) * 16 + g_ascii_xdigit_value(digits[1])) / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/* By WCAG 2's relative luminance and contrast ratio. */
bool brand_is_light(const char *colour)
{
    double luminance =
        0.2126 * linear(colour + 1) + 0.7152 * linear(colour + 3) + 0.0722 * linear(colour + 5);
    return (luminance + 0.05) / 0.05 > 1.05 / (luminance + 0.05);
}

static const char *image_type(const char *bytes, size_t size)
{
    for (size_t i = 0; i < G_N_ELEMENTS(RASTERS); i++) {
        size_t length = strlen(RASTERS[i].signature);
        if (size >= RASTERS[i].offset + length &&
            memcmp(bytes + RASTERS[i].offset, RASTERS[i].signature, length) == 0)
            return RASTERS[i].type;
    }
    return strstr(bytes, "<svg") ? "image/svg+xml" : NULL;
}

GString *brand_read_logo(const char *path, const char **type, GError **error)
{
    g_autofree char *bytes = NULL;
    gsize size;
    struct stat status;
    if (stat(path, &status) != 0)
        error_set(error, ERROR_INPUT, "%s", g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        error_set(error, ERROR_INPUT, "it is not a file");
    else if (status.st_size > LOGO_SIZE_LIMIT)
        error_set(error, ERROR_INPUT, "it passes the limit of %d KiB", LOGO_SIZE_LIMIT / 1024);
    else if (!g_file_get_contents(path, &bytes, &size, NULL))
        error_set(error, ERROR_INPUT, "it cannot be read; open it with chmod o+r");
    else if (!(*type = image_type(bytes, size)))
        error_set(error, ERROR_INPUT, "it is not an SVG, PNG, JPEG or WebP image");
    else
        return g_string_new_len(bytes, (gssize)size);
    return NULL;
}
