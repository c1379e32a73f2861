#include "tests/unit/unit.h"

#include <string.h>

#include "core/demo/outputs.h"

static const DemoWaiter *waiter_named(const Demo *demo, const char *name)
{
    for (guint i = 0; i < demo->waiters->len; i++) {
        const DemoWaiter *waiter = &g_array_index(demo->waiters, DemoWaiter, i);
        if (strcmp(waiter->job->person->login, DEMO_USER) == 0 &&
            (strcmp(waiter->job->habit->name, name) == 0 || strcmp(waiter->reason, name) == 0))
            return waiter;
    }
    g_error("at %" G_GINT64_FORMAT ", nothing waits as %s", demo->now, name);
}

TEST(the_user_has_every_kind_of_waiting_job_at_any_hour_of_the_year)
{
    for (gint64 round = 0; round < 100; round++) {
        g_autoptr(Demo) demo = demo_invent(1735689600 + round * 314581, 1 + (int)round % 20);
        const DemoWaiter *capped = waiter_named(demo, "classify3d");
        assert_string_equal(capped->reason, "QOSMaxGRESPerUser");
        assert_true(capped->job->running > 0);
        assert_true(waiter_named(demo, "polish_4gpu")->planned_start > demo->now);
        assert_true(waiter_named(demo, "tilt_series")->planned_start > demo_maintenance_start(demo->now));
        assert_string_equal(waiter_named(demo, "motion_correct")->reason, "QOSMaxCpuPerJobLimit");
        assert_non_null(waiter_named(demo, "Dependency")->awaited);
        assert_true(waiter_named(demo, "JobArrayTaskLimit")->job->running > 0);
    }
}

RUN_TESTS(cmocka_unit_test(the_user_has_every_kind_of_waiting_job_at_any_hour_of_the_year))
