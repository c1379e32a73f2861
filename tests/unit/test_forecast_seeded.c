/* Forecasts of random series against their known futures. It prints the table of
 * docs/reference/forecast-method.md. */
#include "tests/unit/unit.h"

#include <math.h>
#include <stdio.h>

#include "core/storage/forecast.h"
#include "core/storage/forecast/quantile.h"

enum {
    FIRST_SEED = 1, /* tune the method on others, so that these figures stay honest */
    EACH_KIND = 200,
    MOST_PAST = 1100,
    MOST_DAYS = MOST_PAST + 3653,
    START = 19000,
    NEVER = 100000, /* days, in place of a null date */
};

typedef enum {
    COMPOUND = 1 << 0,
    SCATTER = 1 << 1, /* independent noise; on some series with memory, or with a weekly cycle */
    WALK = 1 << 2,    /* noise that stays, in the future too */
    SPIKES = 1 << 3,
    PURGES = 1 << 4,   /* one to three, and no more in the future */
    SAWTOOTH = 1 << 5, /* purges by timetable, in the future too */
    GAPS = 1 << 6,
    SPARSE = 1 << 7, /* weekly or monthly */
    KINK = 1 << 8,   /* one change of pace */
    WANDER = 1 << 9, /* a pace that never stops changing */
    LUMPS = 1 << 10, /* growth by jumps alone */
} Trait;

static const struct {
    const char *name;
    unsigned always, sometimes;
    double widest; /* the median width that it must stay under */
} KINDS[] = {
    {"Straight or compound, no noise", 0, COMPOUND | SPARSE, 0.5},
    {"Straight, independent noise", SCATTER, 0, 0.5},
    {"Straight, random walk", WALK, SCATTER, 0.5},
    {"Compound, independent noise", COMPOUND | SCATTER, 0, 0.5},
    {"Compound, random walk", COMPOUND | WALK, SCATTER, 0.5},
    {"Spikes", SPIKES | SCATTER, COMPOUND | WALK, 0.5},
    {"Purges", PURGES | SCATTER, COMPOUND | WALK, 0.5},
    {"Gaps", GAPS | SCATTER, COMPOUND | WALK, 0.5},
    {"Spikes, purges and gaps", SPIKES | PURGES | GAPS | SCATTER, COMPOUND | WALK, 0.5},
    {"Weekly or monthly points", SPARSE | SCATTER, COMPOUND | WALK | SPIKES | PURGES, 0.5},
    {"A change of pace", KINK | SCATTER, WALK, 0.5},
    /* These futures are themselves so open that a narrow range would be a false one. */
    {"A wandering pace", WANDER | SCATTER, WALK, 1},
    {"Growth by jumps", LUMPS, 0, 1.5},
    {"Purges by timetable", SAWTOOTH | SCATTER, GAPS, 1.5},
};

typedef struct {
    GRand *rand;
    unsigned traits;
    int today, spacing;
    double level[MOST_DAYS]; /* without scatter and spikes */
    Point points[MOST_PAST + 1];
    Series series;
    int days_left;
} Case;

static double between(Case *c, double low, double high)
{
    return g_rand_double_range(c->rand, low, high);
}

static double log_between(Case *c, double low, double high)
{
    return exp(between(c, log(low), log(high)));
}

static int whole(Case *c, int low, int high)
{
    return g_rand_int_range(c->rand, low, high + 1);
}

static double normal(Case *c)
{
    double radius = sqrt(-2 * log(1 - g_rand_double(c->rand)));
    return radius * cos(2 * G_PI * g_rand_double(c->rand));
}

static void grow(Case *c, int last_day)
{
    double yearly = log_between(c, 0.25, c->traits & COMPOUND ? 1.2 : 3), pace = yearly / 365;
    double walk = c->traits & WALK ? log_between(c, 0.3, 2.5) : 0; /* in days of growth */
    int kink = (int)(c->today * between(c, 0.3, 0.75)), period = whole(c, 14, MAX(15, c->today / 5));
    double change = pow(between(c, 1.6, 3), whole(c, 0, 1) ? 1 : -1);
    double purged = between(c, 0.4, 0.85), lump_days = log_between(c, 4, 15);
    int purges[3] = {0};
    for (int i = c->traits & PURGES ? whole(c, 1, 3) : 0; i > 0; i--)
        purges[i - 1] = whole(c, 5, c->today - 2);

    c->level[0] = 1;
    for (int day = 1; day <= last_day; day++) {
        pace *= c->traits & KINK && day == kink ? change : 1;
        pace *= c->traits & WANDER ? exp(0.012 * normal(c)) : 1;
        double level = c->level[day - 1];
        double step = c->traits & COMPOUND ? level * expm1(log1p(yearly) / 365) : pace;
        if (c->traits & LUMPS)
            step *= between(c, 0, lump_days) < 1 ? lump_days * between(c, 0.2, 1.8) : 0;
        level += step * (1 + (walk > 0 ? walk * normal(c) : 0));
        if (day == purges[0] || day == purges[1] || day == purges[2])
            level *= between(c, 0.6, 0.92);
        if (c->traits & SAWTOOTH && day % period == 0)
            level -= purged * period * pace;
        c->level[day] = level;
    }
}

