#include "tests/unit/unit.h"

#include "core/base/cell.h"
#include "core/base/table.h"

TEST(text_stays_text_in_a_spreadsheet_and_on_a_terminal)
{
    static const struct {
        const char *text, *csv, *terminal;
    } cases[] = {
        {"simulação", "simulação", "simulação"},
        {"=1+1", "'=1+1", "=1+1"},
        {" @SUM(A1)", "' @SUM(A1)", " @SUM(A1)"},
        {"a;=b", "\"a;=b\"", "a;=b"},
        {"say \"hi\"\nnow", "\"say \"\"hi\"\"\nnow\"", "say \"hi\"\\x0anow"},
        {"\x1b[2J", "\\x1b[2J", "\\x1b[2J"},
    };
    EACH(item, cases) {
        g_autoptr(json_t) value = json_string(item->text);
        g_autoptr(GString) csv = g_string_new(NULL);
        g_autoptr(GString) terminal = g_string_new(NULL);
        cell_append_csv(csv, value);
        cell_append_text(terminal, "name", value);
        assert_string_equal(csv->str, item->csv);
        assert_string_equal(terminal->str, item->terminal);
    }
}

TEST(a_cell_is_read_back_as_the_text_that_was_written)
{
    static const char *const texts[] = {"ada", "-lab", "=1+1", "'t Hooft", "'", "'=1", "''@x", " +1"};
    EACH(text, texts) {
        g_autoptr(json_t) value = json_string(*text);
        g_autoptr(GString) csv = g_string_new(NULL);
        cell_append_csv(csv, value);
        assert_string_equal(cell_csv_text(csv->str), *text);
    }
}

TEST(a_table_in_each_format)
{
    static const char *const expected[] = {
        [FORMAT_JSON] = "{\"rows\":[{\"user\":\"\\u6F22\",\"hours\":1234.5,\"wait_s\":90,\"jobs\":null}],"
                        "\"total\":{\"hours\":1234.5}}\n",
        [FORMAT_CSV] = "user,hours,wait_s,jobs\n漢,1234.5,90,\n",
        [FORMAT_TABLE] = "user      hours      wait_s\n"
                         "漢     1,234.50  1 min 30 s\n"
                         "total  1,234.50            \n",
    };
    for (Format format = FORMAT_JSON; format <= FORMAT_TABLE; format++) {
        g_autoptr(Table) table = table_new(format);
        table_add_column(table, "user", true);
        table_add_column(table, "hours", true);
        table_add_column(table, "wait_s", true);
        table_add_column(table, "jobs", false);
        table_add_row(table,
                      json_pack("{s:s, s:f, s:i, s:n}", "user", "漢", "hours", 1234.5, "wait_s", 90, "jobs"));
        table_set(table, "total", json_pack("{s:f}", "hours", 1234.5));
        g_autoptr(GString) text = table_finish(table);
        assert_string_equal(text->str, expected[format]);
    }
}

RUN_TESTS(cmocka_unit_test(text_stays_text_in_a_spreadsheet_and_on_a_terminal),
          cmocka_unit_test(a_cell_is_read_back_as_the_text_that_was_written),
          cmocka_unit_test(a_table_in_each_format))
