/* The Standard Workload Format of the Parallel Workloads Archive, read a record at a time. */
#pragma once

#include "core/parse/source.h"

/* Of any number. */
enum { SWF_UNKNOWN = -1 };

/* A job that was swapped out or checkpointed can have a line for each part of its run. */
typedef enum {
    SWF_FAILED,
    SWF_COMPLETED,
    SWF_PART,
    SWF_LAST_PART_COMPLETED,
    SWF_LAST_PART_FAILED,
    SWF_CANCELLED,
} SwfStatus;

typedef struct {
    gint64 start_time; /* the Unix time from which submit times count */
    gint64 max_nodes, max_cpus;
    char *computer, *time_zone;      /* NULL if it names none */
    GHashTable *queues, *partitions; /* from a pointer to a gint64 number to its name */
} SwfHeader;

/* The format's 18 fields, in its order. Fractions are rounded. Memory and CPU time are for each CPU. */
typedef struct {
    gint64 number, submit, wait_s, run_s, cpus, cpu_used_s, used_memory_kib;
    gint64 asked_cpus, time_limit_s, asked_memory_kib, status, user, group, program, queue, partition;
    gint64 preceding_job, think_s;
    gint64 line;
    gint64 suspended_s; /* between its parts */
} SwfRecord;

/* Whether a file that begins so has SWF's header comments, or its records. */
bool swf_recognises(Slice start);

/* Reads the comments before the first record. Fails only on a faulty UnixStartTime or an unreadable file. */
bool swf_read_header(Source *source, SwfHeader *header, GError **error);
void swf_header_clear(SwfHeader *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SwfHeader, swf_header_clear)

/* Adds the comments up to the next record to a header that has been read. */
bool swf_read_comments(Source *source, SwfHeader *header, GError **error);

/* Moves past comments and empty lines. When it is false, source_check() says whether that was the end. */
bool swf_has_record(Source *source);

/*
 * Reads the job that swf_has_record() found, with all its parts as one record. A faulty line is an
 * ERROR_INPUT, and reading can go on.
 */
bool swf_read_job(Source *source, SwfRecord *record, GError **error);

/* The same, with the file and the line before an error's message. */
bool swf_read_record(Source *source, SwfRecord *record, GError **error);

/* Of a job that has been read: no line of its own summed up its parts. */
bool swf_is_part(const SwfRecord *record);

/* If not, it left the queue when its wait was over. */
bool swf_started(const SwfRecord *record);
