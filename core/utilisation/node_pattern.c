#include "core/utilisation/node_pattern.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/host_list.h"

static char *tidy(const char *text)
{
    GString *tidied = g_string_new(NULL);
    for (bool in_range = false; *text; text++) {
        in_range = *text == '[' || (in_range && *text != ']');
        bool is_space = g_ascii_isspace(*text), parts = is_space || *text == ',' || *text == ';';
        if (!parts)
            g_string_append_c(tidied, g_ascii_tolower(*text));
        else if (!(in_range && is_space) && tidied->len && tidied->str[tidied->len - 1] != ',')
            g_string_append_c(tidied, ',');
    }
    return g_string_free(tidied, FALSE);
}

/* `*at` follows a `[`, and is moved past the `]`. */
static bool skip_ranges(const char **at)
{
    do {
        gint64 low, high;
        if (!text_read_digits(at, &low) ||
            (text_skip(at, '-') && (!text_read_digits(at, &high) || high < low)))
            return false;
    } while (text_skip(at, ','));
    return text_skip(at, ']');
}

static bool is_well_formed(const char *at)
{
    while (*(at += strcspn(at, "[]")))
        if (!text_skip(&at, '[') || !skip_ranges(&at))
            return false;
    return true;
}

NodePattern *node_pattern_new(const char *text, GError **error)
{
    g_autoptr(NodePattern) pattern = g_new(NodePattern, 1);
    *pattern = (NodePattern){tidy(text), g_ptr_array_new(),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_pattern_spec_free),
                             g_string_chunk_new(256)};
    g_autoptr(GPtrArray) items = host_list_expand(is_well_formed(pattern->text) ? pattern->text : "",
                                                  MOST_NODES + 1, pattern->strings);
    if (items->len == 0) {
        error_set(error, ERROR_INPUT,
                  "\"%s\" is no list of nodes; write it as cpu[01-08] or gpu*, in quotes if it has a comma",
                  text);
        return NULL;
    }
    if (items->len > MOST_NODES) {
        error_set(error, ERROR_INPUT, "\"%s\" passes the limit of %d nodes", text, MOST_NODES);
        return NULL;
    }
    for (guint i = 0; i < items->len; i++) {
        if (strpbrk(items->pdata[i], "*?"))
            g_ptr_array_add(pattern->globs, g_pattern_spec_new(items->pdata[i]));
        else
            g_ptr_array_add(pattern->names, items->pdata[i]);
    }
    return g_steal_pointer(&pattern);
}

void node_pattern_free(NodePattern *pattern)
{
    g_free(pattern->text);
    g_ptr_array_unref(pattern->names);
    g_ptr_array_unref(pattern->globs);
    g_string_chunk_free(pattern->strings);
    g_free(pattern);
}

char *node_name_without_domain(const char *name)
{
    const char *dot = strchr(name, '.');
    return dot && g_ascii_isalpha(dot[1]) ? g_strndup(name, (gsize)(dot - name)) : NULL;
}

bool node_pattern_globs(const NodePattern *pattern, const char *name)
{
    g_autofree char *host = pattern->globs->len ? node_name_without_domain(name) : NULL;
    for (guint i = 0; i < pattern->globs->len; i++)
        if (g_pattern_match_string(pattern->globs->pdata[i], name) ||
            (host && g_pattern_match_string(pattern->globs->pdata[i], host)))
            return true;
    return false;
}
