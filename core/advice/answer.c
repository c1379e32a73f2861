#include "core/advice/answer.h"

#include "core/advice/replay.h"
#include "core/advice/support.h"
#include "core/parse/site_sheet.h"

const char *const ADVICE_VIEWS[] = {[SHOW_FINDINGS] = "findings",
                                    [SHOW_SUPPORT] = "support",
                                    [SHOW_RULES] = "rules",
                                    [SHOW_REPLAY] = "replay",
                                    NULL};

// clang-format off
static const char *const COLUMNS[][20] = {
    [SHOW_FINDINGS] = {"rule", "-guide", "-cluster", "user", "name", "-partition", "-filesystem", "-job", "count",
                       "-asked", "-used", "-advised", "-unit", "score", "-title", "-evidence", "-fix", "-line", "-gain"},
    [SHOW_SUPPORT] = {"list", "user", "amount", "jobs", "findings", "first_finding"},
    [SHOW_RULES] = {"rule", "on", "value", "unit", "runs", "guide"},
    [SHOW_REPLAY] = {"resource", "runs", "advised_runs", "enough_share", "freed_share", "advised_freed_share"},
};
// clang-format on

static json_t *rows_of(Adviser *adviser, const AdviceQuestion *question, GError **error)
{
    if (question->view == SHOW_RULES)
        return tuning_describe(adviser->tunings);
    if (question->view == SHOW_REPLAY)
        return replay_advice(adviser);
    g_autoptr(json_t) findings = findings_list(adviser, question->guide, error);
    if (findings && question->view == SHOW_SUPPORT)
        return support_list(adviser, findings, (size_t)question->limit);
    return g_steal_pointer(&findings);
}

static void describe_evidence(const Adviser *adviser, Table *table)
{
    const Period *period = &adviser->selection.filter.period;
    DayText from = day_format(period->from), to = day_format(period->to);
    json_int_t runs = adviser->families.runs;
    table_set(table, "from", json_text(period->has_from ? from.text : NULL));
    table_set(table, "to", json_text(period->has_to ? to.text : NULL));
    table_set(table, "runs", json_integer(runs));
    if (period->has_from)
        table_add_footnote(table, "From %s%" JSON_INTEGER_FORMAT " named runs since %s",
                           adviser->families.is_cut ? "the last " : "", runs, from.text);
    if (adviser->selection.scope->admin)
        site_sheet_note(adviser->problems, table);
    selection_note_unknown_names(&adviser->selection, table);
}

bool advice_tabulate(Adviser *adviser, const AdviceQuestion *question, Table *table, GError **error)
{
    g_autoptr(json_t) rows = rows_of(adviser, question, error);
    if (!rows)
        return false;
    size_t all = json_array_size(rows);
    if (question->view == SHOW_FINDINGS)
        json_truncate(rows, (size_t)question->limit);
    table_add_columns(table, COLUMNS[question->view]);
    table_add_rows(table, rows);
    table_set(table, "count", json_integer((json_int_t)all));
    if (question->view == SHOW_FINDINGS) {
        findings_note(rows, adviser->selection.scope->user, table);
        table_add_footnote(table, "%s", all ? "" : words_get(adviser->words, "nothing"));
    }
    if (all > json_array_size(rows))
        table_add_footnote(table, "These are the first of %zu findings; --limit shows more", all);
    describe_evidence(adviser, table);
    return true;
}
