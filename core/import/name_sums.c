#include "core/import/name_sums.h"

#include "core/store/labels.h"

#define COLUMNS TEXT_KEY_COLUMNS ", cpu_ms, gpu_ms, jobs, runs, runs_knowing_gpus, users"
enum { CPU_MS, GPU_MS, JOBS, RUNS, RUNS_KNOWING_GPUS, AMOUNTS, USERS = AMOUNTS };

static const char *name_of(const Run *run)
{
    return run->name;
}

static void count_run(TextRow *row, const Run *run, int sign)
{
    row->amounts[RUNS] += sign;
    row->amounts[RUNS_KNOWING_GPUS] += run->gpus == UNKNOWN ? 0 : sign;
    gint32 user = sign > 0 ? label_id(run->user) : ~label_id(run->user);
    g_array_append_val(row->users, user);
}

static bool add_day(TextRow *row, G_GNUC_UNUSED Day day, const gint64 *amounts, int sign)
{
    return text_row_add(row, JOBS, sign * amounts[SUM_STARTED]) &&
           text_row_add(row, CPU_MS, sign * amounts[SUM_CPU_MS]) &&
           text_row_add(row, GPU_MS, sign * amounts[SUM_GPU_MS]);
}

static bool add_stored(TextRow *row, const Rows *stored, int index)
{
    const guint8 *end, *at = rows_data(stored, index, TEXT_FIRST_SUM + USERS, &end);
    for (gint32 user; number_list_next(&at, end, &user);)
        g_array_append_val(row->users, user);
    bool fits = true;
    for (int i = 0; i < AMOUNTS; i++)
        fits &= text_row_add(row, i, rows_int(stored, index, TEXT_FIRST_SUM + i, 0));
    return fits;
}

static bool write_sums(const TextRow *row, Copy *copy, GByteArray *packed)
{
    bool fits = true;
    for (int i = 0; i < AMOUNTS; i++) {
        fits &= i < JOBS || row->amounts[i] <= G_MAXINT32;
        copy_number(copy, i < JOBS ? COPY_INT8 : COPY_INT4, row->amounts[i]);
    }
    number_list_pack(row->users, packed);
    copy_bytes(copy, packed->len ? packed->data : NULL, packed->len);
    return fits;
}

const TextTable NAME_SUMS = {"name_month", COLUMNS, AMOUNTS,    name_of,
                             count_run,    add_day, add_stored, write_sums};
