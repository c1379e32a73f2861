/* The invented site's users and their habits. */
#pragma once

#include "core/demo/site.h"

/* Their group's applications, in its order, then a session and a trial run. */
enum { DEMO_SESSION_HABIT = DEMO_GROUP_APPLICATIONS, DEMO_TRIAL_HABIT, DEMO_HABIT_COUNT };

/* A job script that someone keeps submitting: what it asks for, and what it typically needs. */
typedef struct {
    const DemoApplication *application;
    const DemoPartition *partition;
    char name[48];
    int cpus;
    int gpus;
    int mib;
    int time_limit;
    double seconds;
    double used_mib;
    double efficiency;
} DemoHabit;

typedef struct {
    char login[32];
    int number; /* their place among all */
    int uid;
    const DemoGroup *group;
    gboolean leads;
    gboolean featured; /* the demo's user or lead, whose pages must never be empty */
    int joined_days_ago;
    int left_days_ago; /* negative for those who are still here */
    double jobs_a_day;
    double failure_rate;
    DemoHabit habits[DEMO_HABIT_COUNT];
} DemoPerson;

/* Every DemoPerson, the same at each call. The caller owns the array, which owns its elements. */
GPtrArray *demo_people_invent(void);

/* Whether Slurm knew them `ago` seconds before the present. */
gboolean demo_has_account(const DemoPerson *person, int ago);
