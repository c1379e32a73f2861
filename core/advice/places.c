#include "core/advice/places.h"

#include <string.h>

#include "core/cluster/fit.h"
#include "core/cluster/hardware.h"

bool places_load(Places *places, Db *db, GError **error)
{
    *places = (Places){setups_load(db, NULL, error), json_object(), NULL};
    for (guint i = 0; places->setups && i < places->setups->len; i++) {
        const Setup *setup = places->setups->pdata[i];
        if (json_object_set_new(places->hardware, setup->name, hardware_load(db, setup->id, error)) != 0)
            return false;
    }
    return places->setups != NULL;
}

void places_clear(Places *places)
{
    g_clear_pointer(&places->setups, g_ptr_array_unref);
    json_decref(places->hardware);
    g_clear_error(&places->failure);
}

const json_t *places_kinds(const Places *places, const char *cluster, const char *partition)
{
    return member(member(member(places->hardware, cluster), partition), "kinds");
}

gint64 kinds_least(const json_t *kinds, const char *name)
{
    gint64 least = members_most(kinds, name);
    for (size_t i = 0; i < json_array_size(kinds); i++)
        least = MIN(least, member_int(json_array_get(kinds, i), name, 0));
    return least;
}

static Setup *setup_for(const Places *places, const Family *family)
{
    for (guint i = 0; i < places->setups->len; i++)
        if (strcmp(((Setup *)places->setups->pdata[i])->name, family->cluster) == 0)
            return places->setups->pdata[i];
    return NULL;
}

bool places_know_slurm(const Places *places, const Family *family)
{
    const Setup *setup = setup_for(places, family);
    return setup && json_array_size(setup->partitions) > 0;
}

static bool find_terms(Places *places, const Family *family, const json_t *partition, Terms *terms)
{
    return partition && !places->failure &&
           terms_of_user(setup_for(places, family), partition, family->user, terms, &places->failure);
}

const char *places_find(Places *places, const Family *family, const JobRequest *request, PlaceTest test,
                        const void *data)
{
    const Setup *setup = setup_for(places, family);
    const char *found = NULL;
    size_t index;
    const json_t *partition;
    json_array_foreach(setup ? setup->partitions : NULL, index, partition) {
        const char *name = member_text(partition, "name");
        const json_t *hardware = member(member(places->hardware, family->cluster), name);
        Terms terms;
        if ((found && !member_is_true(partition, "is_default")) || member_is_true(partition, "hidden") ||
            !test(name, member(hardware, "kinds"), data) || !find_terms(places, family, partition, &terms))
            continue;
        g_auto(Fit) fit = fit_request(&terms, hardware, request);
        /* The advice is one line, so it cannot also name an account or a QOS. */
        if (!fit.why_not && !fit.memory_adds_cpus && !terms.names_account && !terms.names_qos)
            found = name;
    }
    return found;
}

static bool find_latest_terms(Places *places, const Family *family, Terms *terms)
{
    const Setup *setup = setup_for(places, family);
    return setup && find_terms(places, family, setup_partition(setup, family->latest->partition), terms);
}

gint64 places_time_limit(Places *places, const Family *family)
{
    Terms terms;
    if (!find_latest_terms(places, family, &terms))
        return NO_LIMIT;
    g_autoptr(json_t) limits = limits_of(&terms);
    return limits_value(limits, "job", "time_s");
}

gint64 places_memory_of_a_cpu(Places *places, const Family *family)
{
    Terms terms;
    return find_latest_terms(places, family, &terms)
               ? member_int(terms_memory_source(&terms, "max"), "max_mem_per_cpu", 0)
               : 0;
}
