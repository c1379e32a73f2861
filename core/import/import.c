#include "core/import/import.h"

#include <string.h>

#include "core/import/folder.h"
#include "core/import/gaps.h"
#include "core/import/known_clusters.h"
#include "core/import/loader.h"
#include "core/import/pbs/log.h"
#include "core/import/sacct/columns.h"
#include "core/import/sacct/json.h"
#include "core/import/sacct/text.h"
#include "core/import/swf_jobs.h"
#include "core/store/sources.h"

enum { RECORDS_BETWEEN_PROGRESS = 4096 };

/* The first that recognises a file reads it. The last takes any. */
static const JobFormat *const FORMATS[] = {&SACCT_JSON_FORMAT, &SWF_FORMAT, &PBS_FORMAT, &SACCT_TEXT_FORMAT};

typedef struct {
    Reader reader; /* first, so that its callbacks can find the rest */
    const ImportOptions *options;
    ImportSummary *summary;
    const char *path; /* as messages name it */
    GPtrArray *days;  /* the files of a folder, or NULL */
    guint day;
    Loader *loader;
    Rows *known_clusters;
    GString *cluster; /* of the last record */
    GHashTable *seen_clusters, *noted;
    Gaps gaps;
    gint64 runs, marks, earliest, latest;
} Import;

static void reject(Import *import, const char *message)
{
    import->summary->rejected++;
    import->options->reject(import->options->data, message);
}

static void on_reject(Reader *reader, gint64 line, const char *cause)
{
    g_autofree char *message =
        g_strdup_printf("%s:%" G_GINT64_FORMAT ": %s", source_name(reader->source), line, cause);
    reject((Import *)reader, message);
}

static void on_note(Reader *reader, gint64 line, const char *text)
{
    Import *import = (Import *)reader;
    if (!g_hash_table_add(import->noted, (char *)text))
        return;
    g_autofree char *place =
        import->days ? g_strconcat(source_name(reader->source), ":", NULL) : g_strdup("line ");
    g_ptr_array_add(import->summary->notes,
                    line ? g_strdup_printf("%s (first at %s%" G_GINT64_FORMAT ")", text, place, line)
                         : g_strdup(text));
}

static void note_other_cluster(Import *import)
{
    const char *asked = import->options->cluster, *cluster = import->cluster->str;
    if (asked && g_ascii_strcasecmp(asked, cluster) != 0)
        on_note(&import->reader, 0,
                "--cluster is only for rows that name no cluster; the others keep theirs");
    if (known_clusters_only_default(import->known_clusters, cluster))
        on_note(&import->reader, 0,
                "earlier files named no cluster and went to \"" DEFAULT_CLUSTER "\"; a job that is in both "
                "now counts twice. Run quipu db forget --cluster " DEFAULT_CLUSTER
                ", and import them again with --cluster");
}

/* Slurm itself lowers the case of cluster names. */
static bool settle_cluster(Import *import, const Run *run, GError **error)
{
    const char *name = run->cluster;
    if (!name && run->is_step && import->cluster->len)
        return true;
    if (!name)
        name = known_clusters_choose(import->known_clusters, import->options->cluster, import->path, error);
    if (!name)
        return false;
    if (!run->cluster && !import->options->cluster && strcmp(name, DEFAULT_CLUSTER) != 0)
        on_note(&import->reader, 0,
                "rows that name no cluster went to the only one known; --cluster names another");
    if (g_ascii_strcasecmp(name, import->cluster->str) != 0) {
        g_string_ascii_down(g_string_assign(import->cluster, name));
        g_hash_table_add(import->seen_clusters, g_strdup(import->cluster->str));
        note_other_cluster(import);
    }
    return true;
}

static bool on_record(Reader *reader, const Run *record, GError **error)
{
    Import *import = (Import *)reader;
    const ImportOptions *options = import->options;
    gint64 records = import->runs + import->marks + import->summary->steps;
    if (options->progress && records % RECORDS_BETWEEN_PROGRESS == 0)
        options->progress(options->data,
                          import->days ? (double)import->day / import->days->len
                                       : source_progress(reader->source),
                          records);

    gaps_see(&import->gaps, record);
    if (record->is_mark) {
        import->marks++;
    } else if (record->is_step) {
        import->summary->steps++;
        if (record->job_number == UNKNOWN)
            return true;
    } else {
        import->runs++;
        import->earliest = MIN(import->earliest, record->submit);
        import->latest = MAX(import->latest, run_last_known(record));
    }
    if (!settle_cluster(import, record, error))
        return false;
    Run run = *record;
    run.cluster = import->cluster->str;
    return loader_add(import->loader, &run, error);
}

/* PBS leaves an empty file for a day on which nothing happened. */
static const JobFormat *format_of(Source *source)
{
    if (source_peek(source).length == 0 && pbs_names_a_day(source_name(source)))
        return &PBS_FORMAT;
    size_t format = 0;
    while (format + 1 < G_N_ELEMENTS(FORMATS) && !FORMATS[format]->recognises(source_peek(source)))
        format++;
    return FORMATS[format];
}

static bool read_file(Import *import, GError **error)
{
    const JobFormat *format = format_of(import->reader.source);
    import->gaps.origin = format->origin;
    return format->read(&import->reader, error);
}

