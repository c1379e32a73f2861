#include "core/utilisation/statement.h"

#include <string.h>

#define DEDICATED "dedicated"

static const char *const FIGURE_NAMES[2][MEASURES + 1] = {
    {"cpu_capacity_hours", "cpu_maintenance_hours", "cpu_job_hours", "cpu_reserved_hours", "cpu_utilisation"},
    {"gpu_capacity_hours", "gpu_maintenance_hours", "gpu_job_hours", "gpu_reserved_hours", "gpu_utilisation"},
};
static const char *const TRAIT_NAMES[TRAITS] = {"access", "owner", "description"};
static const char *const STEP_FORMATS[KEYS] = {
    [KEY_DAY] = "%F", [KEY_WEEK] = "%G-W%V", [KEY_MONTH] = "%Y-%m", [KEY_YEAR] = "%Y"};

/* Some days of a set. */
typedef struct {
    Amounts own;
    double cluster_jobs; /* the whole of which the doubtful amounts are parts */
} Sum;

static void add_day(Sum *sum, const double *own, const double *cluster)
{
    for (int first = OF_CPUS; first <= OF_GPUS; first += MEASURES) {
        const double *day = own + first;
        if (day[CAPACITY] <= 0)
            continue;
        for (int measure = CAPACITY; measure <= JOBS; measure++)
            sum->own.of[first + measure] += MAX(0, day[measure]);
        /* This holds even where runs do not name their nodes. */
        double unused = day[CAPACITY] - day[MAINTENANCE] - day[JOBS];
        sum->own.of[first + RESERVED] += MAX(0, MIN(day[RESERVED], unused));
    }
    for (int i = ON_UNKNOWN_NODES; i < AMOUNTS; i++)
        sum->own.of[i] += cluster[i];
    sum->cluster_jobs += cluster[OF_CPUS + JOBS];
}

static bool is_mostly(const Sum *sum, int doubt)
{
    return sum->own.of[doubt] > sum->cluster_jobs / 2;
}

static void set_figures(json_t *object, const Sum *sum, bool is_set)
{
    bool is_counted = sum->own.of[OF_CPUS + CAPACITY] > 0;
    for (int of_gpus = 0; of_gpus < 2; of_gpus++) {
        const double *seconds = sum->own.of + (of_gpus ? OF_GPUS : OF_CPUS);
        bool knows_jobs = is_counted && !(is_set && is_mostly(sum, ON_UNNAMED_NODES)) &&
                          !(of_gpus && seconds[CAPACITY] > 0 && is_mostly(sum, WITH_UNKNOWN_GPUS));
        for (int measure = 0; measure < MEASURES; measure++)
            json_object_set_new(object, FIGURE_NAMES[of_gpus][measure],
                                (measure < JOBS ? is_counted : knows_jobs)
                                    ? json_real(seconds[measure] / HOUR_S)
                                    : json_null());
        /* Less than a second is what rounding left of a day that maintenance took whole. */
        double available = seconds[CAPACITY] - seconds[MAINTENANCE];
        json_object_set_new(
            object, FIGURE_NAMES[of_gpus][MEASURES],
            json_ratio(seconds[JOBS] + seconds[RESERVED], knows_jobs && available >= 1 ? available : 0));
    }
}

static char *step_name(Key step, Day day)
{
    g_autoptr(GDateTime) midnight = g_date_time_new_from_unix_utc(day * DAY_S);
    return g_date_time_format(midnight, STEP_FORMATS[step]);
}

