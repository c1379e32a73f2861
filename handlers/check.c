/* Whether Slurm would run a batch script. */
#include "handlers/check.h"

#include "core/check/check.h"
#include "handlers/resources.h"

static const char *const COLUMNS[] = {"line", "severity", "code", "message", "fix", "guide", NULL};

static Reply *reply_in_format(const Call *call, const json_t *answer, const char *language)
{
    g_autoptr(Table) table = call_table(call);
    const char *name = call_text(call, "name");
    if (table_format(table) == FORMAT_JSON)
        return reply_json(answer);
    if (table_format(table) == FORMAT_TABLE)
        return reply_new(200, "text/plain; charset=utf-8",
                         check_text(answer, name ? name : "script", language));
    table_add_columns(table, COLUMNS);
    table_add_rows(table, member(answer, "findings"));
    return reply_table(call, table, "check");
}

Reply *post_check(Call *call, GError **error)
{
    QueuesContext context;
    if (!call_open_queues(call, &context, error))
        return NULL;
    g_autoptr(json_t) answer =
        check_script(&context, call->request->body, call_text(call, "user") != NULL, error);
    if (!answer)
        return NULL;
    Reply *reply = reply_in_format(call, answer, context.language);
    reply_set_header(reply, VERDICT_HEADER, member_text(answer, "verdict"));
    return reply;
}
