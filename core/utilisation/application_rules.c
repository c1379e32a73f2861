#include "core/utilisation/application_rules.h"

#include <string.h>

#include "core/parse/site_sheet.h"

#define FILE_NAME "applications.csv"

/* Each name of a job is tried against each pattern. */
enum { MOST_PATTERNS = 2000 };

enum { APPLICATION, PATTERN, REQUIRED };
static const char *const COLUMNS[] = {"application", "pattern", NULL};

typedef struct {
    GPatternSpec *pattern;
    char *longest; /* its longest run of plain characters, which rules most names out at once */
    guint application;
} Rule;

struct ApplicationRules {
    GArray *rules;
    GPtrArray *names;
};

static char *fold(const char *text)
{
    return g_str_is_ascii(text) || !g_utf8_validate(text, -1, NULL) ? g_ascii_strdown(text, -1)
                                                                    : g_utf8_casefold(text, -1);
}

static void rule_clear(void *data)
{
    g_pattern_spec_free(((Rule *)data)->pattern);
    g_free(((Rule *)data)->longest);
}

static char *longest_run(const char *pattern)
{
    const char *best = pattern;
    size_t most = 0;
    for (size_t length; *pattern; pattern += MAX(length, 1)) {
        length = strcspn(pattern, "*?");
        best = length > most ? pattern : best;
        most = MAX(most, length);
    }
    return g_strndup(best, most);
}

static guint number_of(ApplicationRules *rules, const char *name)
{
    for (guint i = 0; i < rules->names->len; i++)
        if (g_ascii_strcasecmp(rules->names->pdata[i], name) == 0)
            return i;
    g_ptr_array_add(rules->names, g_strdup(name));
    return rules->names->len - 1;
}

static bool read_row(ApplicationRules *rules, const SheetRow *row, GError **error)
{
    for (int column = 0; column < REQUIRED; column++)
        if (!row->cells[column])
            return fail(error, ERROR_INPUT, "it has no %s", COLUMNS[column]);
    const char *cell = row->cells[PATTERN];
    if (*cell == '^' || g_str_has_suffix(cell, "$") || strpbrk(cell, "\\["))
        return fail(error, ERROR_INPUT,
                    "\"%s\" looks like a regular expression; use only * and ?, as in gmx*", cell);
    g_autofree char *folded = fold(cell);
    g_auto(GStrv) patterns = g_strsplit_set(folded, ",;|\n", -1);
    for (char **pattern = patterns; *pattern; pattern++) {
        if (!*g_strstrip(*pattern))
            continue;
        if (rules->rules->len == MOST_PATTERNS)
            return fail(error, ERROR_LIMIT, "the file passes the limit of %d patterns", MOST_PATTERNS);
        Rule rule = {g_pattern_spec_new(*pattern), longest_run(*pattern),
                     number_of(rules, row->cells[APPLICATION])};
        g_array_append_val(rules->rules, rule);
    }
    return true;
}

ApplicationRules *application_rules_read(const Settings *settings, json_t *problems)
{
    g_autoptr(Sheet) sheet =
        site_sheet_read(settings, FILE_NAME, &(SheetLayout){COLUMNS, .required = REQUIRED}, problems);
    if (!sheet)
        return NULL;
    ApplicationRules *rules = g_new(ApplicationRules, 1);
    *rules =
        (ApplicationRules){g_array_new(FALSE, FALSE, sizeof(Rule)), g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(rules->rules, rule_clear);
    for (guint i = 0; i < sheet->rows->len; i++) {
        g_autoptr(GError) cause = NULL;
        if (read_row(rules, sheet_row(sheet, i), &cause))
            continue;
        site_sheet_reject(problems, FILE_NAME, sheet_row(sheet, i), cause);
        if (cause->code == ERROR_LIMIT)
            break;
    }
    return rules;
}

void application_rules_free(ApplicationRules *rules)
{
    g_array_unref(rules->rules);
    g_ptr_array_unref(rules->names);
    g_free(rules);
}

guint application_rules_count(const ApplicationRules *rules)
{
    return rules->names->len;
}

const char *application_rules_name(const ApplicationRules *rules, guint application)
{
    return application < rules->names->len ? rules->names->pdata[application] : NULL;
}

guint application_rules_match(const ApplicationRules *rules, const char *job_name)
{
    g_autofree char *name = job_name && *job_name ? fold(job_name) : NULL;
    for (guint i = 0; name && i < rules->rules->len; i++) {
        const Rule *rule = &g_array_index(rules->rules, Rule, i);
        if (strstr(name, rule->longest) && g_pattern_match_string(rule->pattern, name))
            return rule->application;
    }
    return rules->names->len;
}