/* A day that cannot be read, or only in part, is named like a bad row, and costs the others nothing. */
static bool read_day(Import *import, const char *path, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(Source) source = source_open(path, &fault);
    import->reader.source = source;
    if (source && format_of(source) != &PBS_FORMAT) {
        error_set(&fault, ERROR_INPUT,
                  "%s: it is not a PBS accounting log; give other files by name, as FOLDER/*", path);
    } else if (source && !read_file(import, &fault) && source_check(source, NULL)) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return false;
    }
    if (fault)
        reject(import, fault->message);
    return true;
}

static bool read_folder(Import *import, GError **error)
{
    for (; import->day < import->days->len; import->day++)
        if (!read_day(import, import->days->pdata[import->day], error))
            return false;
    return import->days->len > 0 || fail(error, ERROR_INPUT, "%s: this folder has no files", import->path);
}

static bool check_found(const Import *import, GError **error)
{
    if (import->runs + import->marks == 0 && import->summary->rejected > 0)
        return fail(error, ERROR_INPUT, "%s: none of its jobs could be read", import->path);
    /* A log has a file for every day, with jobs or without. */
    return import->runs + import->summary->steps > 0 || import->gaps.origin == ORIGIN_PBS ||
           fail(error, ERROR_INPUT,
                "%s: it has no jobs. Without --allusers and --starttime, sacct lists only your own jobs of "
                "today; export with:\n  %s",
                import->path, SACCT_COMMAND);
}

static void summarise(const Import *import, const LoadCounts *counts, Zone *site_zone)
{
    ImportSummary *summary = import->summary;
    summary->added = counts->added;
    summary->updated = counts->updated;
    summary->unchanged = counts->unchanged;
    summary->has_days = import->runs > 0;
    if (summary->has_days) {
        summary->first_day = zone_day(site_zone, import->earliest);
        summary->last_day = zone_day(site_zone, import->latest);
        gaps_describe(&import->gaps, summary->notes);
    }
    if (counts->stray_steps)
        g_ptr_array_add(summary->notes, g_strdup_printf("steps left out because their job is not stored: "
                                                        "%" G_GINT64_FORMAT,
                                                        counts->stray_steps));
}

static gint64 start_time_of(const ImportOptions *options, Zone *zone)
{
    const Timestamp *time = options->start_time;
    if (!time)
        return UNKNOWN;
    return time->absolute ? time->seconds : zone_instants(zone, time->seconds).first;
}

/* Adds the name of each cluster that it meets to `seen`. */
static bool load(Db *db, const char *site_timezone, const char *path, const ImportOptions *options,
                 ImportSummary *summary, GHashTable *seen, GError **error)
{
    if (!known_clusters_check_option(options->cluster, error))
        return false;
    g_autoptr(Zone) site_zone = zone_new(site_timezone, error);
    g_autoptr(Zone) zone =
        site_zone ? zone_new(options->timezone ? options->timezone : site_timezone, error) : NULL;
    bool is_folder = strcmp(path, "-") != 0 && g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autoptr(GPtrArray) days = zone && is_folder ? folder_list(path, error) : NULL;
    g_autoptr(Source) source = zone && !is_folder ? source_open(path, error) : NULL;
    g_autoptr(Loader) loader = source || days ? loader_begin(db, site_timezone, site_zone, error) : NULL;
    g_autoptr(Rows) clusters = loader ? known_clusters_load(db, error) : NULL;
    if (!clusters)
        return false;

    g_autoptr(GString) cluster = g_string_new(NULL);
    g_autoptr(GHashTable) noted = g_hash_table_new(g_str_hash, g_str_equal);
    Import import = {
        .reader = {source, zone, options->timezone != NULL, options->columns, options->delimiter,
                   options->date_order, start_time_of(options, zone), on_record, on_reject, on_note},
        .options = options,
        .summary = summary,
        .path = source ? source_name(source) : path,
        .days = days,
        .loader = loader,
        .known_clusters = clusters,
        .cluster = cluster,
        .seen_clusters = seen,
        .noted = noted,
        .earliest = G_MAXINT64,
    };
    LoadCounts counts;
    if (!(days ? read_folder(&import, error) : read_file(&import, error)) || !check_found(&import, error) ||
        !loader_commit(loader, &counts, error))
        return false;
    summarise(&import, &counts, site_zone);
    return true;
}

bool import_jobs(Db *db, const char *site_timezone, const char *path, const ImportOptions *options,
                 ImportSummary *summary, GError **error)
{
    summary->notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GError *failure = NULL;
    if (!load(db, site_timezone, path, options, summary, seen, &failure)) {
        /* A file that failed may have misnamed its cluster, and no later success would clear that name. */
        if (failure->code != ERROR_USAGE)
            source_record(db, SOURCE_IMPORT_JOBS, NULL, failure);
        g_propagate_error(error, failure);
        return false;
    }
    g_autofree const char **clusters = (const char **)g_hash_table_get_keys_as_array(seen, NULL);
    for (const char **cluster = clusters; *cluster; cluster++)
        source_record(db, SOURCE_IMPORT_JOBS, *cluster, NULL);
    return true;
}

void import_summary_clear(ImportSummary *summary)
{
    g_clear_pointer(&summary->notes, g_ptr_array_unref);
}
