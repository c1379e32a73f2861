#include "core/advice/findings.h"

#include <string.h>

#include "core/advice/pbs.h"
#include "core/guides/shelf.h"
#include "core/storage/storage.h"
#include "core/store/labels.h"
#include "core/usage/site_data.h"

#define DIRECTIVE "#SBATCH "

/* A pending job, and so many files, are each taken to cost others as much as this many CPU hours. */
#define WORTH_OF_A_PENDING_JOB 0.1
#define WORTH_OF_A_FILE 1e-4

static bool choose_period(Selection *selection, GError **error)
{
    Period *period = &selection->filter.period;
    if (period->has_from)
        return true;
    g_autoptr(json_t) data = period->has_to ? json_object() : site_data_describe(selection->db, error);
    if (period->has_to || member_day(data, "last_day", &period->to))
        *period = (Period){true, true, period->to - ADVICE_DAYS + 1, period->to};
    return data != NULL;
}

bool adviser_open(Adviser *adviser, const Settings *settings, const Selection *selection,
                  const char *language, Reach reach, GError **error)
{
    *adviser =
        (Adviser){settings, *selection, .problems = json_array(), .words = words_about("advice", language)};
    adviser->buffer = g_array_new(FALSE, FALSE, sizeof(Sample));
    adviser->shelf = shelf_load(settings, language);
    tuning_read(settings, adviser->tunings, adviser->problems);
    return choose_period(&adviser->selection, error) &&
           families_load(&adviser->families, &adviser->selection, reach, error);
}

void adviser_clear(Adviser *adviser)
{
    json_decref(adviser->problems);
    g_clear_pointer(&adviser->buffer, g_array_unref);
    families_clear(&adviser->families);
    g_clear_pointer(&adviser->words, words_free);
    g_clear_pointer(&adviser->shelf, g_ptr_array_unref);
}

static Verdict verdict_new(void)
{
    return (Verdict){.values = json_object(), .line = g_string_new(NULL)};
}

