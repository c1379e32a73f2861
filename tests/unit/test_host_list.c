#include "tests/unit/unit.h"

#include "core/import/cluster/host_list.h"

TEST(a_list_has_exactly_the_names_that_it_expands_to)
{
    static const struct {
        const char *list, *name;
        bool has;
    } cases[] = {
        {"cpu01", "cpu01", true},
        {"cpu01", "cpu011", false},
        {"cpu[01-08,12],gpu1", "cpu12", true},
        {"cpu[01-08,12],gpu1", "gpu1", true},
        {"cpu[01-08,12],gpu1", "cpu09", false},
        {"cpu[01-08,12],gpu1", "cpu1", false},
        {"cpu[1,12]", "12]", false},
        {"n[8-120]", "n100", true},
        {"n[8-120]", "n09", false},
        {"n1[0-5]", "n13", true},
        {"r[1-2]n[01-04]-ib", "r2n03-ib", true},
        {"r[1-2]n[01-04]-ib", "r3n03-ib", false},
        {"n[1-", "n1", false},
        {"", "n1", false},
    };
    EACH(item, cases)
        assert_int_equal(host_list_has(item->list, item->name), item->has);
}

RUN_TESTS(cmocka_unit_test(a_list_has_exactly_the_names_that_it_expands_to))
