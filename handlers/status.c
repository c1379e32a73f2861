/* The site at a glance: a user's widget, and the admins' status. */
#include "handlers/resources.h"

#include "core/portal/glance.h"
#include "core/portal/site_status.h"

Reply *get_glance(Call *call, GError **error)
{
    QueuesContext context;
    g_autoptr(json_t) glance =
        call_open_queues(call, &context, error) ? glance_describe(&context, error) : NULL;
    return glance ? reply_json(glance) : NULL;
}

Reply *get_status(Call *call, GError **error)
{
    QueuesContext context;
    g_autoptr(Table) table = call_table(call);
    return call_open_queues(call, &context, error) && site_status_tabulate(&context, table, error)
               ? reply_table(call, table, "status")
               : NULL;
}
