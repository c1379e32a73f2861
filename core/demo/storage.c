/* Three file systems, as Quipu's own storage CSV. What anybody holds is a function of the day. */
#include <math.h>

#include "core/demo/outputs.h"
#include "core/demo/spelling.h"

#define GB 1e9
#define TB 1e12
#define HARD_LIMIT 1.2 /* times the soft one */

/* Owners are read daily of late and weekly before, for a year, which keeps the import short. */
enum { DAILY_DAYS = 7, OWNER_DAYS = 364, LEAST_DAYS = 120 };

/* The places in the first group of those whom its lead should talk to. */
enum { THE_USER = 1, GROWS_FAST = 2, OVER_QUOTA = 3, SMALL_FILES = 4 };
enum { SURGE_DAYS = 100, FULL_IN_DAYS = 49 };

typedef enum { HOME, PROJECT, SCRATCH, FILESYSTEMS } Filesystem;

typedef struct {
    double bytes, files;
} Held;

static const struct {
    const char *name;
    Held usual, user_limit, capacity;
    double bend; /* 1 for steady growth; above it, growth that gathers pace */
} PLACES[FILESYSTEMS] = {
    [HOME] = {"home", {14 * GB, 110e3}, {50 * GB, 500e3}, {8 * TB, 60e6}, 0.7},
    [PROJECT] = {"project", {1.1 * TB, 160e3}, .capacity = {400 * TB, 120e6}, .bend = 1.25},
    [SCRATCH] = {"scratch", {420 * GB, 300e3}, .capacity = {300 * TB, 90e6}, .bend = 1},
};

/* From -1 to 1, and the same each time. */
static double trait(const DemoPerson *person, int which)
{
    return 2 * fmod(fabs(sin(1 + person->number * 12.9898 + which * 78.233)) * 43758.5453, 1) - 1;
}

static Held held_today(const DemoPerson *person, Filesystem place)
{
    double spread = place == HOME ? 1.3 : 2, size = trait(person, place);
    Held held = {PLACES[place].usual.bytes * exp2(spread * size),
                 PLACES[place].usual.files * exp2(0.6 * spread * (size + trait(person, (int)place + 3)))};
    if (place == HOME && person->number == THE_USER)
        return (Held){31 * GB, 436e3};
    if (place == HOME && person->number == OVER_QUOTA)
        held.bytes = 1.07 * PLACES[HOME].user_limit.bytes;
    if (place == SCRATCH && person->number == SMALL_FILES)
        return (Held){340 * GB, 11.2e6};
    return held;
}

/* A negative `ago` is in the future. Those who have left leave their files behind. */
static Held held_by(const DemoPerson *person, Filesystem place, int ago)
{
    int age = MIN(person->joined_days_ago, DEMO_SITE_AGE_DAYS), last = MAX(person->left_days_ago, 0);
    if (ago > age)
        return (Held){0};
    int day = person->left_days_ago > 0 ? MAX(ago, last) : ago;
    double grown = pow((age - day + 30.0) / (MAX(age - last, 240) + 30), PLACES[place].bend);
    double swing = place == SCRATCH ? 0.04 : 0.006;
    grown *= 1 + swing * (sin(day / (7 + 4 * trait(person, 7)) + person->number) - sin(person->number));
    Held held = held_today(person, place);
    held = (Held){held.bytes * grown, held.files * grown};
    if (place == PROJECT && person->number == GROWS_FAST)
        held.bytes += 70 * GB * MAX(SURGE_DAYS - ago, 0);
    return held;
}

/* Of all groups, for NULL. */
static Held held_by_group(const Demo *demo, const DemoGroup *group, Filesystem place, int ago)
{
    Held sum = {0};
    for (guint i = 0; i < demo->people->len; i++) {
        const DemoPerson *person = g_ptr_array_index(demo->people, i);
        Held held = !group || person->group == group ? held_by(person, place, ago) : (Held){0};
        sum = (Held){sum.bytes + held.bytes, sum.files + held.files};
    }
    return sum;
}

static Held limit_of_group(const Demo *demo, const DemoGroup *group)
{
    gboolean is_first = group == demo_groups;
    Held needed = held_by_group(demo, group, PROJECT,
                                is_first ? -FULL_IN_DAYS : -200 - 60 * (int)(group - demo_groups));
    double unit = is_first ? TB / 2 : 5 * TB;
    return (Held){ceil(needed.bytes / unit) * unit, ceil(needed.files / 2e6) * 4e6};
}

static DemoCell unless_zero(double amount)
{
    return amount > 0 ? demo_cell("%.0f", amount) : (DemoCell){""};
}

static void write_row(FILE *out, const char *start, const char *user, const char *group, Held held,
                      Held limit)
{
    double room = *user || *group ? HARD_LIMIT : 0;
    if (held.bytes > 0)
        (void)fprintf(out, "%s,%s,%s,%.0f,%.0f,%s,%s,%s,%s\n", start, user, group, held.bytes, held.files,
                      unless_zero(limit.bytes).text, unless_zero(limit.files).text,
                      unless_zero(room * limit.bytes).text, unless_zero(room * limit.files).text);
}

static void write_day(FILE *out, const Demo *demo, Filesystem place, int ago, const Held *group_limits)
{
    DemoCell start = demo_cell("%s,%s", demo_day(demo->now, ago).text, PLACES[place].name);
    write_row(out, start.text, "", "", held_by_group(demo, NULL, place, ago), PLACES[place].capacity);
    if (ago > OWNER_DAYS || (ago > DAILY_DAYS && ago % 7))
        return;
    for (guint i = 0; i < demo->people->len; i++) {
        const DemoPerson *person = g_ptr_array_index(demo->people, i);
        write_row(out, start.text, person->login, "", held_by(person, place, ago), PLACES[place].user_limit);
    }
    for (int i = 0; place == PROJECT && i < DEMO_GROUP_COUNT; i++)
        write_row(out, start.text, "", demo_groups[i].name, held_by_group(demo, &demo_groups[i], place, ago),
                  group_limits[i]);
}

void demo_write_storage(FILE *out, const Demo *demo, G_GNUC_UNUSED int ago)
{
    Held group_limits[DEMO_GROUP_COUNT];
    for (int i = 0; i < DEMO_GROUP_COUNT; i++)
        group_limits[i] = limit_of_group(demo, &demo_groups[i]);
    (void)fputs(
        "date,filesystem,user,group,bytes,files,byte_limit,file_limit,byte_hard_limit,file_hard_limit\n",
        out);
    for (int day = CLAMP(demo->days, LEAST_DAYS, DEMO_SITE_AGE_DAYS); day >= 0; day--)
        for (Filesystem place = 0; place < FILESYSTEMS; place++)
            write_day(out, demo, place, day, group_limits);
}

void demo_write_grace(FILE *out, const Demo *demo, G_GNUC_UNUSED int ago)
{
    const DemoPerson *person = g_ptr_array_index(demo->people, OVER_QUOTA);
    Held held = held_by(person, HOME, 0), limit = PLACES[HOME].user_limit;
    (void)fprintf(
        out,
        "Disk quotas for usr %s (uid %d):\nFilesystem kbytes quota limit grace files quota limit grace\n"
        "%s %.0f* %.0f %.0f 4d18h %.0f %.0f %.0f -\n",
        person->login, person->uid, PLACES[HOME].name, held.bytes / 1024, limit.bytes / 1024,
        HARD_LIMIT * limit.bytes / 1024, held.files, limit.files, HARD_LIMIT * limit.files);
}