static void observe(Case *c)
{
    double scatter = c->traits & SCATTER ? log_between(c, 0.001, c->traits & SAWTOOTH ? 0.003 : 0.02) : 0;
    double memory = whole(c, 0, 3) ? 0 : between(c, 0.3, 0.8), cycle = whole(c, 0, 3) ? 0 : 1, noise = 0;
    bool with_level = whole(c, 0, 1);
    double extra[MOST_PAST + 1] = {0};
    for (int i = c->traits & SPIKES ? whole(c, 1, 2 + c->today / c->spacing / 60) : 0; i > 0; i--) {
        /* One in five is in the last days. */
        int from = whole(c, whole(c, 0, 4) ? 1 : c->today - 5, c->today), to = from + whole(c, 0, 9);
        double height = log_between(c, 0.05, 0.5);
        for (int day = from; day <= MIN(to, c->today); day++)
            extra[day] = height;
    }
    double missing = c->traits & GAPS ? between(c, 0.05, 0.5) : 0;
    int outage = whole(c, 1, c->today), outage_days = c->traits & GAPS ? whole(c, 5, c->today / 4) : 0;

    c->series = (Series){.points = c->points};
    for (int day = c->today % c->spacing; day <= c->today; day += c->spacing) {
        noise = memory * noise + sqrt(1 - memory * memory) * normal(c);
        if (day < c->today && (between(c, 0, 1) < missing || (day >= outage && day < outage + outage_days)))
            continue;
        double off = scatter * (noise + cycle * sin(day * 2 * G_PI / 7)) * (with_level ? c->level[day] : 1);
        c->points[c->series.count++] = (Point){START + day, 1e14 * (c->level[day] * (1 + extra[day]) + off)};
    }
}

/* False if it is full already, or never. */
static bool draw(Case *c, unsigned always, unsigned sometimes)
{
    c->traits = always | (sometimes & g_rand_int(c->rand));
    c->spacing = c->traits & SPARSE ? (whole(c, 0, 1) ? 7 : 30) : 1;
    c->today = (int)log_between(c, c->spacing == 30 ? 270 : 120, MOST_PAST);
    int ahead = (int)(MIN(c->today, 500) * log_between(c, 0.3, 1.5)), last_day = c->today + 4 * ahead;
    grow(c, last_day);
    observe(c);
    /* From the past alone, or the capacity would give the future away. */
    double pace = 0;
    int days = 0;
    for (int day = c->today / 2; day <= c->today; day++) {
        double step = c->level[day] - c->level[day - 1];
        bool is_purge = c->traits & PURGES && step < -0.07 * c->level[day - 1];
        pace += is_purge ? 0 : step;
        days += !is_purge;
    }
    double capacity = c->level[c->today] + ahead * pace / days;
    c->series.capacity = 1e14 * capacity;
    int full = c->today;
    while (full <= last_day && c->level[full] < capacity)
        full++;
    c->days_left = full - c->today;
    return full <= last_day && c->days_left > 0 && c->points[c->series.count - 1].used < c->series.capacity;
}

static double days_to(const json_t *row, const char *name, Day today)
{
    const char *text = member_text(row, name);
    if (!text)
        return NEVER;
    g_auto(GStrv) parts = g_strsplit(text, "-", 3);
    Day day = 0;
    assert_true(day_from_date(g_ascii_strtoll(parts[0], NULL, 10), g_ascii_strtoll(parts[1], NULL, 10),
                              g_ascii_strtoll(parts[2], NULL, 10), &day));
    return day - today;
}

/* Days from today. */
typedef struct {
    double date, earliest, latest;
} Guess;

