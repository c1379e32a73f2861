#include "core/advice/family.h"

#include <string.h>

#include "core/base/order.h"

/* Enough to show the spread of a program's needs, and few enough that a change of habit soon shows. */
enum { LATE_SUBMISSIONS = 30 };

void family_append_pattern(GString *out, const char *name)
{
    for (const char *at = name; *at; at++)
        if (!g_ascii_isdigit(*at))
            g_string_append_c(out, *at);
        else if (!g_ascii_isdigit(at[1]))
            g_string_append_c(out, '*');
}

int sample_compare(const void *left, const void *right)
{
    const Sample *a = left, *b = right;
    if (a->submit != b->submit)
        return COMPARE(b->submit, a->submit);
    return a->number != b->number ? COMPARE(b->number, a->number) : COMPARE(b->task, a->task);
}

Runs family_runs(const Families *families, const Family *family, GArray *buffer)
{
    Sample *runs = (Sample *)(void *)g_array_set_size(buffer, family->count)->data;
    /* The rows came by submit, and mostly in the rest of the order too. */
    bool is_sorted = true;
    for (guint i = 0, place = family->first; i < family->count; place = runs[i++].next) {
        runs[i] = g_array_index(families->samples, Sample, place);
        is_sorted &= i == 0 || sample_compare(&runs[i - 1], &runs[i]) <= 0;
    }
    if (!is_sorted)
        g_array_sort(buffer, sample_compare);
    return (Runs){runs, family->count};
}

Runs runs_of_late(Runs runs)
{
    guint count = 0;
    for (int submissions = 0; count < runs.count; count++)
        if ((count == 0 || runs.runs[count].number != runs.runs[count - 1].number) &&
            ++submissions > LATE_SUBMISSIONS)
            break;
    return (Runs){runs.runs, count};
}

bool sample_is_shell(const Sample *run)
{
    static const char *const NAMES[] = {"interactive", "bash", "sh", "zsh", "tcsh", NULL};
    return g_strv_contains(NAMES, run->name);
}

bool sample_is_interactive(const Sample *run)
{
    return sample_is_shell(run) || strstr(run->name, "sys/dashboard") ||
           g_str_has_prefix(run->name, "ood-") || run->purpose == PURPOSE_INTERACTIVE;
}

bool family_expects(const Family *family, const json_t *job)
{
    const Sample *latest = family->latest;
    g_autoptr(GString) other = g_string_new(NULL);
    family_append_pattern(other, member(job, "name") ? member_text(job, "name") : "");
    return strcmp(family->pattern, other->str) == 0 &&
           member_is(job, "partition", latest->partition ? latest->partition : "") &&
           member_int(job, "requested_cpus", member_int(job, "cpus", 0)) == latest->asked_cpus &&
           member_int(job, "gpus", -1) == latest->gpus &&
           member_int(job, "time_limit_s", 0) == latest->limit_s &&
           member_int(job, "requested_memory_mib", member_int(job, "memory_mib", 0)) ==
               latest->asked_memory_mib;
}

double sample_cost(const Sample *run)
{
    return (double)(run->cpus + CPUS_FOR_A_GPU * MAX(run->gpus, 0)) * (double)run->elapsed_s / HOUR_S;
}
