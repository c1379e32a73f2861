#include "core/demo/outputs.h"
#include "core/demo/spelling.h"

/* Root's limit, which sacctmgr prints on every row that inherits it. */
#define MAX_SUBMIT "5000"

static DemoCell unless_zero(const char *prefix, int count)
{
    return count ? demo_cell("%s%d", prefix, count) : (DemoCell){""};
}

/* Somebody waits for an interactive job, so one that asks too much is refused instead of kept pending. */
static void write_partition_qos(FILE *out, const DemoPartition *partition, DemoQueue queue)
{
    (void)fprintf(out, "%s|0|00:00:00||cluster|%s||cpu=%d||%s|%s\n", partition->name,
                  demo_is_interactive(queue) ? "DenyOnLimit" : "", partition->max_cpus,
                  unless_zero("gres/gpu=", partition->gpus_per_user).text,
                  unless_zero("", partition->jobs_per_user).text);
}

void demo_write_qos(FILE *out, G_GNUC_UNUSED const Demo *demo, int ago)
{
    (void)fputs(
        "Name|Priority|GraceTime|Preempt|PreemptMode|Flags|GrpTRES|MaxTRES|MaxWall|MaxTRESPU|MaxJobsPU\n"
        "normal|0|00:00:00||cluster||||||\n",
        out);
    for (DemoHardware hardware = 0; hardware < DEMO_HARDWARE_COUNT; hardware++)
        for (DemoQueue queue = 0; queue < DEMO_QUEUE_COUNT; queue++)
            write_partition_qos(out, &demo_partitions[hardware][queue], queue);
    if (ago > DEMO_PARTITION_RETIRED_AGO)
        write_partition_qos(out, &demo_retired_partition, DEMO_SHORT);
}

static void write_association(FILE *out, const char *account, const char *parent, const char *login)
{
    (void)fprintf(out, DEMO_CLUSTER "|%s|%s|%s||normal|||||" MAX_SUBMIT "\n", account, parent, login);
}

void demo_write_associations(FILE *out, const Demo *demo, int ago)
{
    (void)fputs("Cluster|Account|ParentName|User|Partition|QOS|GrpTRES|MaxTRES|MaxWall|MaxJobs|MaxSubmit\n",
                out);
    write_association(out, "root", "", "");
    for (const DemoGroup *group = demo_groups; group < demo_groups + DEMO_GROUP_COUNT; group++)
        write_association(out, group->name, group->parent ? group->parent : "root", "");
    for (guint i = 0; i < demo->people->len; i++) {
        const DemoPerson *person = g_ptr_array_index(demo->people, i);
        if (demo_has_account(person, ago))
            write_association(out, person->group->name, "", person->login);
    }
}

void demo_write_users(FILE *out, const Demo *demo, int ago)
{
    (void)fputs("User|Def Acct|Admin\n", out);
    for (guint i = 0; i < demo->people->len; i++) {
        const DemoPerson *person = g_ptr_array_index(demo->people, i);
        if (demo_has_account(person, ago))
            (void)fprintf(out, "%s|%s|None\n", person->login, person->group->name);
    }
}

void demo_write_coordinators(FILE *out, const Demo *demo, G_GNUC_UNUSED int ago)
{
    (void)fputs("Account|Descr|Org|Coord Accounts\n", out);
    for (const DemoGroup *group = demo_groups; group < demo_groups + DEMO_GROUP_COUNT; group++) {
        (void)fprintf(out, "%s|%s|%s|", group->name, group->name,
                      group->parent ? group->parent : group->name);
        for (guint i = 0, count = 0; i < demo->people->len; i++) {
            const DemoPerson *person = g_ptr_array_index(demo->people, i);
            if (person->leads &&
                (person->group == group || g_strcmp0(person->group->name, group->parent) == 0))
                (void)fprintf(out, "%s%s", count++ ? "," : "", person->login);
        }
        (void)fputc('\n', out);
    }
}

void demo_write_events(FILE *out, const Demo *demo, G_GNUC_UNUSED int ago)
{
    (void)fputs("Cluster|NodeName|TimeStart|TimeEnd|State|TRES|Reason\n", out);
    for (const DemoNode *node = demo_nodes; node < demo_nodes + DEMO_NODE_COUNT; node++)
        if (node->drained_ago)
            (void)fprintf(out, DEMO_CLUSTER "|%s|%s|Unknown|DRAIN|cpu=%d|" DEMO_DRAIN_REASON "\n", node->name,
                          demo_instant(demo->now - node->drained_ago).text, node->cpus);
}
