#include "tests/unit/unit.h"

#include "core/import/job_id.h"
#include "core/import/task_set.h"
#include "core/import/tres.h"
#include "core/parse/quantity.h"

TEST(durations)
{
    static const struct {
        const char *text;
        gint64 milliseconds;
    } cases[] = {{"00:01.500", 1500}, {"59:59", 3599000}, {"01:00:00", 3600000}, {"2-03:00:01", 183601000},
                 {"an hour", -1},     {"1:2:3:4", -1},    {"-1:00", -1}};
    EACH(item, cases) {
        gint64 milliseconds;
        assert_int_equal(quantity_parse_duration(item->text, &milliseconds) ? milliseconds : -1,
                         item->milliseconds);
    }
}

TEST(time_limits)
{
    static const struct {
        const char *text;
        gint64 seconds;
    } cases[] = {{"90", 5400},      {"1:01", 120},        {"36:00:00", 129600}, {"1-0", 86400},
                 {"1-2:30", 95400}, {"2-0:1:00", 172860}, {"0", G_MAXINT32},    {"unlimited", G_MAXINT32},
                 {"", -1},          {"3d", -1},           {"1-", -1},           {"-1", -1},
                 {"1:", -1},        {"1:2:3:4", -1},      {"1-2-3", -1},        {"99999-0", -1}};
    EACH(item, cases) {
        gint64 seconds;
        assert_int_equal(quantity_parse_time_limit(item->text, &seconds) ? seconds : -1, item->seconds);
    }
}

TEST(job_ids)
{
    static const struct {
        const char *text;
        gint64 task, het_offset;
        bool is_step;
    } cases[] = {{"12", TASK_NONE, UNKNOWN, false},
                 {"12.batch", TASK_NONE, UNKNOWN, true},
                 {"12_0", 0, UNKNOWN, false},
                 {"12_3.0", 3, UNKNOWN, true},
                 {"12_[4-9%2]", TASK_REMAINDER, UNKNOWN, false},
                 {"12+1", TASK_NONE, 1, false}};
    JobId id;
    EACH(item, cases) {
        assert_true(job_id_parse(item->text, &id));
        assert_int_equal(id.number, 12);
        assert_int_equal(id.task, item->task);
        assert_int_equal(id.het_offset, item->het_offset);
        assert_int_equal(id.is_step, item->is_step);
    }
    static const char *const bad[] = {"", "x", "12_", "12_[9-4]", "12_[1-4000001]", "12+", "12 "};
    EACH(text, bad)
        assert_false(job_id_parse(*text, &id));
}

TEST(lists_of_tasks_have_one_spelling)
{
    static const char *const cases[][3] = {
        {"1-3", "4,5,6%2]", "1-6"}, {"0x2AA", "", "1-9:2"}, {"1,5-7,20...", "", "1,5-7"}, {"", "", ""}};
    EACH(item, cases) {
        g_autofree char *joined = task_list_join((*item)[0], (*item)[1]);
        assert_string_equal(joined, (*item)[2]);
    }
}

TEST(any_set_of_tasks_survives_its_spelling)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 500; round++) {
        g_autoptr(TaskSet) set = task_set_new();
        task_set_add(set, "0-199");
        gint64 count = 200;
        double share = g_rand_double(random);
        for (int task = 1; task < 200; task++) {
            if (g_rand_double(random) < share) {
                task_set_remove(set, task);
                count--;
            }
        }
        g_autofree char *text = task_set_format(set);
        g_autoptr(TaskSet) again = task_set_new();
        assert_true(task_set_add(again, text));
        assert_int_equal(task_set_count(again), count);
        task_set_subtract(again, set);
        assert_int_equal(task_set_count(again), 0);
    }
}

TEST(gpus_by_type)
{
    static const struct {
        const char *tres;
        gint64 gpus;
        const char *type;
    } cases[] = {
        {"cpu=4,mem=8G", 0, "none"},
        {"gres/gpu=2,gres/gpumem=40G", 2, "untyped"},
        {"gres/gpu:1g.5gb=2,gres/gpu=2", 2, "1g.5gb"},
        {"gres/gpu:v100=2,gres/gpu:a100=1,gres/gpu=4", 4, "a100=1,v100=2,untyped=1"},
    };
    g_autoptr(GStringChunk) strings = g_string_chunk_new(64);
    EACH(item, cases) {
        Tres allocated, asked;
        Run run;
        tres_init(&allocated);
        tres_init(&asked);
        run_init(&run);
        assert_true(tres_parse(&allocated, item->tres));
        tres_apply(&allocated, &asked, &run, strings);
        assert_int_equal(run.gpus, item->gpus);
        assert_string_equal(run.gpu_type, item->type);
    }
}

RUN_TESTS(cmocka_unit_test(durations), cmocka_unit_test(time_limits), cmocka_unit_test(job_ids),
          cmocka_unit_test(lists_of_tasks_have_one_spelling),
          cmocka_unit_test(any_set_of_tasks_survives_its_spelling), cmocka_unit_test(gpus_by_type))
