#include "core/demo/workload.h"

#include "core/base/order.h"
#include "core/demo/chance.h"
#include "core/demo/demo.h"

enum { SEED = 1572, FIRST_JOB_ID = 100001, MAX_TASKS = 1000, CAMPAIGN_CYCLE_DAYS = 70, CAMPAIGN_DAYS = 6 };

static const int hour_weights[24] = {1, 1, 0,  0,  0,  0, 1, 2, 6, 10, 12, 11,
                                     7, 8, 11, 12, 11, 9, 6, 3, 3, 3,  2,  1};
static const double month_load[12] = {0.8, 1, 1.1, 1, 1.1, 1.1, 0.9, 0.6, 1, 1.15, 1.15, 0.9};

typedef struct {
    GRand *rand;
    GPtrArray *jobs;
    gint64 now;
} Workload;

typedef struct {
    gint64 midnight;
    int days_ago;
    double load;
} Day;

static void job_free(gpointer data)
{
    DemoJob *job = data;
    g_array_unref(job->runs);
    g_free(job->fates);
    g_free(job->own_habit);
    g_free(job);
}

static DemoFate invent_fate(GRand *rand, const DemoJob *job, double typical_seconds)
{
    const DemoHabit *habit = job->habit;
    double seconds = demo_around(rand, typical_seconds, 0.35);
    double efficiency = demo_around(rand, habit->efficiency, 0.1);
    double mib = demo_around(rand, habit->used_mib, 0.3);
    double failure_rate = job->person->failure_rate * (habit->application->queue == DEMO_DEBUG ? 4 : 1);
    DemoState state = DEMO_COMPLETED;

    if (mib >= habit->mib || demo_chance(rand, job->person->failure_rate / 8)) {
        state = DEMO_OUT_OF_MEMORY;
        mib = habit->mib;
        seconds *= g_rand_double_range(rand, 0.05, 0.6);
    } else if (demo_chance(rand, failure_rate)) {
        /* Most failures are a typing mistake, which shows at once. */
        state = DEMO_FAILED;
        seconds = demo_chance(rand, 0.7) ? demo_around(rand, 8, 1.5) : seconds * g_rand_double(rand);
    } else if (demo_chance(rand, habit->application->queue == DEMO_GUI ? 0.4 : 0.025)) {
        state = DEMO_CANCELLED;
        seconds *= g_rand_double(rand);
    }
    if (seconds >= habit->time_limit) {
        /* Slurm looks for expired jobs twice a minute. */
        state = DEMO_TIMEOUT;
        seconds = habit->time_limit + g_rand_int_range(rand, 0, 30);
    }
    return (DemoFate){state, 1 + (int)seconds, MIN(efficiency, 0.995), (int)(mib * 1024)};
}

/* Some people used the retired partition, until it was closed to let its last jobs finish. */
static const DemoPartition *choose_partition(const DemoJob *job, gint64 now)
{
    const DemoHabit *habit = job->habit;
    gboolean was_open = job->submit < now - DEMO_PARTITION_RETIRED_AGO - (gint64)15 * DEMO_DAY;
    gboolean suits = habit->partition == &demo_partitions[DEMO_CPU][DEMO_SHORT] &&
                     habit->time_limit <= demo_retired_partition.time_limit;
    return was_open && suits && job->person->number % 4 == 0 ? &demo_retired_partition : habit->partition;
}

static DemoJob *add_job(Workload *workload, const DemoPerson *person, const DemoHabit *habit, gint64 submit,
                        int tasks)
{
    DemoJob *job = g_new0(DemoJob, 1);
    job->person = person;
    job->habit = habit;
    job->submit = submit;
    job->partition = choose_partition(job, workload->now);
    job->tasks = tasks;
    job->runs = g_array_new(FALSE, FALSE, sizeof(DemoRun));
    job->fates = g_new(DemoFate, tasks);

    /* The tasks of an array share their input, so they resemble each other more than other jobs. */
    double seconds = demo_around(workload->rand, job->habit->seconds, 0.8);
    for (int task = 0; task < tasks; task++)
        job->fates[task] = invent_fate(workload->rand, job, seconds);
    g_ptr_array_add(workload->jobs, job);
    return job;
}

static void add_mishaps(GRand *rand, DemoJob *job)
{
    DemoQueue queue = job->habit->application->queue;
    if (queue == DEMO_DEBUG || queue == DEMO_GUI) {
        job->patience = (int)demo_around(rand, DEMO_HOUR, 1);
        return;
    }
    job->patience = (int)(demo_chance(rand, 0.08) ? demo_around(rand, 20 * DEMO_MINUTE, 2)
                                                  : demo_around(rand, 5 * DEMO_DAY, 0.4));
    if (job->tasks == 1 && demo_chance(rand, 0.008))
        job->requeued_after = g_rand_int_range(rand, 0, job->fates[0].seconds);
}

