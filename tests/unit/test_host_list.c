#include "tests/unit/unit.h"

#include "core/parse/host_list.h"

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

TEST(a_list_expands_in_order_and_no_further_than_asked)
{
    static const struct {
        const char *list, *names;
    } cases[] = {
        {"cpu[08-10,12],gpu1", "cpu08 cpu09 cpu10 cpu12 gpu1"},
        {"r[1-2]n[9-10]-ib", "r1n9-ib r1n10-ib r2n9-ib r2n10-ib"},
        {"n[1-99999999999999999]", "n1 n2 n3 n4 n5 n6"},
        {"a[1-99999999999999999]b[2-1],c", "c"},
        {"n[1-", ""},
        {"", ""},
    };
    GStringChunk *store = g_string_chunk_new(64);
    EACH(item, cases) {
        g_autoptr(GPtrArray) names = host_list_expand(item->list, 6, store);
        g_ptr_array_add(names, NULL);
        g_autofree char *joined = g_strjoinv(" ", (char **)names->pdata);
        assert_string_equal(joined, item->names);
    }
    g_string_chunk_free(store);
}

RUN_TESTS(cmocka_unit_test(a_list_has_exactly_the_names_that_it_expands_to),
          cmocka_unit_test(a_list_expands_in_order_and_no_further_than_asked))
