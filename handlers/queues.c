#include "handlers/resources.h"

#include "core/queues/partition_detail.h"
#include "core/queues/partition_list.h"
#include "core/queues/queue.h"

Reply *get_partitions(Call *call, GError **error)
{
    QueuesContext context;
    if (!call_open_queues(call, &context, error))
        return NULL;
    const char *format = call_text(call, "format");
    if (format && g_ascii_strcasecmp(format, "md") == 0) {
        GString *text = partition_list_markdown(&context, error);
        return text ? reply_new(200, "text/markdown; charset=utf-8", text) : NULL;
    }
    g_autoptr(Table) table = call_table(call);
    return partition_list_tabulate(&context, table, error) ? reply_table(call, table, "partitions") : NULL;
}

Reply *get_partition(Call *call, GError **error)
{
    QueuesContext context;
    g_autoptr(Table) table = call_table(call);
    if (!call_open_queues(call, &context, error) ||
        !partition_detail_tabulate(&context, call->id, table, error))
        return NULL;
    return reply_table(call, table, "limits");
}

Reply *get_queue(Call *call, GError **error)
{
    const char *id = call_text(call, "id");
    g_autoptr(Selection) selection = call_select(call, id ? SHOWS_ONE_JOB : SHOWS_PEOPLE, error);
    if (!selection)
        return NULL;
    QueuesContext context = call_queues(call);
    g_autoptr(Table) table = call_table(call);
    gint64 limit =
        call_number(call, "limit", table_format(table) == FORMAT_CSV ? QUEUE_ROW_LIMIT : QUEUE_USUAL_ROWS);
    return queue_tabulate(&context, selection, id, limit, table, error) ? reply_table(call, table, "queue")
                                                                        : NULL;
}

bool include_queue(const Call *call, const Selection *selection, Table *table, GError **error)
{
    QueuesContext context = call_queues(call);
    json_t *queue = queue_describe(&context, selection, call_text(call, "id"), QUEUE_USUAL_ROWS, error);
    if (queue)
        table_set(table, "queue", queue);
    return queue != NULL;
}
