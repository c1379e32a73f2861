#include "core/import/pbs/resources.h"

#include <string.h>

#include "core/base/text.h"
#include "core/import/pbs/layout.h"
#include "core/import/tres.h"
#include "core/parse/quantity.h"

/* A record says most things in several ways, and which it has depends on the release and on the request. */
typedef struct {
    gint64 ncpus, procs, slots, nodect, ngpus;
    PbsChunks select, vnodes, nodes;
    PbsHosts hosts, gpu_slots;
} Stated;

#define FIRST_OF(least, ...)                                                                                 \
    first_of(least, (const gint64[]){__VA_ARGS__}, sizeof((const gint64[]){__VA_ARGS__}) / sizeof(gint64))

static gint64 first_of(gint64 least, const gint64 *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (numbers[i] >= least)
            return numbers[i];
    return UNKNOWN;
}

static bool has_chunks(const PbsRecord *record)
{
    const char *const *values = record->values;
    return values[PBS_SELECT] || values[PBS_VNODES] || (values[PBS_HOSTS] && strchr(values[PBS_HOSTS], '*'));
}

bool pbs_is_pro(const PbsRecord *record)
{
    return has_chunks(record) || record->values[PBS_RUN_COUNT];
}

static bool read_chunks(const PbsRecord *record, PbsKey key, gint64 cpus_each, PbsChunks *chunks,
                        GError **error)
{
    return pbs_chunks_parse(record->values[key], cpus_each, chunks) ||
           pbs_record_refuse(record, key, "a list such as 2:ncpus=8+1:ncpus=1, or 2:ppn=8", error);
}

static bool read_hosts(const PbsRecord *record, PbsKey key, PbsHosts *hosts, GStringChunk *strings,
                       GError **error)
{
    return pbs_hosts_parse(record->values[key], hosts, strings) ||
           pbs_record_refuse(record, key, "a list such as n1/0-3,8+n2/0*16", error);
}

static bool read_stated(const PbsRecord *record, Stated *stated, GStringChunk *strings, GError **error)
{
    stated->ncpus = stated->procs = stated->slots = stated->nodect = stated->ngpus = UNKNOWN;
    return pbs_record_number(record, PBS_NCPUS, &stated->ncpus, error) &&
           pbs_record_number(record, PBS_PROCS, &stated->procs, error) &&
           pbs_record_number(record, PBS_SLOTS, &stated->slots, error) &&
           pbs_record_number(record, PBS_NODECT, &stated->nodect, error) &&
           pbs_record_number(record, PBS_NGPUS, &stated->ngpus, error) &&
           read_chunks(record, PBS_SELECT, 1, &stated->select, error) &&
           read_chunks(record, PBS_VNODES, UNKNOWN, &stated->vnodes, error) &&
           read_chunks(record, PBS_NODES, 1, &stated->nodes, error) &&
           read_hosts(record, PBS_HOSTS, &stated->hosts, strings, error) &&
           read_hosts(record, PBS_GPU_SLOTS, &stated->gpu_slots, strings, error);
}

static void take_cpus(const PbsRecord *record, const Stated *stated, Run *run)
{
    if (has_chunks(record)) {
        run->asked_cpus = FIRST_OF(0, stated->ncpus, stated->select.cpus, stated->nodes.cpus);
        run->cpus = FIRST_OF(0, stated->slots, stated->ncpus, stated->vnodes.cpus, stated->select.cpus,
                             stated->hosts.slots);
        return;
    }
    /* A queue's default of ncpus=1 stands beside ppn=4, while a job that asks for ncpus=4 may list one slot.
     */
    run->asked_cpus = MAX(stated->ncpus, MAX(stated->nodes.cpus, stated->procs));
    gint64 listed = stated->hosts.slots == UNKNOWN ? UNKNOWN : MAX(stated->hosts.slots, stated->ncpus);
    run->cpus = FIRST_OF(0, stated->slots, listed, run->asked_cpus);
}

