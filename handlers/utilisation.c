/* Utilisation, the most used applications, and the site's dated events. */
#include "handlers/resources.h"

#include "core/utilisation/answer.h"

Reply *get_utilisation(Call *call, GError **error)
{
    const char *shown = call_text(call, "show");
    UtilisationQuestion question = {.shows_partitions = shown && g_ascii_strcasecmp(shown, "partitions") == 0,
                                    .includes_partitions = call_text(call, "include") != NULL};
    g_autoptr(Selection) selection = call_select(call, SHOWS_TOTALS, error);
    g_autoptr(Table) table = call_table(call);
    return selection && key_list_parse("by", call_text(call, "by"), KEY_DAY, KEYS, &question.by, error) &&
                   utilisation_tabulate(call->api->settings, selection, &question, table, error)
               ? reply_table(call, table, "utilisation")
               : NULL;
}

Reply *get_applications(Call *call, GError **error)
{
    g_autoptr(Selection) selection = call_select(call, SHOWS_PEOPLE, error);
    g_autoptr(Table) table = call_table(call);
    return selection && applications_tabulate(call->api->settings, selection, table, error)
               ? reply_table(call, table, "applications")
               : NULL;
}

Reply *get_events(Call *call, GError **error)
{
    g_autoptr(Selection) selection = call_select(call, SHOWS_TOTALS, error);
    if (!selection)
        return NULL;
    g_autoptr(Table) table = call_table(call);
    events_tabulate(call->api->settings, selection, call_text(call, "language"), table);
    return reply_table(call, table, "events");
}