static void verdict_clear(Verdict *verdict)
{
    json_decref(verdict->values);
    g_string_free(verdict->line, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verdict, verdict_clear)

static Verdict *verdict_reset(Verdict *verdict)
{
    json_object_clear(verdict->values);
    *verdict = (Verdict){.values = verdict->values, .line = g_string_truncate(verdict->line, 0)};
    return verdict;
}

/* A variant has only the messages that differ. */
static json_t *say(Adviser *adviser, const Rule *rule, const Verdict *verdict, const char *part)
{
    g_autofree char *usual = g_strjoin(".", rule->name, part, NULL);
    g_autofree char *special = g_strjoin(".", usual, verdict->variant ? verdict->variant : "", NULL);
    const char *const keys[] = {special, usual};
    for (size_t i = 0; verdict->is_for_pbs && i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *for_pbs = g_strconcat(keys[i], ".pbs", NULL);
        if (words_get(adviser->words, for_pbs) != for_pbs)
            return json_text(words_say(adviser->words, for_pbs, verdict->values));
    }
    bool has_special = words_get(adviser->words, special) != special;
    return json_text(words_say(adviser->words, has_special ? special : usual, verdict->values));
}

static void set_amounts(json_t *finding, const json_t *values)
{
    static const char *const UNITS[][2] = {{"", "count"}, {"_s", "seconds"}, {"_mib", "mib"}};
    static const char *const AMOUNTS[] = {"asked", "used", "advised", NULL};
    members_copy(finding, NULL, AMOUNTS);
    json_object_set_new(finding, "unit", json_null());
    for (size_t unit = 0; unit < G_N_ELEMENTS(UNITS); unit++)
        for (const char *const *amount = AMOUNTS; *amount; amount++) {
            g_autofree char *name = g_strconcat(*amount, UNITS[unit][0], NULL);
            if (!member(values, name))
                continue;
            json_object_set(finding, *amount, member(values, name));
            json_object_set_new(finding, "unit", json_string(UNITS[unit][1]));
        }
}

/* `about` has whichever apply of cluster, user, name, partition, filesystem, job and size. */
static json_t *word_finding(Adviser *adviser, const Rule *rule, Verdict *verdict, json_t *about)
{
    static const char *const SUBJECT[] = {"cluster", "user", "name", "partition", "filesystem", "job", NULL};
    json_t *values = verdict->values,
           *finding = json_pack("{s:s, s:s?}", "rule", rule->name, "guide",
                                shelf_find(adviser->shelf, rule->guide) ? rule->guide : NULL);
    members_copy(finding, about, SUBJECT);
    json_object_update_missing(values, about);
    json_object_set_new(values, "count", json_amount(member_number(values, "count")));
    const char *line = g_strchomp(verdict->line->str);
    g_auto(GStrv) options = g_strsplit(line, "\n" DIRECTIVE, -1);
    g_autofree char *joined = g_strjoinv(" ", options);
    const char *directive = verdict->is_for_pbs ? PBS_DIRECTIVE : DIRECTIVE;
    json_object_set_new(values, "option",
                        json_text(joined + (g_str_has_prefix(joined, directive) ? strlen(directive) : 0)));
    bool is_own = member_is(about, "user", adviser->selection.scope->user);
    json_object_set_new(values, "runs",
                        json_text(words_say(adviser->words, is_own ? "runs.own" : "runs.others", values)));

    static const char *const PARTS[] = {"title", "evidence", "fix", "gain"};
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        json_object_set_new(finding, PARTS[i], say(adviser, rule, verdict, PARTS[i]));
    g_autoptr(GString) evidence = g_string_new(member_text(finding, "evidence"));
    if (member(about, "size"))
        g_string_append_printf(evidence, " %s", words_say(adviser->words, "of_size", values));
    if (member_number(values, "left_out") > 0)
        g_string_append_printf(evidence, " %s", words_say(adviser->words, "left_out", values));
    json_object_set_new(finding, "evidence", json_text(evidence->str));
    json_object_set_new(finding, "line", json_text(*line ? line : NULL));
    json_object_set_new(finding, "count", member_ref(values, "count"));
    set_amounts(finding, values);
    json_object_set_new(finding, "score", json_real(verdict->score));
    return finding;
}

static bool applies(const Adviser *adviser, RuleId id, const char *guide)
{
    return adviser->tunings[id].runs > 0 && (!guide || strcmp(guide, RULES[id].guide) == 0);
}

/* What tells the family from others of its name. */
static json_t *size_in_words(Adviser *adviser, const Sample *run)
{
    g_autoptr(GString) size = g_string_new(words_count(adviser->words, "unit.cpus", run->asked_cpus));
    if (run->gpus > 0)
        g_string_append_printf(size, ", %s", words_count(adviser->words, "unit.gpus", run->gpus));
    if (run->asked_nodes > 1)
        g_string_append_printf(size, ", %s", words_count(adviser->words, "unit.nodes", run->asked_nodes));
    return json_text(size->str);
}

static void judge_family(Adviser *adviser, Places *places, const Family *family, const char *guide,
                         Verdict *verdict, json_t *findings)
{
    Runs all = {0}, runs = {0};
    for (RuleId id = 0; id < RULE_COUNT && !family->is_left; id++) {
        if (family->count < adviser->tunings[id].runs || !RULES[id].judge || !applies(adviser, id, guide))
            continue;
        if (!all.count)
            runs = runs_of_late(all = family_runs(&adviser->families, family, adviser->buffer));
        if (!RULES[id].judge(&(Case){family, all, runs, runs.runs, places, adviser->tunings[id]},
                             verdict_reset(verdict)))
            continue;
        if (runs.runs->is_from_pbs && !places_know_slurm(places, family))
            pbs_adapt(verdict);
        g_autofree char *job = g_strdup_printf("%" G_GINT64_FORMAT, runs.runs->number);
        g_autoptr(json_t) about =
            json_pack("{s:o, s:o, s:o, s:o, s:o}", "cluster", json_text(family->cluster), "user",
                      json_text(family->user), "name", json_text(family->name), "partition",
                      json_text(runs.runs->partition), "job", json_string(job));
        if (family->has_sibling)
            json_object_set_new(about, "size", size_in_words(adviser, runs.runs));
        json_array_append_new(findings, word_finding(adviser, &RULES[id], verdict, about));
    }
}

static int most_saved_first(const json_t *a, const json_t *b)
{
    return member_compare(b, a, "score");
}

static json_t *judge_families(Adviser *adviser, const GPtrArray *families, const char *guide, GError **error)
{
    g_auto(Places) places = {0};
    if (families->len && !places_load(&places, adviser->selection.db, error))
        return NULL;
    g_autoptr(json_t) findings = json_array();
    g_auto(Verdict) verdict = verdict_new();
    for (guint i = 0; i < families->len; i++)
        judge_family(adviser, &places, families->pdata[i], guide, &verdict, findings);
    if (places.failure) {
        g_propagate_error(error, g_steal_pointer(&places.failure));
        return NULL;
    }
    json_sort(findings, most_saved_first);
    return g_steal_pointer(&findings);
}

static bool find_floods(Adviser *adviser, json_t *findings, GError **error)
{
    const Tuning *tuning = &adviser->tunings[RULE_QUEUE_FLOOD];
    g_autoptr(Query) query = query_new("advice_floods");
    selection_of_queue(&adviser->selection, query);
    g_autoptr(json_t) rows = query_objects(query, adviser->selection.db, error);
    size_t index;
    json_t *row;
    json_array_foreach(rows, index, row) {
        if (member_int(row, "count", 0) < tuning->runs || member_number(row, "share") < tuning->threshold)
            continue;
        g_auto(Verdict) verdict = verdict_new();
        verdict.score = WORTH_OF_A_PENDING_JOB * member_number(row, "count");
        verdict_advise_array(&verdict, member_number(row, "count"));
        json_array_append_new(findings, word_finding(adviser, &RULES[RULE_QUEUE_FLOOD], &verdict, row));
    }
    return rows != NULL;
}

static bool find_small_files(Adviser *adviser, json_t *findings, GError **error)
{
    const Tuning *tuning = &adviser->tunings[RULE_SMALL_FILES];
    Selection now = adviser->selection;
    g_autoptr(Query) query = query_new("storage_exists");
    g_autoptr(Rows) exists = query_rows(query, now.db, error);
    if (!exists || !rows_int(exists, 0, 0, false))
        return exists != NULL;
    now.filter.period = (Period){0};
    g_autoptr(Holdings) holdings = holdings_new(now.db, adviser->settings, now.scope, NULL, error);
    g_autoptr(json_t) rows =
        holdings ? storage_rows(holdings, &now, &(StorageKeys){true, {1, {KEY_USER}}}, NULL, error) : NULL;
    size_t index;
    json_t *row;
    json_array_foreach(rows, index, row) {
        double files = member_number(row, "files"), bytes = member_number(row, "bytes");
        if (!member(row, "user") || !member(row, "bytes") || files < (double)tuning->runs ||
            bytes >= tuning->threshold * files)
            continue;
        g_auto(Verdict) verdict = verdict_new();
        verdict.score = WORTH_OF_A_FILE * files;
        verdict_set(&verdict, "count", files);
        verdict_set(&verdict, "mean_bytes", bytes / files);
        g_string_append(verdict.line, "tar -czf finished.tar.gz finished/");
        json_array_append_new(findings, word_finding(adviser, &RULES[RULE_SMALL_FILES], &verdict, row));
    }
    return rows != NULL;
}

json_t *findings_list(Adviser *adviser, const char *guide, GError **error)
{
    g_autoptr(json_t) findings = judge_families(adviser, adviser->families.list, guide, error);
    if (!findings || (applies(adviser, RULE_QUEUE_FLOOD, guide) && !find_floods(adviser, findings, error)) ||
        (applies(adviser, RULE_SMALL_FILES, guide) && !find_small_files(adviser, findings, error)))
        return NULL;
    json_sort(findings, most_saved_first);
    return g_steal_pointer(&findings);
}

static bool has_job(Adviser *adviser, const Family *family, gint64 number)
{
    Runs runs = family_runs(&adviser->families, family, adviser->buffer);
    EACH_RUN(run, runs)
        if (run->number == number)
            return true;
    return false;
}

/* What holds for most runs of a family would mislead beside the one that ran out. */
static json_t *drop_contrary(json_t *findings, const json_t *job)
{
    static const struct {
        const char *state;
        RuleId rule;
    } CONTRARY[] = {{"OUT_OF_MEMORY", RULE_UNUSED_MEMORY},
                    {"OUT_OF_MEMORY", RULE_BIG_MEMORY},
                    {"TIMEOUT", RULE_UNUSED_TIME}};
    for (size_t i = 0; i < G_N_ELEMENTS(CONTRARY); i++)
        if (member_is(job, "state", CONTRARY[i].state) || member(member(job, "states"), CONTRARY[i].state))
            for (size_t at = json_array_size(findings); at-- > 0;)
                if (member_is(json_array_get(findings, at), "rule", RULES[CONTRARY[i].rule].name))
                    json_array_remove(findings, at);
    return findings;
}

json_t *findings_of_job(const Settings *settings, const Selection *selection, const json_t *job,
                        const char *language, GError **error)
{
    /* It keeps the bounds of `selection`, so a lead sees nothing of what the user ran for other groups. */
    Selection around = *selection;
    Day day;
    g_autofree char *date = g_strndup(member_text(job, "submit"), strlen("2023-10-27"));
    if (!member(job, "user") || !period_parse_day("submit", date, &day, NULL))
        return json_array();
    around.filter.names[KEY_USER] = member_text(job, "user");
    around.filter.period = (Period){true, true, day - ADVICE_DAYS + 1, day + ADVICE_DAYS};
    g_auto(Adviser) adviser = {0};
    if (!label_find(around.db, member_text(job, "user"), &around.ids[KEY_USER], error) ||
        !adviser_open(&adviser, settings, &around, language, FOR_FINDINGS, error))
        return NULL;
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = 0; i < adviser.families.list->len; i++) {
        Family *family = adviser.families.list->pdata[i];
        if (member_is(job, "cluster", family->cluster) &&
            (has_job(&adviser, family,
                     member_int(job, member(job, "array_id") ? "array_id" : "raw_id", -1)) ||
             (!member(job, "end") && family_expects(family, job))))
            g_ptr_array_add(own, family);
    }
    return drop_contrary(judge_families(&adviser, own, NULL, error), job);
}

void findings_note(const json_t *findings, const char *caller, Table *table)
{
    size_t index;
    const json_t *finding;
    json_array_foreach(findings, index, finding) {
        bool is_own = member_is(finding, "user", caller);
        table_add_footnote(table, "%s", "");
        table_add_footnote(table, "%s%s%s", is_own ? "" : member_text(finding, "user"), is_own ? "" : ": ",
                           member_text(finding, "title"));
        table_add_footnote(table, "  %s %s", member_text(finding, "evidence"), member_text(finding, "fix"));
        g_auto(GStrv) lines =
            g_strsplit(member(finding, "line") ? member_text(finding, "line") : "", "\n", -1);
        for (char **line = lines; *line; line++)
            table_add_footnote(table, "      %s", *line);
        if (member(finding, "guide"))
            table_add_footnote(table, "  %s (quipu guide %s)", member_text(finding, "gain"),
                               member_text(finding, "guide"));
        else
            table_add_footnote(table, "  %s", member_text(finding, "gain"));
    }
}