static Guess by_quipu(const Case *c)
{
    Assumptions assumptions = {.as_of = START + c->today};
    g_autoptr(Forecast) forecast = forecast_new(&c->series, &assumptions);
    g_autoptr(json_t) row = forecast_row(forecast, 1);
    return (Guess){days_to(row, "date", assumptions.as_of), days_to(row, "earliest", assumptions.as_of),
                   days_to(row, "latest", assumptions.as_of)};
}

/* Least squares through every point, with the textbook's 95% prediction interval. */
static Guess by_straight_line(const Case *c)
{
    double n = (double)c->series.count, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    const Point *end = c->points + c->series.count;
    for (const Point *point = c->points; point < end; point++) {
        x += point->day / n;
        y += point->used / n;
    }
    for (const Point *point = c->points; point < end; point++) {
        xx += (point->day - x) * (point->day - x);
        xy += (point->day - x) * (point->used - y);
        yy += (point->used - y) * (point->used - y);
    }
    double slope = xy / xx, run = (c->series.capacity - y) / slope;
    if (slope <= 0)
        return (Guess){NEVER, NEVER, NEVER};
    double margin = 1.96 * sqrt(MAX(0, yy - slope * xy) / (n - 2) * (1 + 1 / n + run * run / xx)) / slope;
    double date = x + run - START - c->today;
    return (Guess){ceil(MAX(0, date)), ceil(MAX(0, date - margin)), ceil(MAX(0, date + margin))};
}

typedef struct {
    double errors[EACH_KIND * G_N_ELEMENTS(KINDS)], widths[EACH_KIND * G_N_ELEMENTS(KINDS)];
    size_t count, held;
} Tally;

static void tally_add(Tally *tally, Guess guess, double truth)
{
    assert_true(guess.earliest <= guess.date && guess.date <= guess.latest);
    tally->errors[tally->count] = fabs(guess.date - truth) / truth;
    tally->widths[tally->count++] = (guess.latest == NEVER ? NEVER : guess.latest - guess.earliest) / truth;
    tally->held += guess.earliest <= truth && truth <= guess.latest;
}

enum { QUIPU, LINE, METHODS };

static void print_share(double share, int decimals)
{
    if (share < 10)
        printf(" %.*f%% |", decimals, 100 * share);
    else
        printf(" over 1000%% |");
}

/* Prints a row, and says whether Quipu's figures are good enough. */
static bool report(const char *name, Tally *tallies, double widest)
{
    double error[METHODS], held[METHODS], width[METHODS];
    printf("| %s |", name);
    for (int i = 0; i < METHODS; i++) {
        error[i] = quantile_of(tallies[i].errors, tallies[i].count, 0.5);
        width[i] = quantile_of(tallies[i].widths, tallies[i].count, 0.5);
        held[i] = (double)tallies[i].held / (double)tallies[i].count;
        print_share(error[i], 1);
        print_share(held[i], 0);
        print_share(width[i], 0);
    }
    printf("\n");
    /* On a straight line with independent noise, nothing beats least squares. */
    return held[QUIPU] >= 0.8 && width[QUIPU] < widest && error[QUIPU] < error[LINE] + 0.02;
}

TEST(the_range_is_narrow_and_holds_the_true_date)
{
    g_autofree Case *c = g_new0(Case, 1);
    g_autofree Tally *all = g_new0(Tally, METHODS);
    bool is_good = true;
    printf(
        "| Series | Error | Held | Width | Line's error | Held | Width |\n|---|---|---|---|---|---|---|\n");
    EACH(kind, KINDS) {
        g_autofree Tally *tallies = g_new0(Tally, METHODS);
        g_autoptr(GRand) rand = g_rand_new_with_seed(FIRST_SEED + (guint32)(kind - KINDS));
        c->rand = rand;
        while (tallies->count < EACH_KIND) {
            if (!draw(c, kind->always, kind->sometimes))
                continue;
            Guess guesses[METHODS] = {by_quipu(c), by_straight_line(c)};
            for (int i = 0; i < METHODS; i++) {
                tally_add(tallies + i, guesses[i], c->days_left);
                tally_add(all + i, guesses[i], c->days_left);
            }
        }
        is_good &= report(kind->name, tallies, kind->widest);
    }
    is_good &= report("All", all, 0.5);
    assert_true(is_good);
}

RUN_TESTS(cmocka_unit_test(the_range_is_narrow_and_holds_the_true_date))
