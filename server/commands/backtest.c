/* quipu backtest. With a trace it opens no database. */
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/wait/score.h"
#include "core/wait/trace.h"
#include "server/commands/commands.h"
#include "server/output.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

/* A refit has fewer trees than this to share out. */
enum { MOST_THREADS = 256 };

static bool read_options(const Invocation *invocation, WaitOptions *options, int *as_json, GError **error)
{
    static const char *const FORMATS[] = {"table", "json", NULL};
    const char *format = invocation_option(invocation, "format");
    int seed = WAIT_DEFAULT_SEED;
    if (!invocation_number(invocation, "seed", 0, G_MAXINT, &seed, error))
        return false;
    options->seed = (guint32)seed;
    return invocation_number(invocation, "threads", 1, MOST_THREADS, &options->threads, error) &&
           (!format || text_choose("--format", format, FORMATS, as_json, error));
}

static bool cannot_write(const char *path, GError **error)
{
    return fail(error, ERROR_FAILED, "cannot write the predictions to %s: %s", path, g_strerror(errno));
}

/* It closes `file`. */
static bool write_predictions(FILE *file, const WaitTrace *trace, const WaitPrediction *predictions)
{
    bool written = fputs("job_id,median_s,p90_s\n", file) >= 0;
    for (guint i = 0; written && i < trace->numbers->len; i++)
        written = fprintf(file, "%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT "\n",
                          g_array_index(trace->numbers, gint64, i), predictions[i].median_s,
                          predictions[i].p90_s) >= 0;
    return fclose(file) == 0 && written;
}

static void append_table(GString *out, const WaitScore *score)
{
    g_string_append_printf(out, "scored jobs: %u\n%-18s%13s%13s%13s\n", score->jobs, "metric", "predictions",
                           "baseline", "ratio");
    for (WaitMetric metric = 0; metric < WAIT_METRICS; metric++) {
        g_string_append_printf(out, "%-18s", wait_metric_name(metric));
        const double values[] = {score->predictions[metric], score->baseline[metric], score->ratio[metric]};
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            char text[G_ASCII_DTOSTR_BUF_SIZE];
            g_ascii_formatd(text, sizeof text, "%.4f", values[i]);
            g_string_append_printf(out, "%13s", isnan(values[i]) ? "-" : text);
        }
        g_string_append_c(out, '\n');
    }
}

static json_t *metrics_to_json(const double *values, WaitMetric count)
{
    json_t *object = json_object();
    for (WaitMetric metric = 0; metric < count; metric++)
        json_object_set_new(object, wait_metric_name(metric),
                            isnan(values[metric]) ? json_null() : json_real(values[metric]));
    return object;
}

static void append_json(GString *out, const WaitScore *score)
{
    g_autoptr(json_t) object = json_pack("{sI so so so}", "scored_jobs", (json_int_t)score->jobs,
                                         "predictions", metrics_to_json(score->predictions, WAIT_METRICS),
                                         "baseline", metrics_to_json(score->baseline, WAIT_METRICS), "ratio",
                                         metrics_to_json(score->ratio, WAIT_LOSSES));
    json_append(out, object);
    g_string_append_c(out, '\n');
}

static bool run(Invocation *invocation, GError **error)
{
    WaitOptions options = {0};
    int as_json = false;
    g_auto(WaitTrace) trace = {0};
    if (!read_options(invocation, &options, &as_json, error) ||
        !wait_trace_read(&trace, invocation->operands[0], error))
        return false;
    if (trace.left_out)
        output_message("Left out for having no submit time or no wait: %u record%s", trace.left_out,
                       trace.left_out == 1 ? "" : "s");

    /* Opened first, so that a wrong path is known before the long part. */
    const char *path = invocation_option(invocation, "predictions");
    FILE *file = path ? fopen(path, "we") : NULL;
    if (path && !file)
        return cannot_write(path, error);
    g_autofree WaitPrediction *predictions = wait_predict_all(&trace.history, options);
    if (file && !write_predictions(file, &trace, predictions))
        return cannot_write(path, error);

    WaitScore score = wait_score(&trace.history, predictions);
    g_autoptr(GString) out = g_string_new(NULL);
    (as_json ? append_json : append_table)(out, &score);
    return output_result(out, error);
}

static const Parameter *const OPTIONS[] = {
    &(const Parameter){"predictions", "FILE", .description = "Write each job's median and 0.9 bound, as CSV"},
    &(const Parameter){"seed", "N", .description = "Of the random choices in training (default: 1)"},
    &(const Parameter){"threads", "N", .description = "How many threads train (default: one for each core)"},
    &(const Parameter){"format", "FORMAT", .description = "table or json (default: table)"},
    NULL,
};

const Command BACKTEST_COMMAND = {
    .name = "backtest",
    .operand = "TRACE",
    .summary = "Score the estimates of queue waits on a recorded trace",
    .details =
        "Estimates each job's wait from what was known when it was submitted, and prints the errors beside "
        "those of the queue's last 500 waits. TRACE is in the Standard Workload Format, gzipped or not. It "
        "needs no database, and the same seed gives the same result on any number of threads.",
    .examples = "quipu backtest KTH-SP2.swf.gz\n"
                "quipu backtest trace.swf --predictions predictions.csv --seed 7",
    .options = OPTIONS,
    .ignores_settings = true,
    .run = run,
};
