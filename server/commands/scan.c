/* quipu scan. It opens no database, so it runs on any machine that mounts the file system. */
#include "core/scan/scan.h"

#include "core/base/number.h"
#include "core/base/zone.h"
#include "core/scan/rows.h"
#include "server/commands/commands.h"
#include "server/output.h"

/* On a network file system a thread mostly waits for the server, so the default does not go by the cores. */
enum { DEFAULT_THREADS = 16, MOST_THREADS = 1024 };

#define REDRAW_INTERVAL_US (G_USEC_PER_SEC / 4)
#define LOG_INTERVAL_US (10 * (gint64)G_USEC_PER_SEC)

static void show_unreadable(const char *path, int cause)
{
    output_progress_clear();
    output_message("quipu: cannot read %s: %s", path, g_strerror(cause));
}

static char *describe(Footprint footprint)
{
    return g_strdup_printf("%" G_GINT64_FORMAT " file%s, %s", footprint.files,
                           footprint.files == 1 ? "" : "s", number_format_size((double)footprint.bytes).text);
}

static void redraw_progress(Footprint so_far)
{
    g_autofree char *text = describe(so_far);
    output_progress_line("%s so far", text);
}

static void log_progress(Footprint so_far)
{
    g_autofree char *text = describe(so_far);
    output_message("%s so far", text);
}

static void show_summary(const Scan *scan)
{
    g_autofree char *text = describe(scan->tally->total);
    output_message("%s in all, with %d thread%s", text, scan->threads, scan->threads == 1 ? "" : "s");
    if (scan->other_devices)
        output_message("Left out for being on another file system: %" G_GINT64_FORMAT " path%s",
                       scan->other_devices, scan->other_devices == 1 ? "" : "s");
}

static void show_shortfall(gint64 unreadable)
{
    if (unreadable > SCAN_NAMED_FAILURES)
        output_message("quipu: and %" G_GINT64_FORMAT " more", unreadable - SCAN_NAMED_FAILURES);
    output_message("quipu: the figures are too low, as %" G_GINT64_FORMAT
                   " path%s could not be read; scan as "
                   "root, on a machine where root may read everything",
                   unreadable, unreadable == 1 ? "" : "s");
}

static bool check_filesystem(const char *name, GError **error)
{
    if (!name)
        return fail(error, ERROR_USAGE, "--filesystem is missing; give the name to show, such as home");
    return scan_can_write_name(name) ||
           fail(error, ERROR_USAGE,
                "--filesystem cannot be \"%s\"; use a name in UTF-8, with no control character and no space "
                "at either end",
                name);
}

static bool run(Invocation *invocation, GError **error)
{
    const char *filesystem = invocation_option(invocation, "filesystem");
    bool logs = invocation_option(invocation, "progress");
    ScanOptions options = {.threads = DEFAULT_THREADS,
                           .unreadable = show_unreadable,
                           .progress = logs ? log_progress : redraw_progress,
                           .progress_interval_us = logs ? LOG_INTERVAL_US : REDRAW_INTERVAL_US};
    if (!check_filesystem(filesystem, error) ||
        !invocation_number(invocation, "threads", 1, MOST_THREADS, &options.threads, error))
        return false;
    g_autoptr(Zone) zone = zone_new(invocation->settings->timezone, error);
    if (!zone)
        return false;
    /* Taken first, so that a nightly scan has one date each night however long it runs. */
    Day today = zone_today(zone);

    g_auto(Scan) scan = {0};
    if (!scan_tree(invocation->operands[0], &options, &scan, error))
        return false;
    output_progress_clear();
    if (logs || output_can_redraw())
        show_summary(&scan);
    if (scan.unreadable) {
        show_shortfall(scan.unreadable);
        invocation->status = STATUS_REJECTS;
    }
    g_autoptr(GString) csv = scan_to_csv(&scan, today, filesystem);
    return output_result(csv, error);
}

static const Parameter *const OPTIONS[] = {
    &(const Parameter){"filesystem", "NAME", .description = "What to call the file system (required)"},
    &(const Parameter){"threads", "N", .description = "How many threads read at once (default: 16)"},
    &(const Parameter){"progress",
                       .description = "Write a line of progress every ten seconds, as suits a log"},
    NULL,
};

const Command SCAN_COMMAND = {
    .name = "scan",
    .operand = "DIR",
    .summary = "Add up who stores what, where there are no quotas",
    .details = "Prints the allocated bytes and the inodes under DIR for each owner, for each Unix group and "
               "in all, as CSV for quipu import storage. It counts as du -x does, and needs no database. If "
               "some paths cannot be read it names them, prints the rest and exits with 3.",
    .examples = "quipu scan /home --filesystem home | quipu import storage -\n"
                "quipu scan /scratch --filesystem scratch --threads 64 --progress > scratch.csv",
    .options = OPTIONS,
    .run = run,
};
