#include "core/base/order.h"
#include "core/import/storage/settle.h"

static int compare_numbers(gint64 a, gint64 b)
{
    return COMPARE(a, b);
}

static int compare_names(const char *a, const char *b)
{
    return a == b ? 0 : g_strcmp0(a, b);
}

/* Each of these orders refines the one before. */

static int by_user(const Reading *a, const Reading *b)
{
    int order = compare_names(a->owner.filesystem, b->owner.filesystem);
    order = order ? order : compare_names(a->owner.user, b->owner.user);
    order = order ? order : compare_numbers(a->measure, b->measure);
    return order ? order : compare_numbers(a->moment.day, b->moment.day);
}

static int by_owner(const Reading *a, const Reading *b)
{
    int order = by_user(a, b);
    order = order ? order : compare_numbers(a->owner.kind, b->owner.kind);
    return order ? order : compare_names(a->owner.holder, b->owner.holder);
}

static int by_share(const Reading *a, const Reading *b)
{
    int order = by_owner(a, b);
    return order ? order : compare_names(a->owner.share, b->owner.share);
}

static int by_time(const void *first, const void *second)
{
    const Reading *a = first, *b = second;
    int order = by_share(a, b);
    order = order ? order : compare_numbers(a->moment.instant, b->moment.instant);
    return order ? order : compare_numbers(a->line, b->line);
}

/* Leaves one reading of each run that `order` finds equal, into which `fold` has taken the others. */
static void fold_runs(Report *report, int (*order)(const Reading *, const Reading *),
                      void (*fold)(Report *, Reading *, const Reading *))
{
    guint kept = 0;
    for (guint i = 0; i < report->readings->len; i++) {
        const Reading *next = report_reading(report, i);
        if (kept && order(report_reading(report, kept - 1), next) == 0)
            fold(report, report_reading(report, kept - 1), next);
        else
            *report_reading(report, kept++) = *next;
    }
    g_array_set_size(report->readings, kept);
}

static void keep_later(Report *report, Reading *kept, const Reading *later)
{
    Amount earlier = kept->amount;
    if (kept->moment.instant == later->moment.instant && earlier.used != later->amount.used &&
        MIN(earlier.used, later->amount.used) != NOT_GIVEN)
        report_reject(report, kept->line,
                      "line %" G_GINT64_FORMAT " has other figures for the same owner, file system and day, "
                      "and takes its place; if both count, add them up",
                      later->line);
    *kept = *later;
    if (kept->amount.used == NOT_GIVEN && earlier.used != NOT_GIVEN) {
        kept->amount.used = earlier.used;
        kept->amount.incomplete = earlier.incomplete;
    }
}

static gint64 sum_if_both(gint64 a, gint64 b)
{
    return MIN(a, b) == NOT_GIVEN ? NOT_GIVEN : a + MIN(b, G_MAXINT64 - a);
}

static void add_share(G_GNUC_UNUSED Report *report, Reading *kept, const Reading *share)
{
    Amount *sum = &kept->amount;
    const Amount *more = &share->amount;
    bool is_partial = MIN(sum->used, more->used) == NOT_GIVEN;
    sum->used = is_partial ? MAX(sum->used, more->used) : sum_if_both(sum->used, more->used);
    sum->incomplete |= more->incomplete || (is_partial && sum->used != NOT_GIVEN);
    sum->soft = sum_if_both(sum->soft, more->soft);
    sum->hard = sum_if_both(sum->hard, more->hard);
    if (sum->grace_until == NOT_GIVEN ||
        (more->grace_until != NOT_GIVEN && more->grace_until < sum->grace_until))
        sum->grace_until = more->grace_until;
}

/* A user's total sorts before their parts, which it includes. */
static int total_before_part(const Reading *a, const Reading *b)
{
    return !a->owner.user || by_user(a, b) || a->owner.kind == b->owner.kind;
}

static void drop_part(Report *report, Reading *total, const Reading *part)
{
    if (part->owner.kind == HOLDER_FILESET)
        report_warn(report,
                    "users such as %s have both a total and a part of a fileset; only the totals count",
                    part->owner.user);
    else
        report_reject(report, part->line,
                      "line %" G_GINT64_FORMAT " gives all that %s has that day, so this part would count "
                      "twice; name a group in both rows",
                      total->line, part->owner.user);
}

void settle_repeats(Report *report)
{
    g_array_sort(report->readings, by_time);
    fold_runs(report, by_share, keep_later);
    fold_runs(report, by_owner, add_share);
    fold_runs(report, total_before_part, drop_part);
}
