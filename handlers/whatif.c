/* What other time limits or another capacity would have done. */
#include "handlers/resources.h"

#include "core/whatif/prose.h"
#include "core/whatif/sheets.h"
#include "core/whatif/whatif.h"

enum { DEFAULT_USERS = 10 };

static bool shows(const char *shown, const char *choice)
{
    return g_ascii_strcasecmp(shown, choice) == 0;
}

static json_t *tabulate(const Selection *selection, const WhatIfQuestion *question, const char *shown,
                        Table *table, GError **error)
{
    if (shows(shown, "jobs") || shows(shown, "requests"))
        return whatif_list_jobs(selection, question, shows(shown, "jobs") ? RAN_LONGER : ONLY_ASKED_LONGER,
                                table, error);
    json_t *answer = whatif_answer(selection, question, error);
    if (answer && shows(shown, "pools"))
        sheet_of_pools(answer, table);
    else if (answer && shows(shown, "users"))
        sheet_of_users(answer, table);
    else if (answer)
        sheet_of_partitions(answer, table);
    return answer;
}

Reply *get_whatif(Call *call, GError **error)
{
    WhatIfQuestion question = {call_text(call, "time_limit"), call_text(call, "gpus"),
                               call_number(call, "cpus", 0),
                               .users = call_number(call, "limit", DEFAULT_USERS)};
    const char *asked = call_text(call, "show");
    bool only_limits = question.time_limits && !question.gpus && !question.cpus;
    const char *shown = asked ? asked : only_limits ? "partitions" : "pools";
    question.always_replays = shows(shown, "pools");
    if (!question.time_limits && !question.always_replays) {
        error_set(error, ERROR_USAGE, "show: the %s are those that pass a time limit; give one, as short=1-0",
                  shown);
        return NULL;
    }
    g_autoptr(Selection) selection = call_select(call, SHOWS_PEOPLE, error);
    g_autoptr(Table) table = call_table(call);
    g_autoptr(json_t) answer = selection ? tabulate(selection, &question, shown, table, error) : NULL;
    if (!answer)
        return NULL;
    if (table_format(table) == FORMAT_TABLE && (!asked || question.always_replays))
        return reply_new(200, "text/plain; charset=utf-8", whatif_prose(answer));
    const char *name;
    json_t *value;
    json_object_foreach(answer, name, value)
        table_set(table, name, json_incref(value));
    return reply_table(call, table, "whatif");
}