static DemoJob *add_usual_job(Workload *workload, const DemoPerson *person, int habit, gint64 submit)
{
    GRand *rand = workload->rand;
    int tasks = person->habits[habit].application->tasks;
    if (tasks > 1) {
        tasks = (int)demo_around(rand, tasks, 1);
        tasks = CLAMP(tasks, 4, MAX_TASKS);
    }
    DemoJob *job = add_job(workload, person, &person->habits[habit], submit, tasks);
    if (tasks > 20 && demo_chance(rand, 0.3))
        job->throttle = 5 * g_rand_int_range(rand, 1, 5);
    add_mishaps(rand, job);
    return job;
}

static void chain(DemoJob *first, DemoJob *second)
{
    first->next = second;
    second->dependent = TRUE;
}

static int choose_habit(GRand *rand, const DemoPerson *person, int count)
{
    int weights[DEMO_HABIT_COUNT] = {0};
    for (int i = 0; i < count; i++)
        weights[i] = person->habits[i].application->frequency;
    return demo_weighted(rand, weights, count);
}

/* One go at the keyboard: a job, a pipeline of two, or a shell loop over inputs. */
static void add_sitting(Workload *workload, const DemoPerson *person, int habit, const Day *day)
{
    enum { LONGEST_LOOP = 8 };
    GRand *rand = workload->rand;
    gint64 submit = day->midnight + (gint64)demo_weighted(rand, hour_weights, 24) * DEMO_HOUR;
    submit += g_rand_int_range(rand, 0, DEMO_HOUR);
    if (submit + LONGEST_LOOP >= workload->now)
        return;

    DemoJob *job = add_usual_job(workload, person, habit, submit);
    if (job->habit->application->queue != DEMO_SHORT)
        return;
    if (demo_chance(rand, 0.1)) {
        int next_habit = choose_habit(rand, person, DEMO_GROUP_APPLICATIONS);
        chain(job, add_usual_job(workload, person, next_habit, submit + 1));
    } else if (job->tasks == 1 && demo_chance(rand, 0.08)) {
        for (int i = g_rand_int_range(rand, 2, LONGEST_LOOP); i > 0; i--)
            add_usual_job(workload, person, habit, submit + i);
    }
}

static void add_day(Workload *workload, const DemoPerson *person, const Day *day)
{
    if (day->days_ago > person->joined_days_ago || day->days_ago < person->left_days_ago)
        return;

    /* People work in campaigns, each at a time of their own. */
    gboolean campaign = (day->days_ago + 17 * person->uid) % CAMPAIGN_CYCLE_DAYS < CAMPAIGN_DAYS;
    int sittings = demo_count(workload->rand, person->jobs_a_day * day->load * (campaign ? 4 : 0.7));
    for (int i = 0; i < sittings; i++)
        add_sitting(workload, person, choose_habit(workload->rand, person, DEMO_HABIT_COUNT), day);

    /* Left to chance alone, a featured person could have a month without one kind of work. */
    int turn = day->days_ago % (2 * DEMO_HABIT_COUNT);
    if (person->featured && turn % 2 == 0)
        add_sitting(workload, person, turn / 2, day);
}

/* Whatever the hour of the visit: an array that is under way, a job that waits for it, and an open session.
 */
static void add_work_in_progress(Workload *workload, const DemoPerson *person)
{
    gint64 submit = workload->now - DEMO_ARRAYS_SUBMITTED_AGO;
    DemoJob *array = add_job(workload, person, &person->habits[0], submit, 96);
    array->jumps_queue = TRUE;
    array->throttle = 4;
    for (int task = 0; task < array->tasks; task++)
        if (array->fates[task].state == DEMO_COMPLETED)
            array->fates[task].seconds = g_rand_int_range(workload->rand, 9 * DEMO_MINUTE, 16 * DEMO_MINUTE);
    chain(array, add_job(workload, person, &person->habits[1], submit + 1, 1));

    DemoJob *session = add_job(workload, person, &person->habits[DEMO_SESSION_HABIT], submit + 2, 1);
    session->fates[0].seconds = session->habit->time_limit;
}

