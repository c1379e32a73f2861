#include "core/demo/demo.h"

#include "core/demo/people.h"
#include "core/demo/sacct.h"
#include "core/demo/scheduler.h"
#include "core/demo/workload.h"

/* Simulated but not written, so that even a short history opens on a cluster that is already busy. */
enum { WARM_UP_DAYS = 7 };

void demo_write_jobs(FILE *out, gint64 now, int days)
{
    g_autoptr(GPtrArray) people = demo_people_invent();
    g_autoptr(GPtrArray) jobs = demo_workload_invent(people, now, days + WARM_UP_DAYS);
    demo_schedule(jobs, now);

    demo_sacct_write_header(out);
    for (guint i = 0; i < jobs->len; i++) {
        const DemoJob *job = g_ptr_array_index(jobs, i);
        if (job->submit >= now - (gint64)days * DEMO_DAY)
            demo_sacct_write_job(out, job);
    }
}

void demo_write_people(FILE *out)
{
    g_autoptr(GPtrArray) people = demo_people_invent();

    (void)fputs("user,group,role,parent\n", out);
    for (guint i = 0; i < people->len; i++) {
        const DemoPerson *person = g_ptr_array_index(people, i);
        const DemoGroup *group = person->group;
        (void)fprintf(out, "%s,%s,%s,%s\n", person->login, group->name, person->leads ? "lead" : "member",
                      group->parent ? group->parent : "");
    }
}
