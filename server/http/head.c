#include "server/http/head.h"

#include <string.h>

#define BLANK_LINE "\r\n\r\n"
#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "!#$%&'*+-.^_`|~"

size_t head_size(const GString *bytes)
{
    const char *end = memmem(bytes->str, bytes->len, BLANK_LINE, strlen(BLANK_LINE));
    return end ? (size_t)(end - bytes->str) + strlen(BLANK_LINE) : 0;
}

static guint hash_name(const void *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_hash(lower);
}

static gboolean is_same_name(const void *a, const void *b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

static bool has_control(const char *line)
{
    while (*line && !g_ascii_iscntrl(*line))
        line++;
    return *line;
}

static bool add_field(Head *head, char *line)
{
    size_t length = strspn(line, NAME_CHARACTERS);
    if (length == 0 || line[length] != ':' || has_control(g_strdelimit(line, "\t", ' ')))
        return false;
    char *name = g_strndup(line, length);
    const char *value = g_strstrip(line + length + 1), *earlier = head_field(head, name);
    g_hash_table_insert(head->fields, name,
                        earlier ? g_strjoin(", ", earlier, value, NULL) : g_strdup(value));
    return true;
}

Head *head_parse(const char *bytes, size_t size)
{
    if (size == strlen(BLANK_LINE) || memchr(bytes, '\0', size))
        return NULL;
    g_autofree char *text = g_strndup(bytes, size - strlen(BLANK_LINE));
    g_auto(GStrv) lines = g_strsplit(text, "\r\n", -1);
    g_autoptr(Head) head = g_new(Head, 1);
    head->start = g_strsplit(lines[0], " ", 3);
    head->fields = g_hash_table_new_full(hash_name, is_same_name, g_free, g_free);
    if (has_control(lines[0]) || g_strv_length(head->start) != 3)
        return NULL;
    for (char **line = lines + 1; *line; line++)
        if (!add_field(head, *line))
            return NULL;
    return g_steal_pointer(&head);
}

void head_free(Head *head)
{
    g_strfreev(head->start);
    g_hash_table_unref(head->fields);
    g_free(head);
}

const char *head_field(const Head *head, const char *name)
{
    return g_hash_table_lookup(head->fields, name);
}

bool head_body_size(const Head *head, guint64 *size)
{
    const char *length = head_field(head, "Content-Length");
    return g_ascii_string_to_unsigned(length ? length : "0", 10, 0, G_MAXUINT64, size, NULL);
}

char *head_cookie(const Head *head, const char *name)
{
    const char *field = head_field(head, "Cookie");
    g_autofree char *prefix = g_strconcat(name, "=", NULL);
    g_auto(GStrv) cookies = g_strsplit_set(field ? field : "", ";,", -1);
    for (char **cookie = cookies; *cookie; cookie++)
        if (g_str_has_prefix(g_strstrip(*cookie), prefix))
            return g_strdup(*cookie + strlen(prefix));
    return NULL;
}
