#include "handlers/resources.h"

#include "core/base/zone.h"
#include "core/demo/demo.h"
#include "core/usage/site_data.h"
#include "core/utilisation/events.h"

/* They are part of every first load of a page. */
enum { MOST_EVENTS = 500 };

static json_t *latest_events(const Settings *settings)
{
    g_autoptr(json_t) all = events_list(settings, &(Period){0}, NULL, NULL, NULL);
    json_t *latest = json_array();
    for (size_t count = json_array_size(all), i = count - MIN(count, MOST_EVENTS); i < count; i++)
        json_array_append(latest, json_array_get(all, i));
    return latest;
}

static json_t *describe_site(const Settings *settings, Zone *zone)
{
    return json_pack("{s:s, s:b, s:s, s:s, s:s, s:o}", "name", settings->name, "has_logo",
                     settings->logo != NULL, "language", settings->language, "timezone", settings->timezone,
                     "today", day_format(zone_today(zone)).text, "events", latest_events(settings));
}

static json_t *describe_demo(const Api *api)
{
    if (!api->is_demo)
        return json_null();
    return json_pack("{s:s, s:s, s:s}", "user", DEMO_USER, "lead", DEMO_LEAD, "admin", DEMO_ADMIN);
}

Reply *get_me(Call *call, GError **error)
{
    bool has_jobs;
    g_autoptr(Zone) zone = zone_new(call->api->settings->timezone, error);
    if (!zone || !call_open(call, error) || !site_data_has_jobs(call->db, call->scope, &has_jobs, error))
        return NULL;
    json_t *data = site_data_describe(call->db, error);
    if (!data)
        return NULL;
    const Scope *scope = call->scope;
    g_autoptr(json_t) me = json_pack(
        "{s:s, s:b, s:o, s:o, s:b, s:o, s:o, s:o}", "user", scope->user, "admin", scope->admin, "leads",
        json_texts(scope->leads), "groups", json_texts(scope->groups), "has_jobs", has_jobs, "site",
        describe_site(call->api->settings, zone), "data", data, "demo", describe_demo(call->api));
    return reply_json(me);
}
