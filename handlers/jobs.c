#include "handlers/resources.h"

#include "core/usage/job_detail.h"
#include "core/usage/job_list.h"

enum { DEFAULT_PAGE = 50 };

Reply *get_jobs(Call *call, GError **error)
{
    g_autoptr(Table) table = call_table(call);
    const char *arrays = call_text(call, "arrays");
    JobQuestion question = {
        .states = call_text(call, "state"),
        .name = call_text(call, "name"),
        .id = call_text(call, "id"),
        .array = call_number(call, "array", 0),
        .submit = call_text(call, "submit"),
        .unfold = arrays && g_ascii_strcasecmp(arrays, "tasks") == 0,
        .sort = call_text(call, "sort"),
        .after = call_text(call, "after"),
        /* A CSV has nowhere to say that more follows. */
        .limit = call_number(call, "limit", table_format(table) == FORMAT_CSV ? 0 : DEFAULT_PAGE),
    };
    g_autoptr(Selection) selection =
        call_select(call, question.id || question.array ? SHOWS_ONE_JOB : SHOWS_PEOPLE, error);
    if (!selection || !job_list_tabulate(selection, &question, table, error) ||
        (call_text(call, "include") && !include_queue(call, selection, table, error)))
        return NULL;
    return reply_table(call, table, "jobs");
}

Reply *get_job(Call *call, GError **error)
{
    g_autoptr(Table) table = call_table(call);
    g_autoptr(Selection) selection = call_select(call, SHOWS_ONE_JOB, error);
    const json_t *job =
        selection ? job_detail_tabulate(selection, call->id, call_text(call, "submit"), table, error) : NULL;
    if (!job || !include_job_advice(call, selection, job, table, error))
        return NULL;
    return reply_table(call, table, "job");
}
