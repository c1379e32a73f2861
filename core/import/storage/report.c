#include "core/import/storage/report.h"

#include <string.h>

#include "core/base/text.h"
#include "core/store/labels.h"

Report *report_open(const char *path, const Hints *hints, const StorageOptions *options, GError **error)
{
    Source *source = source_open(path, error);
    if (!source)
        return NULL;
    Report *report = g_new(Report, 1);
    *report = (Report){.source = source,
                       .hints = hints,
                       .options = options,
                       .readings = g_array_new(FALSE, FALSE, sizeof(Reading)),
                       .names = g_string_chunk_new(4096),
                       .rejects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .warnings = g_hash_table_new(g_str_hash, g_str_equal)};
    return report;
}

void report_free(Report *report)
{
    source_close(report->source);
    g_array_unref(report->readings);
    g_string_chunk_free(report->names);
    g_hash_table_unref(report->rejects);
    g_hash_table_unref(report->warnings);
    g_free(report);
}

const char *report_name(Report *report, const char *name)
{
    return name && *name ? g_string_chunk_insert_const(report->names, text_clean(name, report->names)) : NULL;
}

static bool is_too_long(const char *name)
{
    return name && strlen(name) > LABEL_MAX_SIZE;
}

/* Every tool writes 0 for no limit, and some the largest number they have. */
static gint64 limit_or_none(gint64 limit)
{
    return limit == 0 || limit == G_MAXINT64 ? NOT_GIVEN : limit;
}

static Amount tidy(Amount amount)
{
    amount.soft = limit_or_none(amount.soft);
    amount.hard = limit_or_none(amount.hard);
    if (amount.incomplete && amount.used == 0)
        amount.used = NOT_GIVEN;
    /* The tools' own marks are unreliable: Lustre's for files follows the blocks. */
    if (amount.soft == NOT_GIVEN || (amount.used < amount.soft && !amount.incomplete))
        amount.grace_until = NOT_GIVEN;
    return amount;
}

void report_add(Report *report, const Entry *entry)
{
    const Owner *given = &entry->owner;
    Owner owner = {report_name(report, given->filesystem), report_name(report, given->user),
                   report_name(report, given->holder), given->kind, report_name(report, given->share)};
    if (is_too_long(owner.filesystem) || is_too_long(owner.user) || is_too_long(owner.holder)) {
        report_reject(report, entry->line, "a name passes the limit of %d bytes", LABEL_MAX_SIZE);
        return;
    }
    if ((given->user && !owner.user) || (owner.kind != HOLDER_NONE && !owner.holder)) {
        report_reject(report, entry->line, "its owner has no name");
        return;
    }
    if (MAX(entry->amounts[MEASURE_BYTES].used, entry->amounts[MEASURE_FILES].used) == G_MAXINT64) {
        report_reject(report, entry->line, "its usage is 2^63 or more, which no file system holds");
        return;
    }
    for (Measure measure = 0; measure < MEASURES; measure++) {
        Reading reading = {owner, entry->moment, measure, tidy(entry->amounts[measure]), entry->line};
        const Amount *amount = &reading.amount;
        if (amount->incomplete || MAX(amount->used, MAX(amount->soft, amount->hard)) != NOT_GIVEN)
            g_array_append_val(report->readings, reading);
    }
}

void report_reject(Report *report, gint64 line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *message = g_strdup_printf("%s:%" G_GINT64_FORMAT ": %s", source_name(report->source), line, cause);
    /* A row's bytes and its files may fall for the same cause. */
    if (g_hash_table_add(report->rejects, message) && report->options->reject)
        report->options->reject(report->options->data, message);
}

bool report_blame(Report *report, gint64 line, GError *cause, GError **error)
{
    g_autoptr(GError) owned = cause;
    if (owned->code == ERROR_USAGE)
        return report_fail(report, error, "%s", owned->message);
    report_reject(report, line, "%s", owned->message);
    return true;
}

void report_warn(Report *report, const char *format, ...)
{
    if (!report->options->warn || !g_hash_table_add(report->warnings, (char *)format))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_strconcat(source_name(report->source), ": ", text, NULL);
    report->options->warn(report->options->data, message);
}

bool report_fail(const Report *report, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, ERROR_INPUT, "%s: %s", source_name(report->source), text);
}
