/* The model and window that forecast a history best, and the range that their close rivals leave open. */
#pragma once

#include "core/storage/forecast.h"
#include "core/storage/forecast/history.h"

typedef enum { PATH_LOW, PATH_EXPECTED, PATH_HIGH } Path;

typedef struct Trend Trend;

/* The history needs a step with no shift. One that touches zero is linear, whatever the model. */
Trend *trend_fit(const History *history, Model model);
void trend_free(Trend *trend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trend, trend_free)

/* The amount on a day, which may have a fraction and is not before the last sample. Never negative. */
double trend_at(const Trend *trend, Path path, double day);

/* The expected growth a day, on such a day. */
double trend_pace(const Trend *trend, double day);

/* Linear or compound. */
Model trend_model(const Trend *trend);

/* The first day that the pace was learnt from. */
Day trend_window_start(const Trend *trend);

typedef struct {
    double share; /* of the true amount */
    double days;  /* ahead; 0 if the history is too short to tell */
} PastError;

/* The median error of the chosen model and length of window, had they been used on earlier days. */
PastError trend_past_error(const Trend *trend);
