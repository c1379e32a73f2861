/* When a series will reach a share of its capacity. docs/reference/forecast-method.md has the method. */
#pragma once

#include "core/base/json.h"
#include "core/storage/series.h"

typedef enum { MODEL_AUTO, MODEL_LINEAR, MODEL_COMPOUND } Model;

typedef struct {
    Day day;
    double amount;
} Addition;

typedef struct {
    Day as_of;                 /* time is counted from it. No point of the series is later */
    Model model;               /* compound falls back on linear where the last days touch zero */
    bool has_growth;           /* it then stands in for the model */
    double yearly_growth;      /* compound; 0.4 for 40% */
    const Addition *additions; /* to the capacity, in any order. An unknown one stays unknown */
    size_t addition_count;
} Assumptions;

typedef struct Forecast Forecast;

/* The arguments must outlive it. */
Forecast *forecast_new(const Series *series, const Assumptions *assumptions);
void forecast_free(Forecast *forecast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forecast, forecast_free)

/*
 * For a share of the capacity, such as 0.8, a new object with all of these, null where unknown: as_of, used,
 * capacity, growth_per_month, model, window_days, threshold, state, passed, date, earliest, latest, months,
 * past_error and past_error_days. `state` is passed, expected, distant, too_little_history or no_capacity.
 * Dates are null beyond ten years, and as_of if the crossing is thought to lie between the last point and it.
 * Where purges are routine, the growth, model, window and past error are those of the peaks before them.
 */
json_t *forecast_row(const Forecast *forecast, double threshold);

/* A new array of {day, expected, low, high, capacity}, from as_of on, to draw; empty with no model. */
json_t *forecast_curve(const Forecast *forecast);
