/* cmocka, with the headers that it needs before it. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Quipu has a fail() of its own. Include this file first. */
#undef fail

#define TEST(name) static void name(G_GNUC_UNUSED void **state)

#define RUN_TESTS(...)                                                                                       \
    int main(void)                                                                                           \
    {                                                                                                        \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests(tests, NULL, NULL);                                                    \
    }

#define EACH(item, cases)                                                                                    \
    for (__typeof__ (&(cases)[0])(item) = (cases); (item) < (cases) + G_N_ELEMENTS(cases); (item)++)
