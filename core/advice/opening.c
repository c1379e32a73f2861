#include "core/advice/opening.h"

#include "core/advice/findings.h"
#include "core/guides/policy.h"

/* More would push the guide off the screen. */
enum { MOST_FINDINGS = 2 };

/* The guide whose findings it shows, or NULL for any: no rule cites the checklist, or a site's own. */
static const char *subject_of(const char *guide)
{
    for (RuleId id = 0; id < RULE_COUNT; id++)
        if (g_ascii_strcasecmp(RULES[id].guide, guide) == 0)
            return RULES[id].guide;
    return g_ascii_strcasecmp(guide, "local-disk") == 0 ? RULES[RULE_SMALL_FILES].guide : NULL;
}

static bool add_findings(GString *out, Adviser *adviser, const char *guide, GError **error)
{
    g_autoptr(json_t) findings = findings_list(adviser, subject_of(guide), error);
    if (!findings)
        return false;
    size_t count = json_array_size(findings);
    for (size_t i = 0; i < MIN(count, MOST_FINDINGS); i++) {
        const json_t *finding = json_array_get(findings, i);
        g_string_append_printf(out, "%s. %s %s %s\n\n", member_text(finding, "title"),
                               member_text(finding, "evidence"), member_text(finding, "fix"),
                               member_text(finding, "gain"));
        if (member(finding, "line"))
            g_string_append_printf(out, "```\n%s\n```\n\n", member_text(finding, "line"));
    }
    g_autoptr(json_t) values = json_pack("{s:i}", "runs", adviser->families.runs);
    if (count > MOST_FINDINGS)
        g_string_append(out, words_get(adviser->words, "more"));
    else if (!count && member_int(values, "runs", 0))
        g_string_append(out, words_say(adviser->words, "guides.you_fine", values));
    return true;
}

static void add_latest_job(GString *out, Adviser *adviser)
{
    const Sample *latest = NULL;
    Runs runs = families_runs(&adviser->families);
    EACH_RUN(run, runs)
        if (run->outcome == OUTCOME_COMPLETED && !run->is_from_pbs &&
            (!latest || sample_compare(run, latest) < 0))
            latest = run;
    if (!latest)
        return;
    g_autoptr(GString) id = g_string_new(NULL);
    g_string_printf(id, "%" G_GINT64_FORMAT, latest->number);
    if (latest->task >= 0)
        g_string_append_printf(id, "_%" G_GINT64_FORMAT, latest->task);
    g_string_append(out, words_fill(adviser->words, "guides.you_job", "id", id->str));
}

static bool add_fair_shares(GString *out, const QueuesContext *context, Words *words, GError **error)
{
    g_autoptr(GPtrArray) setups = setups_load(context->db, context->cluster, error);
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; setups && i < setups->len; i++) {
        g_autoptr(json_t) policy = json_object();
        g_autoptr(Query) query = queues_query("fair_share", setups->pdata[i], NULL);
        query_text(query, "login", context->login);
        if (!policy_set_facts(policy, setups->pdata[i], words, error) ||
            (!member(policy, "no_fair_share") && !queues_append_rows(query, context->db, rows, error)))
            return false;
    }
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row)
        if (member(row, "factor"))
            g_string_append_printf(out, "%s\n\n", words_say(words, "priority.yours", row));
    return setups != NULL;
}

static bool add_own(GString *out, const QueuesContext *context, const char *guide, Words *words,
                    GError **error)
{
    if (g_ascii_strcasecmp(guide, "priority") == 0)
        return add_fair_shares(out, context, words, error);
    const Filter filter = {.names[KEY_USER] = context->login};
    g_autoptr(Selection) selection = selection_new(context->db, context->scope, &filter, SHOWS_PEOPLE, error);
    g_auto(Adviser) adviser = {0};
    if (!selection ||
        !adviser_open(&adviser, context->settings, selection, context->language, FOR_FINDINGS, error))
        return false;
    if (g_ascii_strcasecmp(guide, "sacct") != 0)
        return add_findings(out, &adviser, guide, error);
    add_latest_job(out, &adviser);
    return true;
}

char *opening_write(const QueuesContext *context, const char *guide, GError **error)
{
    g_autoptr(Words) words = words_about("guides", context->language);
    g_autoptr(GString) own = g_string_new(NULL);
    if (!add_own(own, context, guide, words, error))
        return NULL;
    g_auto(GStrv) lines = g_strsplit(own->str, "\n", -1);
    g_autofree char *quoted = g_strjoinv("\n> ", lines);
    return own->len ? g_strdup_printf("> %s:\n>\n> %s", words_get(words, "guides.you"), quoted)
                    : g_strdup("");
}