/* Its tasks last longer than they have had so far. */
static DemoJob *add_staged(Workload *workload, const DemoPerson *person, const DemoApplication *application,
                           int gpus, int time_limit, int ago)
{
    DemoHabit *habit = g_new(DemoHabit, 1);
    *habit = (DemoHabit){
        .application = application,
        .partition = &demo_partitions[application->hardware][application->queue],
        .cpus = application->cpus,
        .gpus = gpus,
        .mib = application->cpus * 4 * DEMO_DEFAULT_MIB_PER_CPU,
        .time_limit = time_limit,
    };
    g_strlcpy(habit->name, application->name, sizeof habit->name);
    DemoJob *job = add_job(workload, person, habit, workload->now - ago, application->tasks);
    job->own_habit = habit;
    for (int task = 0; task < job->tasks; task++)
        job->fates[task] = (DemoFate){.state = DEMO_COMPLETED, .seconds = time_limit};
    return job;
}

/*
 * A job for each of the commonest reasons to wait. The array fills the new node as soon as that is there,
 * which takes all the GPUs that one user may have, and keeps the next job off the only node that suits it.
 */
static void add_waiting_work(Workload *workload, const DemoPerson *person)
{
    static const DemoApplication classify = {"classify3d", DEMO_GPU_WHOLE, DEMO_SHORT, 8, .tasks = 10};
    static const DemoApplication polish = {"polish_4gpu", DEMO_GPU_WHOLE, DEMO_LONG, 16, .tasks = 1};
    static const DemoApplication too_wide = {"motion_correct", DEMO_CPU, DEMO_SHORT, 96, .tasks = 1};
    static const DemoApplication too_long = {"tilt_series", DEMO_CPU, DEMO_LONG, 16, .tasks = 1};
    const DemoNode *newest = &demo_nodes[DEMO_NODE_COUNT - 1];

    DemoJob *capped = add_staged(workload, person, &classify, 1, 30 * DEMO_HOUR, newest->added_ago);
    capped->jumps_queue = TRUE;
    capped->favourite = newest;
    DemoJob *next = add_staged(workload, person, &polish, 4, 3 * DEMO_DAY, 3 * DEMO_HOUR);
    next->favourite = newest;
    next->insists = TRUE;
    add_staged(workload, person, &too_wide, 0, 6 * DEMO_HOUR, 26 * DEMO_HOUR);
    add_staged(workload, person, &too_long, 0, 15 * DEMO_DAY, 95 * DEMO_MINUTE);
}

static Day day_before(GDateTime *today, int days_ago)
{
    g_autoptr(GDateTime) midnight = g_date_time_add_days(today, -days_ago);
    double weekday = g_date_time_get_day_of_week(midnight) >= G_DATE_SATURDAY ? 0.3 : 1;
    double experience = 1 - 0.1 * MIN(days_ago, DEMO_SITE_AGE_DAYS) / DEMO_SITE_AGE_DAYS;
    return (Day){g_date_time_to_unix(midnight), days_ago,
                 weekday * experience * month_load[g_date_time_get_month(midnight) - 1]};
}

static GDateTime *site_midnight(gint64 now)
{
    /* Its replacement, g_time_zone_new_identifier(), needs GLib 2.68. */
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    g_autoptr(GTimeZone) zone = g_time_zone_new(DEMO_TIMEZONE);
    G_GNUC_END_IGNORE_DEPRECATIONS
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(now);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
    return g_date_time_new(zone, g_date_time_get_year(local), g_date_time_get_month(local),
                           g_date_time_get_day_of_month(local), 0, 0, 0);
}

static gint by_submit(gconstpointer left, gconstpointer right)
{
    const DemoJob *a = *(DemoJob *const *)left;
    const DemoJob *b = *(DemoJob *const *)right;
    return COMPARE(a->submit, b->submit);
}

static void number_jobs(GPtrArray *jobs)
{
    g_ptr_array_sort(jobs, by_submit);
    int id = FIRST_JOB_ID;
    for (guint i = 0; i < jobs->len; i++) {
        DemoJob *job = g_ptr_array_index(jobs, i);
        job->id = id;
        id += job->tasks;
    }
}

GPtrArray *demo_workload_invent(const GPtrArray *people, gint64 now, int days)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(SEED);
    g_autoptr(GDateTime) today = site_midnight(now);
    Workload workload = {rand, g_ptr_array_new_with_free_func(job_free), now};

    for (int days_ago = days; days_ago >= 0; days_ago--) {
        Day day = day_before(today, days_ago);
        for (guint i = 0; i < people->len; i++)
            add_day(&workload, g_ptr_array_index(people, i), &day);
    }
    for (guint i = 0; i < people->len; i++) {
        const DemoPerson *person = g_ptr_array_index(people, i);
        if (person->featured)
            add_work_in_progress(&workload, person);
        if (person->featured && !person->leads)
            add_waiting_work(&workload, person);
    }
    number_jobs(workload.jobs);
    return workload.jobs;
}
