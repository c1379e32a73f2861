/* Series from the database, and what a row says of their future. */
#pragma once

#include "core/storage/forecast.h"
#include "core/storage/holdings.h"

typedef struct {
    char *filesystem;
    Measure measure;
    char *holder;    /* of a quota that is set on one */
    GArray *points;  /* of Point, by day */
    double capacity; /* 0 for none, as for any sum of users or groups */
} Timeline;

Timeline *timeline_new(const char *filesystem, Measure measure);
void timeline_free(void *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

/* A Timeline with at least one point for each file system and measure, in that order, up to the period's end.
 */
GPtrArray *timelines_load(const Holdings *holdings, const Selection *selection, View view, GError **error);

/* How many days back that goes: for users and groups a year, unless the period has a start. */
int timeline_span(const Selection *selection, View view);

/* As timelines_load() but with no points, for the whole file systems that have a capacity. */
GPtrArray *timelines_of_capacity(const Holdings *holdings, const Selection *selection, GError **error);

/* 0 if there is none. */
double timelines_capacity(const GPtrArray *timelines, const char *filesystem, Measure measure);

/* NULL if there is none. */
Timeline *timelines_find(const GPtrArray *timelines, const char *filesystem, Measure measure);

static inline const Point *timeline_last(const Timeline *timeline)
{
    return &g_array_index(timeline->points, Point, timeline->points->len - 1);
}

/* The rows of forecast_row() for 80% and for 100%. `curve` gets a new list, unless it is NULL. */
json_t *timeline_forecast(const Timeline *timeline, const Assumptions *assumptions, json_t **curve);

/* The points from `first` on, for a chart: no more than it can show, and with the peak among them. */
json_t *timeline_chart(const Timeline *timeline, Day first);

/* Sets forecast and full_on and, `with_chart`, history and curve. With no points, they say so. */
void timeline_describe(const Timeline *timeline, bool with_chart, Day first, json_t *row);
