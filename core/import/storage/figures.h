/* Sizes, counts and grace times as quota tools print them. Each failure suits report_blame(). */
#pragma once

#include "core/import/storage/hints.h"

/* What quota tools mean by a bare number and by a letter, unless they say otherwise. */
#define KIB_UNIT ((Unit){.bytes = 1024, .base = 1024})
#define COUNT_UNIT ((Unit){.bytes = 1, .base = 1000})

/* `2048`, `1.5T`, `1.02 TiB` or `2000k`. `-`, `?` and `unlimited` are NOT_GIVEN. */
bool figure_read(const char *text, Unit unit, gint64 *value, GError **error);

/* The cells of one measure. Any may be NULL. */
typedef struct {
    const char *used, *soft, *hard, *grace;
} QuotaCells;

/*
 * A star is passed over, and `[123]` or `123+` is incomplete. The grace is an epoch, `none` or `expired`
 * once it is over, or the time left from --date: `6d23h`, `7 days` or `23:59`.
 */
bool figure_read_quota(const Hints *hints, QuotaCells cells, Unit unit, Amount *amount, GError **error);

/* The same for bytes in `unit` and for files, into an entry. */
bool figure_read_quotas(const Hints *hints, const QuotaCells cells[MEASURES], Unit unit, Entry *entry,
                        GError **error);
