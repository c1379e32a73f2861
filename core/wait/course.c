#include "core/wait/course.h"

#include "core/base/order.h"

/* On a busy trace, renewing all the trees each day took twice as long and gave the same scores. */
enum { TREES_PER_DAY = 16 };

/* A bound is judged when it expires: to judge at the start would hear of misses late. */
typedef struct {
    gint64 expiry;
    guint lesson;
    int band;
} Promise;

void course_begin(Course *course)
{
    course->lessons = g_array_new(FALSE, FALSE, sizeof(Lesson));
    course->promises = g_sequence_new(g_free);
}

void course_clear(Course *course)
{
    g_array_unref(course->lessons);
    g_sequence_free(course->promises);
}

static Lesson *lesson_at(const Course *course, guint index)
{
    return &g_array_index(course->lessons, Lesson, index);
}

void course_take(Course *course, guint job, const Place *place, const Sight *sight)
{
    Lesson lesson = {sight->features,
                     place->state->now,
                     place->age,
                     job,
                     place->tracks[BY_SHAPE]->pending.jobs.length,
                     sight->reckoning.situation};
    g_array_append_val(course->lessons, lesson);
}

/* Replaces the oldest `count` trees. */
static void refit(Course *course, guint count, gint64 now)
{
    guint all = course->lessons->len, used = MIN(all, MOST_LESSONS);
    if (!used)
        return;
    Schooling schooling = {lesson_at(course, all - used), used,           course->outcomes, now,
                           key_mix(course->seed, all),    course->threads};
    course->fitted_at = now;
    course->fitted_lessons = all;
    forest_renew(course->forest, &schooling, count);
}

static int compare_promises(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    const Promise *first = a, *second = b;
    if (first->expiry != second->expiry)
        return first->expiry < second->expiry ? -1 : 1;
    return COMPARE(first->lesson, second->lesson);
}

static void judge_promises(Course *course, gint64 now)
{
    while (!g_sequence_is_empty(course->promises)) {
        GSequenceIter *first = g_sequence_get_begin_iter(course->promises);
        const Promise *promise = g_sequence_get(first);
        if (promise->expiry >= now)
            return;
        const Outcome *outcome = &course->outcomes[lesson_at(course, promise->lesson)->job];
        if (!outcome->cancelled || outcome->cancelled > promise->expiry)
            calibration_learn(&course->forest->calibration, promise->band,
                              !outcome->start || outcome->start > promise->expiry);
        g_sequence_remove(first);
    }
}

void course_catch_up(Course *course, gint64 now)
{
    judge_promises(course, now);
    /* At most daily, as a site's model is. */
    guint earned = (course->lessons->len - course->fitted_lessons) / course->lessons_per_tree;
    if (earned && now - course->fitted_at >= DAY_S)
        refit(course, forest_is_grown(course->forest) ? MIN(earned, TREES_PER_DAY) : FOREST_TREES, now);
}

void course_promise(Course *course, const WaitEstimate *estimate, int band)
{
    Promise *made = g_new(Promise, 1);
    guint lesson = course->lessons->len - 1;
    *made =
        (Promise){lesson_at(course, lesson)->time + wait_quantile(estimate, WAIT_BOUND_CHANCE), lesson, band};
    g_sequence_insert_sorted(course->promises, made, compare_promises, NULL);
}

void course_finish(Course *course, gint64 now)
{
    judge_promises(course, now);
    refit(course, FOREST_TREES, now);
}
