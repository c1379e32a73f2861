#include "server/commands/import_report.h"

#include "core/base/cell.h"
#include "server/output.h"

static const char *const COUNTS[] = {"new", "updated", "unchanged", "rejected"};

static json_t *row_of(const char *file, const ImportSummary *summary)
{
    return json_pack("{so sI sI sI sI so so so}", "file", json_text(file), "new", (json_int_t)summary->added,
                     "updated", (json_int_t)summary->updated, "unchanged", (json_int_t)summary->unchanged,
                     "rejected", (json_int_t)summary->rejected, "first_day",
                     json_day(summary->has_days, summary->first_day), "last_day",
                     json_day(summary->has_days, summary->last_day), "notes", json_texts(summary->notes));
}

GString *import_report_text(const char *file, const ImportSummary *summary)
{
    g_autoptr(json_t) row = row_of(file, summary);
    GString *out = g_string_new(NULL);
    output_append_line(out, "%s", file);
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++) {
        g_string_append(out, i == 0 ? "  Runs: " : ", ");
        cell_append_text(out, COUNTS[i], json_object_get(row, COUNTS[i]));
        g_string_append_printf(out, " %s", COUNTS[i]);
    }
    g_string_append_c(out, '\n');
    if (summary->has_days)
        output_append_line(out, "  Days: %s to %s", day_format(summary->first_day).text,
                           day_format(summary->last_day).text);
    for (guint i = 0; summary->notes && i < summary->notes->len; i++)
        output_append_line(out, "  Note: %s", (const char *)g_ptr_array_index(summary->notes, i));
    return out;
}

Table *import_report_table(Format format)
{
    Table *table = table_new(format);
    g_autoptr(json_t) blank = row_of("", &(ImportSummary){0});
    for (void *at = json_object_iter(blank); at; at = json_object_iter_next(blank, at))
        table_add_column(table, json_object_iter_key(at), true);
    return table;
}

void import_report_add(Table *table, const char *file, const ImportSummary *summary)
{
    table_add_row(table, row_of(file, summary));
}
