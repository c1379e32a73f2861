/* Series from the database, and what a row says of their future. */
#pragma once

#include "core/storage/forecast.h"
#include "core/storage/holdings.h"

/* How far back a user's or a group's series goes, unless the period has a start. Each day of it is a read
 * for each owner, and what somebody stored two years ago says little. */
enum { OWNER_HISTORY_DAYS = 366 };

typedef struct {
    char *filesystem;
    Measure measure;
    GArray *points;  /* of Point, by day */
    double capacity; /* 0 for none */
} History;

History *history_new(const char *filesystem, Measure measure);
void history_free(void *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* A History with at least one point for each file system and measure, in that order, up to the period's end.
 */
GPtrArray *histories_load(const Holdings *holdings, const Selection *selection, View view, GError **error);

/* The same with no points, for those that have a capacity. */
GPtrArray *histories_of_capacity(const Holdings *holdings, const Selection *selection, View view,
                                 GError **error);

/* 0 if there is none. */
double histories_capacity(const GPtrArray *histories, const char *filesystem, Measure measure);

/* NULL if there is none. */
History *histories_find(const GPtrArray *histories, const char *filesystem, Measure measure);

static inline const Point *history_last(const History *history)
{
    return &g_array_index(history->points, Point, history->points->len - 1);
}

/* The rows of forecast_row() for 80% and for 100%. `curve` gets a new list, unless it is NULL. */
json_t *history_forecast(const History *history, const Assumptions *assumptions, json_t **curve);

/* The points from `first` on, for a chart: no more than it can show, and with the peak among them. */
json_t *history_chart(const History *history, Day first);

/* Sets forecast and full_on and, `with_chart`, history and curve. With no points, they say so. */
void history_describe(const History *history, bool with_chart, Day first, json_t *row);
