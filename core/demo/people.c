#include "core/demo/people.h"

#include "core/demo/chance.h"
#include "core/demo/demo.h"

enum { SEED = 1532, FIRST_UID = 20001, STORES_ONLY_EVERY = 19, HAS_LEFT = 5 };

/* The two lengths are coprime, so stepping through both at once repeats no login. */
static const char *const given_names[] = {
    "alice", "amir",  "bianca", "chen",  "dara",  "diego", "elif", "emil", "farah", "hugo",
    "ines",  "ivan",  "jana",   "jonas", "kenji", "lara",  "luis", "maya", "nadia", "noah",
    "olga",  "pavel", "priya",  "rui",   "sara",  "teo",   "vera", "yara", "zofia",
};
static const char *const family_names[] = {
    "abara", "berg",   "cerny", "duarte", "engel",  "faria", "gomez", "haddad",
    "ito",   "jansen", "kaya",  "lobo",   "moreau", "nunes", "okoye", "park",
    "quinn", "rossi",  "sousa", "tran",   "urban",  "vidal", "weiss",
};
static const char *const name_endings[] = {"", "", ".sh", "_v2", "_final", "_batch", "_new", ".sbatch"};

static const char *pick(GRand *rand, const char *const *words, int count)
{
    return words[g_rand_int_range(rand, 0, count)];
}

static int round_up(double value, int unit)
{
    return ((int)(value / unit) + 1) * unit;
}

static int choose_cpus(GRand *rand, const DemoHabit *habit)
{
    static const int halves[] = {1, 2, 2, 4};
    int cpus = habit->application->cpus * halves[g_rand_int_range(rand, 0, G_N_ELEMENTS(halves))] / 2;
    return CLAMP(cpus, 1, habit->partition->max_cpus);
}

static int choose_mib(GRand *rand, const DemoHabit *habit, gboolean careful)
{
    int most = habit->partition->max_mib_per_cpu;
    if (!careful && demo_chance(rand, 0.6))
        return habit->cpus * most;
    int per_cpu = round_up(1.5 * habit->used_mib / habit->cpus, DEMO_DEFAULT_MIB_PER_CPU);
    return habit->cpus * MIN(per_cpu, most);
}

static int choose_time_limit(GRand *rand, const DemoHabit *habit, gboolean careful)
{
    int most = habit->partition->time_limit;
    if (!careful && demo_chance(rand, 0.5))
        return most;
    int limit = round_up(habit->seconds * (careful ? 2.5 : 8), 30 * DEMO_MINUTE);
    return MIN(limit, most);
}

static DemoHabit invent_habit(GRand *rand, const DemoApplication *application, gboolean careful)
{
    DemoHabit habit = {
        .application = application,
        .partition = &demo_partitions[application->hardware][application->queue],
        .gpus = application->hardware != DEMO_CPU,
    };
    /* OnDemand names its own jobs. */
    const char *ending =
        application->queue == DEMO_GUI ? "" : pick(rand, name_endings, G_N_ELEMENTS(name_endings));
    g_snprintf(habit.name, sizeof habit.name, "%s%s", application->name, ending);

    if (application->hardware == DEMO_GPU_WHOLE && application->queue == DEMO_SHORT &&
        demo_chance(rand, 0.15))
        habit.gpus = 2;
    habit.cpus = choose_cpus(rand, &habit);
    habit.seconds = demo_around(rand, application->seconds, 0.5);

    double mib_per_cpu = demo_around(rand, application->used_mib_per_cpu, 0.5);
    habit.used_mib = habit.cpus * MIN(mib_per_cpu, 0.7 * habit.partition->max_mib_per_cpu);

    /* The classic mistake: several CPUs for a program that uses one. */
    gboolean serial = !careful && demo_chance(rand, 0.12);
    double efficiency = serial ? 0.95 / habit.cpus : demo_around(rand, application->efficiency, 0.2);
    habit.efficiency = MIN(efficiency, 0.98);

    habit.mib = choose_mib(rand, &habit, careful);
    habit.time_limit = choose_time_limit(rand, &habit, careful);
    return habit;
}

static void invent_habits(GRand *rand, DemoPerson *person)
{
    const DemoApplication *const *applications = person->group->applications;
    for (int i = 0; i < DEMO_GROUP_APPLICATIONS; i++)
        person->habits[i] = invent_habit(rand, applications[i], demo_chance(rand, 0.45));

    DemoHardware hardware = applications[g_rand_int_range(rand, 0, DEMO_GROUP_APPLICATIONS)]->hardware;
    person->habits[DEMO_SESSION_HABIT] = invent_habit(rand, &demo_sessions[hardware], FALSE);
    person->habits[DEMO_TRIAL_HABIT] = invent_habit(rand, &demo_trials[hardware], FALSE);
}

static const char *fixed_login(int group, int member)
{
    if (group == 0 && member < 2)
        return member == 0 ? DEMO_LEAD : DEMO_USER;
    return group == DEMO_GROUP_COUNT - 1 && member == 0 ? DEMO_ADMIN : NULL;
}

static DemoPerson *invent_person(GRand *rand, guint number, int group, int member)
{
    DemoPerson *person = g_new0(DemoPerson, 1);
    const char *login = fixed_login(group, member);
    if (login)
        g_strlcpy(person->login, login, sizeof person->login);
    else
        g_snprintf(person->login, sizeof person->login, "%s.%s",
                   given_names[number % G_N_ELEMENTS(given_names)],
                   family_names[number % G_N_ELEMENTS(family_names)]);

    person->number = (int)number;
    person->uid = FIRST_UID + (int)number;
    person->group = &demo_groups[group];
    person->leads = member == 0;
    person->featured = login && group == 0;

    gboolean founder = login || person->leads || demo_chance(rand, 0.27);
    person->joined_days_ago = founder ? G_MAXINT : g_rand_int_range(rand, 10, DEMO_SITE_AGE_DAYS);
    person->left_days_ago = -1;
    if (!founder && demo_chance(rand, 0.15))
        person->left_days_ago = person->joined_days_ago - g_rand_int_range(rand, 180, 540);

    person->jobs_a_day = person->featured ? 1.5 : demo_around(rand, 0.45, 1.2);
    person->failure_rate = person->featured ? 0.08 : demo_around(rand, 0.05, 0.8);
    if (!person->leads && number % STORES_ONLY_EVERY == STORES_ONLY_EVERY / 2)
        person->jobs_a_day = 0;
    /* The lead's group has those whose files its page should point at; one of them has left. */
    if (number <= HAS_LEFT) {
        person->joined_days_ago = G_MAXINT;
        person->left_days_ago = number == HAS_LEFT ? 150 : -1;
    }
    invent_habits(rand, person);
    return person;
}

GPtrArray *demo_people_invent(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(SEED);
    GPtrArray *people = g_ptr_array_new_with_free_func(g_free);
    for (int group = 0; group < DEMO_GROUP_COUNT; group++)
        for (int member = 0; member < demo_groups[group].members; member++)
            g_ptr_array_add(people, invent_person(rand, people->len, group, member));
    return people;
}

gboolean demo_has_account(const DemoPerson *person, int ago)
{
    int days = ago / DEMO_DAY;
    return days <= person->joined_days_ago && days + DEMO_DAYS_KEPT >= person->left_days_ago;
}
