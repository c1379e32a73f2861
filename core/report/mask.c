#include "core/report/mask.h"

#include <string.h>

#include "core/report/list.h"
#include "core/usage/usage.h"

static const char *const NAMES[] = {"group", "account", "partition", "filesystem", "owner", "set", NULL};

struct Mask {
    Voice *voice;
    json_t *logins;    /* each has its rank's text, or null until it is met */
    json_t *spellings; /* each login, by its lower case */
    json_t *shown;     /* each name that holds a login, as it is shown */
    json_t *originals; /* the reverse */
    size_t longest;    /* of the logins */
    int ranked;
};

Mask *mask_new(const Selection *selection, Voice *voice, GError **error)
{
    g_autoptr(Query) query = query_new("report_logins");
    g_autoptr(Rows) logins = query_rows(query, selection->db, error);
    g_autoptr(json_t) users = logins ? usage_list(selection, KEY_USER, MAIN_FIGURES, error) : NULL;
    if (!users)
        return NULL;
    Mask *mask = g_new(Mask, 1);
    *mask = (Mask){voice, json_object(), json_object(), json_object(), json_object(), 0, 0};
    for (int row = 0; row < rows_count(logins); row++) {
        const char *login = rows_text(logins, row, 0);
        g_autofree char *lower = g_ascii_strdown(login, -1);
        json_object_set_new(mask->logins, login, json_null());
        json_object_set_new(mask->spellings, lower, json_string(login));
        mask->longest = MAX(mask->longest, strlen(login));
    }
    list_sort(users, "cpu_hours");
    for (size_t i = 0; i < json_array_size(users); i++)
        mask_login(mask, member_text(json_array_get(users, i), "user"));
    return mask;
}

void mask_free(Mask *mask)
{
    json_decref(mask->logins);
    json_decref(mask->spellings);
    json_decref(mask->shown);
    json_decref(mask->originals);
    g_free(mask);
}

const char *mask_login(Mask *mask, const char *login)
{
    if (!mask || !login)
        return login;
    if (!member(mask->logins, login)) {
        g_autoptr(json_t) rank = json_pack("{s:i}", "rank", ++mask->ranked);
        json_object_set_new(mask->logins, login,
                            json_string(voice_say(mask->voice, "report.ranked_user", rank)));
    }
    return member_text(mask->logins, login);
}

static bool is_of_word(char byte)
{
    return g_ascii_isalnum(byte) || (guchar)byte >= 0x80;
}

/* The length of the longest login that `text` begins with, as whole words; else 0. */
static size_t append_rank(Mask *mask, GString *out, const char *text)
{
    for (size_t length = MIN(strlen(text), mask->longest); length > 0; length--) {
        if (is_of_word(text[length]))
            continue;
        g_autofree char *word = g_strndup(text, length), *lower = g_ascii_strdown(word, -1);
        const char *login = json_object_get(mask->logins, word) ? word : member_text(mask->spellings, lower);
        if (login) {
            g_string_append(out, mask_login(mask, login));
            return length;
        }
    }
    return 0;
}

const char *mask_name(Mask *mask, const char *name)
{
    if (!mask || !name)
        return name;
    if (member(mask->shown, name))
        return member_text(mask->shown, name);
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *at = name; *at;) {
        size_t length = at == name || !is_of_word(at[-1]) ? append_rank(mask, out, at) : 0;
        if (length == 0)
            g_string_append_c(out, *at);
        at += MAX(length, 1);
    }
    if (strcmp(out->str, name) == 0)
        return name;
    json_object_set_new(mask->shown, name, json_string(out->str));
    if (!member(mask->originals, out->str))
        json_object_set_new(mask->originals, out->str, json_string(name));
    return member_text(mask->shown, name);
}

const char *mask_full_name(Mask *mask, const char *name)
{
    return mask_name(mask, name) == name ? name : NULL;
}

const char *mask_original(const Mask *mask, const char *shown)
{
    return mask && shown && member(mask->originals, shown) ? member_text(mask->originals, shown) : shown;
}

void mask_all(Mask *mask, json_t *value)
{
    if (!mask)
        return;
    for (size_t i = 0; i < json_array_size(value); i++)
        mask_all(mask, json_array_get(value, i));
    const char *name;
    json_t *part;
    bool is_masked = false;
    json_object_foreach(value, name, part) {
        const char *text = json_string_value(part);
        const char *shown = strcmp(name, "user") == 0      ? mask_login(mask, text)
                            : g_strv_contains(NAMES, name) ? mask_name(mask, text)
                                                           : text;
        is_masked |= shown != text;
        if (shown != text)
            json_object_set_new(value, name, json_string(shown));
        else
            mask_all(mask, part);
    }
    if (member(value, "name") && (is_masked || !mask_full_name(mask, member_text(value, "name"))))
        json_object_set_new(value, "name", json_null());
}