static void take_nodes(const PbsRecord *record, const Stated *stated, Run *run)
{
    /* PBS Pro's nodect counts chunks, and several may share a node. */
    gint64 parts = FIRST_OF(1, stated->nodect, stated->select.parts, stated->nodes.parts);
    const char *place = record->values[PBS_PLACE];
    if (parts == 1 || !has_chunks(record) || (place && strstr(place, "scatter")))
        run->asked_nodes = parts;
    run->nodes = FIRST_OF(1, stated->hosts.nodes, run->asked_nodes);
    run->node_list = stated->hosts.names;
}

/* Of a resource that the site defines, and so need not be a count. */
static gint64 count_or_unknown(const char *text)
{
    gint64 count;
    return text && quantity_parse_count(text, &count) ? count : UNKNOWN;
}

static const char *gpu_type_of(const PbsRecord *record, const PbsChunks *select, GStringChunk *strings)
{
    const char *type = record->values[record->values[PBS_GPU_TYPE] ? PBS_GPU_TYPE : PBS_GPU_MODEL];
    if (select->gpu_type)
        type = g_string_chunk_insert_len(strings, select->gpu_type, (gssize)select->gpu_type_length);
    /* These two characters spell a mix of types. */
    return type && *type && !strpbrk(type, "=,") ? text_clean(type, strings) : GPU_TYPE_UNTYPED;
}

static void take_gpus(const PbsRecord *record, const Stated *stated, Run *run, GStringChunk *strings)
{
    gint64 asked =
        FIRST_OF(1, stated->ngpus, stated->select.gpus, stated->nodes.gpus,
                 count_or_unknown(record->values[PBS_GPUS]), count_or_unknown(record->values[PBS_GPU]));
    gint64 given = FIRST_OF(1, stated->gpu_slots.slots, asked, stated->vnodes.gpus);
    const char *type = gpu_type_of(record, &stated->select, strings);
    run->asked_gpus = MAX(asked, 0);
    run->asked_gpu_type = asked > 0 ? type : GPU_TYPE_NONE;
    run->gpus = MAX(given, 0);
    run->gpu_type = given > 0 ? type : GPU_TYPE_NONE;
}

static gint64 whole_mib(gint64 kib)
{
    return kib > 0 ? (kib + 1023) / 1024 : UNKNOWN;
}

static void take_memory(const PbsRecord *record, const Stated *stated, Run *run)
{
    gint64 each = pbs_size_kib(record->values[PBS_PMEM]);
    gint64 of_all = each > 0 && each <= G_MAXINT32 && run->cpus <= G_MAXINT32 ? each * run->cpus : UNKNOWN;
    gint64 asked = FIRST_OF(1, pbs_size_kib(record->values[PBS_MEM]), stated->select.memory_kib, of_all);
    run->asked_memory_mib = whole_mib(asked);
    run->memory_mib = whole_mib(FIRST_OF(1, stated->vnodes.memory_kib, asked));
    /* PBS sums over all the job's processes, which is one task's peak only if there is one CPU. */
    gint64 used = pbs_size_kib(record->values[PBS_USED_MEM]);
    run_add_peaks(run, run->cpus == 1 ? used : UNKNOWN, used, UNKNOWN);
}

bool pbs_resources_apply(const PbsRecord *record, Run *run, GStringChunk *strings, GError **error)
{
    Stated stated;
    if (!read_stated(record, &stated, strings, error))
        return false;
    take_cpus(record, &stated, run);
    take_nodes(record, &stated, run);
    take_gpus(record, &stated, run, strings);
    take_memory(record, &stated, run);
    run->cpu_used_ms = pbs_duration_ms(record->values[PBS_USED_CPUT]);
    gint64 limit_ms = pbs_duration_ms(record->values[PBS_WALLTIME]);
    if (limit_ms >= 1000)
        run->time_limit_s = MIN(limit_ms / 1000, NO_TIME_LIMIT);
    return true;
}
