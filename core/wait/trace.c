#include "core/wait/trace.h"

#include "core/import/swf.h"
#include "core/wait/ask.h"

static const char *name_for(WaitTrace *trace, gint64 number)
{
    char text[sizeof "-9223372036854775808"];
    g_snprintf(text, sizeof text, "%" G_GINT64_FORMAT, number);
    return number == SWF_UNKNOWN ? NULL : g_string_chunk_insert_const(trace->names, text);
}

static WaitJob job_for(WaitTrace *trace, const SwfRecord *record, gint64 origin)
{
    /* What a job was given is known only from its start, so it serves only where the request is missing. */
    gint64 cpus = record->asked_cpus > 0 ? record->asked_cpus : record->cpus;
    double memory_mib = (double)MAX(record->asked_memory_kib, 0) * (double)MAX(cpus, 0) / 1024;
    gint64 eligible = origin + record->submit, left_queue = eligible + record->wait_s;
    bool started = swf_started(record);
    /* SWF's queues share the machine and differ in priority and limits, as Slurm's QOS do. */
    return (WaitJob){.request = {.partition = name_for(trace, record->partition),
                                 .qos = name_for(trace, record->queue),
                                 .user = name_for(trace, record->user),
                                 .account = name_for(trace, record->group),
                                 .cpus = cpus,
                                 .memory_mib = (gint64)MIN(memory_mib, (double)WAIT_LARGEST),
                                 .time_limit_s = record->time_limit_s},
                     .eligible = eligible,
                     .start = started ? left_queue : 0,
                     .end = started ? left_queue + record->run_s : left_queue};
}

static bool read_records(WaitTrace *trace, Source *source, gint64 origin, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (SwfRecord record; swf_has_record(source);) {
        if (!swf_read_record(source, &record, error))
            return false;
        gint64 *number = g_new(gint64, 1);
        *number = record.number;
        if (!g_hash_table_add(seen, number))
            return fail(error, ERROR_INPUT,
                        "%s:%" G_GINT64_FORMAT ": job %" G_GINT64_FORMAT
                        " appears twice; keep one line for each job",
                        source_name(source), record.line, record.number);
        if (record.submit < 0 || record.wait_s < 0) {
            trace->left_out++;
            continue;
        }
        WaitJob job = job_for(trace, &record, origin);
        g_array_append_val(trace->jobs, job);
        g_array_append_val(trace->numbers, record.number);
    }
    return source_check(source, error);
}

bool wait_trace_read(WaitTrace *trace, const char *path, GError **error)
{
    *trace = (WaitTrace){.numbers = g_array_new(FALSE, FALSE, sizeof(gint64)),
                         .jobs = g_array_new(FALSE, FALSE, sizeof(WaitJob)),
                         .names = g_string_chunk_new(1024)};
    g_autoptr(Source) source = source_open(path, error);
    g_auto(SwfHeader) header = {0};
    if (!source || !swf_read_header(source, &header, error))
        return false;
    /* A time of 0 would mean unknown. The header's sizes are left unread: they sum up the future too. */
    if (!read_records(trace, source, header.start_time > 0 ? header.start_time : WEEK_S, error))
        return false;
    trace->history = (WaitHistory){.jobs = (const WaitJob *)trace->jobs->data, .job_count = trace->jobs->len};
    return trace->jobs->len > 0 ||
           fail(error, ERROR_INPUT,
                "%s: no job has a submit time and a wait; give an SWF trace that records them",
                source_name(source));
}

void wait_trace_clear(WaitTrace *trace)
{
    if (!trace->jobs)
        return;
    g_array_unref(trace->numbers);
    g_array_unref(trace->jobs);
    g_string_chunk_free(trace->names);
}
