#include "core/portal/glance.h"

#include <string.h>

#include "core/base/zone.h"
#include "core/import/rollup.h"
#include "core/planner/pending_job.h"
#include "core/storage/quotas.h"
#include "core/usage/site_data.h"
#include "core/usage/usage.h"

/* Of the pending jobs with the highest priority, those that should start first. */
enum { WEIGHED_JOBS = 30, SHOWN_JOBS = 3 };

static json_t *describe_hours(const Selection *selection, const char *month, GError **error)
{
    const UsageQuestion question = {0};
    g_autoptr(json_t) data = site_data_describe(selection->db, error);
    g_autoptr(Rows) rows = data ? usage_rows(selection, &question, error) : NULL;
    if (!rows)
        return NULL;
    /* Where the site's data has not reached this month, the hours are unknown rather than zero. */
    bool known = g_strcmp0(member_text(data, "last_day"), month) > 0;
    g_autoptr(json_t) total = known ? usage_total(rows, &question.by) : NULL;
    return json_pack("{s:s, s:o, s:o, s:o}", "month", month, "cpu_hours", member_ref(total, "cpu_hours"),
                     "gpu_hours", member_ref(total, "gpu_hours"), "last_day", member_ref(data, "last_day"));
}

/* JSON's null where no queue has been read. */
static json_t *describe_jobs(const QueuesContext *context, const Selection *selection, GError **error)
{
    g_autoptr(json_t) queue = queue_describe(context, selection, NULL, WEIGHED_JOBS, error);
    if (!queue)
        return NULL;
    const json_t *total = member(queue, "total"), *readings = member(queue, "freshness"), *reading;
    if (json_array_size(readings) == 0)
        return json_null();
    json_int_t age_s = 0;
    bool failing = false;
    size_t index;
    json_array_foreach(readings, index, reading) {
        age_s = MAX(age_s, member_int(reading, "age_s", 0));
        failing |= member_is_true(reading, "failing");
    }
    return json_pack("{s:o, s:o, s:I, s:b, s:o}", "running", member_ref(total, "running"), "pending",
                     member_ref(total, "pending"), "age_s", age_s, "failing", failing, "waiting",
                     pending_jobs_in_brief(member(queue, "rows"), SHOWN_JOBS));
}

json_t *glance_describe(const QueuesContext *context, GError **error)
{
    const Settings *settings = context->settings;
    g_autoptr(Zone) zone = zone_new(settings->timezone, error);
    if (!zone || !rollup_check_zone(context->db, settings->timezone, error))
        return NULL;
    DayText today = day_format(zone_today(zone));
    g_autofree char *month = g_strndup(today.text, strlen("2023-10"));
    Filter filter = {.names[KEY_USER] = context->scope->user};
    if (!period_parse(NULL, NULL, month, &filter.period, error))
        return NULL;
    g_autoptr(Selection) selection = selection_new(context->db, context->scope, &filter, SHOWS_PEOPLE, error);
    g_autoptr(json_t) hours = selection ? describe_hours(selection, month, error) : NULL;
    g_autoptr(json_t) jobs = hours ? describe_jobs(context, selection, error) : NULL;
    g_autoptr(json_t) quota = jobs ? quotas_fullest(context->db, settings, context->scope, error) : NULL;
    if (!quota)
        return NULL;
    return json_pack("{s:s, s:s, s:O, s:O, s:O}", "user", context->scope->user, "today", today.text, "hours",
                     hours, "jobs", jobs, "quota", quota);
}
