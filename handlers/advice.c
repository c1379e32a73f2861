/* How jobs could ask better. */
#include "handlers/resources.h"

#include "core/advice/answer.h"
#include "core/advice/compare_runs.h"
#include "core/advice/efficiency.h"
#include "core/base/text.h"

enum { SUMMARY_FINDINGS = 3 };

Reply *get_advice(Call *call, GError **error)
{
    const char *show = call_text(call, "show");
    int view = SHOW_FINDINGS;
    g_autoptr(Table) table = call_table(call);
    g_autoptr(Selection) selection = call_select(call, SHOWS_PEOPLE, error);
    g_auto(Adviser) adviser = {0};
    if (!selection || (show && !text_choose("show", show, ADVICE_VIEWS, &view, error)) ||
        !adviser_open(&adviser, call->api->settings, selection, call_queues(call).language,
                      view == SHOW_REPLAY ? FOR_REPLAY : FOR_FINDINGS, error))
        return NULL;
    const AdviceQuestion question = {
        view, call_text(call, "guide"),
        call_number(call, "limit", table_format(table) == FORMAT_CSV ? ADVICE_ROW_LIMIT : ADVICE_USUAL_ROWS)};
    return advice_tabulate(&adviser, &question, table, error) ? reply_table(call, table, "advice") : NULL;
}

Reply *get_compare(Call *call, GError **error)
{
    const char *ids = call_text(call, "ids");
    g_autoptr(Selection) selection = call_select(call, ids ? SHOWS_ONE_JOB : SHOWS_PEOPLE, error);
    g_autoptr(Table) table = call_table(call);
    return selection && compare_runs_tabulate(selection, ids, call_text(call, "name"), table, error)
               ? reply_table(call, table, "runs")
               : NULL;
}

/* A member who may see only a group's totals gets the advice on their own jobs in it. */
bool include_advice(const Call *call, const Selection *totals, Table *table, GError **error)
{
    Filter filter = totals->filter;
    filter.period = (Period){0};
    if (!call->scope->admin && filter.names[KEY_GROUP] && !scope_leads(call->scope, filter.names[KEY_GROUP]))
        filter.names[KEY_USER] = call->scope->user;
    g_autoptr(Selection) selection = selection_new(call->db, call->scope, &filter, SHOWS_PEOPLE, error);
    g_auto(Adviser) adviser = {0};
    if (!selection || !adviser_open(&adviser, call->api->settings, selection, call_queues(call).language,
                                    FOR_FINDINGS, error))
        return false;
    json_t *findings = findings_list(&adviser, NULL, error);
    if (!findings)
        return false;
    json_int_t count = (json_int_t)json_array_size(findings);
    json_truncate(findings, SUMMARY_FINDINGS);
    table_set(table, "advice", json_pack("{s:o, s:I}", "rows", findings, "count", count));
    return true;
}

bool include_job_advice(const Call *call, const Selection *selection, const json_t *job, Table *table,
                        GError **error)
{
    if (!efficiency_describe(call->db, job, table, error))
        return false;
    json_t *findings =
        findings_of_job(call->api->settings, selection, job, call_queues(call).language, error);
    if (!findings)
        return false;
    findings_note(findings, call->scope->user, table);
    table_set(table, "advice", findings);
    return true;
}
