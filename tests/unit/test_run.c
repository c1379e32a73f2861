#include "tests/unit/unit.h"

#include "core/import/day_sums.h"
#include "core/import/run_fields.h"

#define SUBMIT G_GINT64_CONSTANT(1729900000) /* the day before summer time ended in 2024 */

static gint64 maybe(GRand *random, int most)
{
    return g_rand_boolean(random) ? g_rand_int_range(random, 0, most) : UNKNOWN;
}

/* Some record of one run: at any stage, with any fields, and not always agreeing with the others. */
static Run random_record(GRand *random)
{
    static const char *const states[] = {"PENDING", "RUNNING", "COMPLETED", "FAILED", NULL};
    static const char *const names[] = {"a", "b", "allocation", NULL};
    Run run;
    run_init(&run);
    run.job_number = 1;
    run.user = "ada";
    run.submit = SUBMIT;
    run.state = states[g_rand_int_range(random, 0, G_N_ELEMENTS(states))];
    run.name = names[g_rand_int_range(random, 0, G_N_ELEMENTS(names))];
    run.start = SUBMIT + g_rand_int_range(random, 0, 100000);
    run.end = run.start + g_rand_int_range(random, 0, 500000);
    run.elapsed_s = maybe(random, (int)(run.end - run.start) + 1);
    run.cpus = g_rand_int_range(random, 1, 1000);
    run.time_limit_s = maybe(random, 100000);
    run.nodes = maybe(random, 9);
    run.cpu_used_ms = maybe(random, 1000000);
    run.doubts = g_rand_int(random) & ~(1U << FACT_SUBMIT);
    assert_true(run_complete(&run, NULL));
    return run;
}

static Run merged(Run a, Run b)
{
    run_merge(&a, &b);
    return a;
}

static void assert_same(Run a, Run b)
{
    assert_true(run_equal(&a, &b));
}

TEST(merging_ignores_order_grouping_and_repeats)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 20000; round++) {
        Run a = random_record(random), b = random_record(random), c = random_record(random);
        assert_same(merged(a, b), merged(b, a));
        assert_same(merged(merged(a, b), c), merged(a, merged(b, c)));
        assert_same(merged(merged(a, b), b), merged(a, b));
    }
}

static void add_up(void *totals, G_GNUC_UNUSED Day day, G_GNUC_UNUSED const char *gpu_type,
                   const gint64 *amounts)
{
    for (int i = 0; i < SUMS; i++) {
        assert_true(amounts[i] >= 0);
        ((gint64 *)totals)[i] += amounts[i];
    }
}

TEST(the_days_of_a_run_add_up_to_the_millisecond)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(Zone) zone = zone_new("Europe/Prague", NULL);
    for (int round = 0; round < 20000; round++) {
        Run run = random_record(random);
        run.gpus = 3;
        run.gpu_type = round % 2 ? "a100" : "a100=1,v100=2";
        run_derive(&run);
        gint64 totals[SUMS] = {0};
        day_sums_of(&run, zone, add_up, totals);
        assert_int_equal(totals[SUM_CPU_MS], run.elapsed_s * 1000 * run.cpus);
        assert_int_equal(totals[SUM_GPU_MS], run.elapsed_s * 1000 * 3);
        assert_int_equal(totals[SUM_CPU_USED_MS], MAX(run.cpu_used_ms, 0));
        assert_int_equal(totals[SUM_SUBMITTED], 1);
        assert_int_equal(totals[SUM_COMPLETED] + totals[SUM_FAILED] + totals[SUM_OTHER], run.end != UNKNOWN);
    }
}

RUN_TESTS(cmocka_unit_test(merging_ignores_order_grouping_and_repeats),
          cmocka_unit_test(the_days_of_a_run_add_up_to_the_millisecond))
