#include "core/cluster/mentions.h"

#include <stdbool.h>
#include <string.h>

#define NAME "[a-z0-9][A-Za-z0-9_.-]*(?<![.-])"

/* A word, with or without backticks, or one mark. A blank line parts what stands around it. */
#define TOKEN "`[^`\\n]+`|[\\w][\\w./=-]*(?<![.-])|\\n\\s*\\n|[^\\s*]"

/* In an option or a link, a name is certain. */
#define CERTAIN                                                                                              \
    "(?:--partition[= ]|(?:#SBATCH|\\b(?:sbatch|srun|salloc|sinfo|squeue))\\b[^\\n`]{0,200}?\\s-p "          \
    "?|#/queues/)"                                                                                           \
    "[\"']?(" NAME "(?:," NAME ")*)"

static const char *const ONE[] = {"partition", "queue",   "fila",  "partição", "fronta", "frontu",
                                  "frontě",    "frontou", "oddíl", "oddílu",   NULL};
static const char *const SEVERAL[] = {"partitions", "queues",   "filas",    "partições", "fronty",
                                      "front",      "frontách", "frontami", "oddíly",    NULL};
static const char *const NAMED_AFTER[] = {"partition", "partitions", "queue", "queues", NULL};
static const char *const JOINERS[] = {"and", "or", "e", "ou", "a", "i", "nebo", NULL};
static const char *const COMMANDS[] = {"sacct", "salloc", "sbatch", "scancel", "scontrol", "sinfo",
                                       "sprio", "squeue", "srun",   "sshare",  "quipu",    NULL};

typedef struct {
    char *text;
    bool is_code;
    int line;
} Token;

typedef struct {
    GHashTable *live, *retired, *reported;
    GHashTable *pieces, *first_pieces; /* of the live names, cut at their hyphens */
    GArray *tokens;
    GRegex *name;
    MentionSink sink;
    void *data;
} Search;

static void token_clear(void *token)
{
    g_free(((Token *)token)->text);
}

static void report(Search *search, const char *name, int line)
{
    if (!g_hash_table_contains(search->live, name) && g_hash_table_add(search->reported, g_strdup(name)))
        search->sink(search->data, name, line);
}

/* Moves `*line` on from the offset `*seen` to where the match starts. */
static void count_lines(const GMatchInfo *match, int *seen, int *line)
{
    int start = 0;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    for (const char *text = g_match_info_get_string(match); *seen < start; ++*seen)
        *line += text[*seen] == '\n';
}

static void find_certain(Search *search, const char *text)
{
    g_autoptr(GRegex) pattern = g_regex_new(CERTAIN, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(pattern, text, 0, &match);
    for (int seen = 0, line = 1; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        count_lines(match, &seen, &line);
        g_autofree char *list = g_match_info_fetch(match, 1);
        g_auto(GStrv) names = g_strsplit(list, ",", -1);
        for (char **name = names; *name; name++)
            report(search, *name, line);
    }
}

static void cut_into_tokens(Search *search, const char *text)
{
    g_autoptr(GRegex) pattern = g_regex_new(TOKEN, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(pattern, text, 0, &match);
    for (int seen = 0, line = 1; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        count_lines(match, &seen, &line);
        Token token = {.text = g_match_info_fetch(match, 0)};
        token.is_code = token.text[0] == '`' && token.text[1];
        token.line = line;
        if (token.is_code)
            g_strstrip(g_strdelimit(token.text, "`", ' '));
        g_array_append_val(search->tokens, token);
    }
}

static const Token *token_at(const Search *search, int index)
{
    return index >= 0 && index < (int)search->tokens->len ? &g_array_index(search->tokens, Token, index)
                                                          : NULL;
}

static bool could_be_name(const Search *search, const Token *token)
{
    return token && g_regex_match(search->name, token->text, 0, NULL) &&
           !g_strv_contains(COMMANDS, token->text);
}

/* As short-gpu is, where there are short-cpu and long-gpu-big. */
static bool is_built_like_live(const Search *search, const char *word)
{
    g_auto(GStrv) pieces = g_strsplit(word, "-", -1);
    bool alike = pieces[1] && g_hash_table_contains(search->first_pieces, pieces[0]);
    for (char **piece = pieces; alike && *piece; piece++)
        alike = g_hash_table_contains(search->pieces, *piece);
    return alike;
}

/* Wherever it stands. A retired name may also be a common word, such as "long". */
static bool is_plainly_name(const Search *search, const Token *token)
{
    return is_built_like_live(search, token->text) || (g_hash_table_contains(search->retired, token->text) &&
                                                       (token->is_code || strpbrk(token->text, "-_")));
}

/* Beside the word "partition". */
static bool is_likely_name(const Search *search, const Token *token)
{
    return token->is_code || g_hash_table_contains(search->retired, token->text) ||
           g_regex_match_simple("^[a-z0-9_-]{2,}(?<!multi-|non-|per-)(mem|cpu|gpu)$", token->text, 0, 0);
}

static int skip_joiner(const Search *search, int index, int step)
{
    int after = index;
    for (const Token *token; (token = token_at(search, after)) && ABS(after - index) < 2; after += step)
        if (token->is_code || (strcmp(token->text, ",") != 0 && !g_strv_contains(JOINERS, token->text)))
            break;
    return after;
}

/*
 * Reads a list of names away from the word at `index`. After a plural, a plain word that is simply joined
 * to an unknown name is taken for one too.
 */
static void read_list(Search *search, int index, int step, bool plural)
{
    const Token *plain = NULL;
    for (int at = index + step, next; could_be_name(search, token_at(search, at)); at = next) {
        const Token *token = token_at(search, at);
        bool is_live = g_hash_table_contains(search->live, token->text);
        bool is_name = is_live || is_likely_name(search, token) || is_plainly_name(search, token);
        if (is_name && !is_live && plain)
            report(search, plain->text, plain->line);
        if (is_name)
            report(search, token->text, token->line);
        next = skip_joiner(search, at + step, step);
        if (next == at + step || (!is_name && (plain || !plural || step < 0 || next != at + 2)))
            break;
        plain = is_name ? NULL : token;
    }
}

static void learn_pieces(void *name, G_GNUC_UNUSED void *value, void *data)
{
    Search *search = data;
    g_auto(GStrv) pieces = g_strsplit(name, "-", -1);
    for (char **piece = pieces; *piece; piece++)
        g_hash_table_add(search->pieces, g_strdup(*piece));
    if (*pieces && pieces[1])
        g_hash_table_add(search->first_pieces, g_strdup(*pieces));
}

void mentions_find_unknown(const char *text, GHashTable *live, GHashTable *retired, MentionSink sink,
                           void *data)
{
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) pieces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) first_pieces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_autoptr(GRegex) name = g_regex_new("^" NAME "$", 0, 0, NULL);
    Search search = {live, retired, reported, pieces, first_pieces, tokens, name, sink, data};
    g_array_set_clear_func(tokens, token_clear);
    g_hash_table_foreach(live, learn_pieces, &search);

    find_certain(&search, text);
    cut_into_tokens(&search, text);
    for (int i = 0; i < (int)tokens->len; i++) {
        const Token *token = token_at(&search, i);
        g_autofree char *word = g_utf8_strdown(token->text, -1);
        if (could_be_name(&search, token) && is_plainly_name(&search, token))
            report(&search, token->text, token->line);
        if (g_strv_contains(ONE, word) || g_strv_contains(SEVERAL, word))
            read_list(&search, i, 1, g_strv_contains(SEVERAL, word));
        if (g_strv_contains(NAMED_AFTER, word))
            read_list(&search, i, -1, false);
    }
}
