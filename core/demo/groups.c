/* The people file, and the budgets that were granted. */
#include <math.h>

#include "core/demo/outputs.h"
#include "core/demo/spelling.h"

/* A grant runs for a year, of which this much is over. */
enum { GRANT_DAYS = 365, GRANT_DAYS_GONE = 200, RECENT_DAYS = 30 };

/* `marta.novak` is Marta Novak. */
static DemoCell full_name(const DemoPerson *person)
{
    DemoCell name = demo_cell("%s", person->login);
    for (char *c = g_strdelimit(name.text, ".", ' '); *c; c++)
        if (c == name.text || c[-1] == ' ')
            *c = g_ascii_toupper(*c);
    return name;
}

void demo_write_people(FILE *out, const Demo *demo, G_GNUC_UNUSED int ago)
{
    (void)fputs("user,name,group,group_name,kind,role,parent,from,to\n", out);
    for (guint i = 0; i < demo->people->len; i++) {
        const DemoPerson *person = g_ptr_array_index(demo->people, i);
        const DemoGroup *group = person->group;
        (void)fprintf(out, "%s,%s,%s,%s,%s,%s,%s,%s,%s\n", person->login, full_name(person).text, group->name,
                      group->full_name, group == &demo_groups[DEMO_GROUP_COUNT - 1] ? "support" : "research",
                      person->leads ? "lead" : "member", group->parent ? group->parent : "",
                      demo_day(demo->now, MIN(person->joined_days_ago, DEMO_OPENED_AGO / DEMO_DAY)).text,
                      demo_has_account(person, 0)
                          ? ""
                          : demo_day(demo->now, person->left_days_ago - DEMO_DAYS_KEPT).text);
    }
}

/* Roughly, with its sub-groups: each run counts on the day of its start. */
static double hours_since(const Demo *demo, const DemoGroup *group, int days, gboolean of_gpus)
{
    double hours = 0;
    for (guint i = 0; i < demo->jobs->len; i++) {
        const DemoJob *job = g_ptr_array_index(demo->jobs, i);
        const DemoGroup *own = job->person->group;
        for (guint j = 0; (own == group || g_strcmp0(own->parent, group->name) == 0) && j < job->runs->len;
             j++) {
            const DemoRun *run = &g_array_index(job->runs, DemoRun, j);
            if (run->start >= demo->now - (gint64)days * DEMO_DAY)
                hours +=
                    (double)run->fate.seconds / DEMO_HOUR * (of_gpus ? job->habit->gpus : job->habit->cpus);
        }
    }
    return hours;
}

/* What lasts for so many more days, at the recent pace; empty for a group that needs none. */
static DemoCell grant(const Demo *demo, const DemoGroup *group, gboolean of_gpus, int lasts)
{
    int gone = MIN(demo->days, GRANT_DAYS_GONE), recent = MIN(gone, RECENT_DAYS);
    double hours =
        hours_since(demo, group, gone, of_gpus) + lasts * hours_since(demo, group, recent, of_gpus) / recent;
    double unit = pow(10, floor(log10(MAX(hours, 100))) - 1);
    return hours < 100 ? (DemoCell){""} : demo_cell("%.0f", ceil(hours / unit) * unit);
}

void demo_write_budgets(FILE *out, const Demo *demo, G_GNUC_UNUSED int ago)
{
    int gone = MIN(demo->days, GRANT_DAYS_GONE), left = GRANT_DAYS - gone;
    (void)fputs("group,from,to,cpu_hours,gpu_hours\n", out);
    for (const DemoGroup *group = demo_groups; group < demo_groups + DEMO_GROUP_COUNT - 1; group++)
        if (!group->parent)
            (void)fprintf(out, "%s,%s,%s,%s,%s\n", group->name, demo_day(demo->now, gone).text,
                          demo_day(demo->now, 1 - left).text, grant(demo, group, FALSE, left * 3 / 2).text,
                          grant(demo, group, TRUE, group == demo_groups ? 70 : left * 4 / 3).text);
}
