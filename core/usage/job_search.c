#include "core/usage/job_search.h"

#include "core/base/text.h"
#include "core/import/name_letters.h"
#include "core/import/state.h"

guint job_search_count_states(const char *states)
{
    g_auto(GStrv) codes = text_split_list(states);
    return g_strv_length(codes);
}

bool job_search_states(Query *query, const char *states, GError **error)
{
    g_auto(GStrv) codes = text_split_list(states);
    if (!*codes)
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char **code = codes; *code; code++) {
        const char *name = state_from_code(*code);
        if (!name)
            return fail(error, ERROR_USAGE,
                        "state: \"%s\" is not one of Slurm's, such as COMPLETED or FAILED", *code);
        g_ptr_array_add(names, (char *)name);
    }
    g_ptr_array_add(names, NULL);
    query_texts(query, "states", (const char *const *)names->pdata);
    query_add(query, "state_ids", "ARRAY(SELECT id FROM label WHERE name = ANY ({states}::text[]))");
    query_add(query, "search", " AND r.state_id = ANY ({state_ids})");
    query_add(query, "day_holds", " AND r.state_ids && {state_ids}");
    return true;
}

/* PostgreSQL's idea of letter case depends on how the database was made, so the pattern lists both. */
void job_search_name(Query *query, const char *name)
{
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    query_int(query, "letters", name_letters(composed));
    /* PostgreSQL would take = to be rare. */
    query_add(query, "has_letters", " AND r.name_letters & {letters}::smallint >= {letters}::smallint");
    query_add(query, "search", "{has_letters} {has_name}");
    query_add(query, "day_has_name", " AND (r.name IS NULL OR true {has_name})");
    /* This is five times as quick. */
    if (g_str_is_ascii(name)) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        query_text(query, "name", lower);
        query_add(query, "has_name", " AND strpos(lower(r.name COLLATE \"C\"), {name}) > 0");
        return;
    }
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_printf(pattern, "[\\U%08x\\U%08x\\U%08x]", c, g_unichar_tolower(c),
                               g_unichar_toupper(c));
    }
    query_text(query, "name", pattern->str);
    query_add(query, "has_name", " AND r.name ~ {name}");
}