static void set_hours(json_t *object, const Fleet *fleet, const NodeSet *set, Key step)
{
    const Days *days = fleet->days;
    json_t *steps = json_array(), *current = NULL;
    Sum total = {0}, of_step = {0};
    int first = -1, last = -1;
    for (int i = 0; i < days->count; i++) {
        const double *own = set->ledger->by_day[i].of, *cluster = fleet_set(fleet, 0)->ledger->by_day[i].of;
        if (own[OF_CPUS + CAPACITY] <= 0)
            continue;
        g_autofree char *name = step_name(step, days->first + i);
        if (!member_is(current, KEY_NAMES[step], name)) {
            if (current)
                set_figures(current, &of_step, set->name);
            json_array_append_new(steps, current = json_pack("{s:s}", KEY_NAMES[step], name));
            of_step = (Sum){0};
        }
        add_day(&of_step, own, cluster);
        add_day(&total, own, cluster);
        first = first < 0 ? i : first;
        last = i;
    }
    if (current)
        set_figures(current, &of_step, set->name);
    json_object_set_new(object, "counted_from",
                        json_text(current ? day_format(days->first + first).text : NULL));
    json_object_set_new(object, "counted_to",
                        json_text(current ? day_format(days->first + last).text : NULL));
    set_figures(object, &total, set->name);
    double unplaced = total.own.of[ON_UNKNOWN_NODES] + total.own.of[ON_UNNAMED_NODES];
    json_object_set_new(object, "unplaced_cpu_hours",
                        current && !set->name && fleet->sets->len > 1 ? json_real(unplaced / HOUR_S)
                                                                      : json_null());
    json_object_set_new(object, "steps", steps);
}

/* Rows in force go before those that ended, rows that only describe before those with nodes, and then the
 * later. */
static bool outranks(const Entry *entry, const Entry *other, gint64 instant)
{
    if (span_has(entry->span, instant) != span_has(other->span, instant))
        return span_has(entry->span, instant);
    if (!entry->nodes != !other->nodes)
        return !entry->nodes;
    return entry->span.from > other->span.from;
}

static const char *stated_trait(const NodeSet *set, Trait trait)
{
    gint64 instant = set->ledger->served.to - 1;
    const Entry *best = NULL;
    for (guint i = 0; i < set->entries->len; i++) {
        const Entry *entry = set->entries->pdata[i];
        /* An owner stays until another is named, but nodes are dedicated only for as long as a row says. */
        bool applies = trait == TRAIT_ACCESS ? span_has(entry->span, instant) : entry->span.from <= instant;
        if (applies && entry->traits[trait] && (!best || outranks(entry, best, instant)))
            best = entry;
    }
    return best ? best->traits[trait] : NULL;
}

static bool is_all_dedicated(const Fleet *fleet)
{
    const Ledger *whole = fleet_set(fleet, 0)->ledger;
    gint64 nodes = 0;
    for (guint i = 1; i < fleet->sets->len; i++) {
        const NodeSet *set = fleet_set(fleet, i);
        if (set->ledger->served.to == whole->served.to &&
            g_strcmp0(stated_trait(set, TRAIT_ACCESS), DEDICATED) == 0)
            nodes += set->ledger->size.nodes;
    }
    return nodes >= whole->size.nodes;
}

static const char *trait_of(const Fleet *fleet, const NodeSet *set, Trait trait)
{
    const char *value = stated_trait(set, trait);
    if (value || trait == TRAIT_DESCRIPTION)
        return value;
    if (set->name)
        value = stated_trait(fleet_set(fleet, 0), trait);
    if (value || trait == TRAIT_OWNER)
        return value;
    return !set->name && is_all_dedicated(fleet) ? DEDICATED : "open";
}

void statement_append(json_t *list, const char *cluster, const Fleet *fleet, Zone *zone, Key step)
{
    for (guint i = 0; i < fleet->sets->len; i++) {
        const NodeSet *set = fleet_set(fleet, i);
        const Ledger *ledger = set->ledger;
        if (span_is_empty(ledger->served))
            continue;
        json_t *object = json_pack("{s:o, s:o}", "cluster", json_text(cluster), "set", json_text(set->name));
        for (Trait trait = 0; trait < TRAITS; trait++)
            json_object_set_new(object, TRAIT_NAMES[trait], json_text(trait_of(fleet, set, trait)));
        json_object_set_new(object, "nodes", json_integer(ledger->size.nodes));
        json_object_set_new(object, "cpus", json_integer(ledger->size.cpus));
        json_object_set_new(object, "gpus", json_integer(ledger->size.gpus));
        json_object_set_new(object, "first_day",
                            json_string(day_format(zone_day(zone, ledger->served.from)).text));
        json_object_set_new(object, "last_day",
                            json_string(day_format(zone_day(zone, ledger->served.to - 1)).text));
        set_hours(object, fleet, set, step);
        json_array_append_new(list, object);
    }
}
