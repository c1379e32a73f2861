/* The checks of the database, and of what is in it. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "core/base/calendar.h"
#include "core/store/database.h"
#include "handlers/routes.h"
#include "server/doctor/doctor.h"

/* A site that imports by hand does so weekly or so, and even a small cluster has a job in that time. */
enum { STALE_DAYS = 10 };

void check_database(Doctor *doctor)
{
    const Settings *settings = doctor->settings;
    g_autoptr(GError) error = NULL;
    g_autoptr(Pool) pool = database_open_pool(settings, 1, &error);
    Db *db = pool ? pool_take(pool, &error) : NULL;
    if (!db) {
        /* To a user it is closed on purpose, and the socket's check tells whether the service can read it. */
        if (geteuid() != 0 &&
            (strstr(error->message, g_strerror(EACCES)) || strstr(error->message, "no password supplied"))) {
            doctor_skip(doctor, "this account may not open it; run quipu doctor as root");
            return;
        }
        bool is_unreachable = g_str_has_prefix(error->message, "cannot reach");
        doctor_problem(doctor,
                       is_unreachable
                           ? "check that it runs, [database] url, and that this account can read the passfile"
                           : NULL,
                       "%s", error->message);
        return;
    }
    pool_give_back(pool, db);
    doctor->pool = g_steal_pointer(&pool);
    g_autoptr(json_t) rows = doctor_query(doctor, "doctor_database");
    const json_t *facts = json_array_get(rows, 0);
    if (facts && !member_is_true(facts, "is_utf8"))
        doctor_problem(doctor, "make it again with quipu db roles, and restore a dump into it",
                       "its encoding is not UTF8");
    if (member(facts, "closed_table"))
        doctor_problem(doctor, "run quipu db roles again", "this role may not read the table %s",
                       member_text(facts, "closed_table"));
    doctor_fine(doctor, "PostgreSQL %s at %s, with every migration", member_text(facts, "version"),
                settings->url ? settings->url : settings->directory);
}

void check_time_zone(Doctor *doctor)
{
    const char *zone = doctor->settings->timezone;
    g_autoptr(json_t) rows = doctor_query(doctor, "doctor_time");
    const json_t *facts = json_array_get(rows, 0);
    const char *stored = member_text(facts, "stored_zone");
    if (stored && strcmp(stored, zone) != 0)
        doctor_problem(doctor, "run quipu db rebuild, or set [site] timezone back",
                       "the stored days were cut in %s, but the site's zone is %s", stored, zone);
    if (member(facts, "early_cluster"))
        doctor_problem(
            doctor,
            "check this machine's clock; if a file was read in the wrong zone, run quipu db forget and "
            "import it with --timezone",
            "%s has a job that was submitted %" G_GINT64_FORMAT " minutes from now",
            member_text(facts, "early_cluster"), member_int(facts, "ahead_s", 0) / MINUTE_S);
    doctor_fine(doctor, "%s", zone);
}

static void check_source(Doctor *doctor, const json_t *source)
{
    const char *state = member_text(source, "state"), *cluster = member_text(source, "cluster");
    if (strcmp(state, "failing") == 0)
        doctor_problem(doctor, NULL, "%s%s%s failed at %s: %s", member_text(source, "source"),
                       cluster ? " for " : "", cluster ? cluster : "", member_text(source, "failed_at"),
                       member_text(source, "error"));
    else if (strcmp(state, "late") == 0)
        doctor_problem(
            doctor, "systemctl enable --now quipu-collect.timer, or run quipu collect each minute from cron",
            "the collector has not run for %s since %s", cluster, member_text(source, "succeeded_at"));
}

void check_data(Doctor *doctor)
{
    g_autoptr(json_t) rows = doctor_query(doctor, "doctor_data");
    g_autoptr(json_t) status = rows ? doctor_ask(doctor, API_PREFIX "/status") : NULL;
    if (!status)
        return;
    size_t index;
    const json_t *source, *facts = json_array_get(rows, 0);
    json_array_foreach(member(status, "rows"), index, source)
        check_source(doctor, source);
    if (!member(facts, "last_day"))
        doctor_problem(doctor, "run quipu collect, or quipu import jobs FILE", "there are no jobs yet");
    else if (member_int(facts, "age_days", 0) > STALE_DAYS)
        doctor_problem(doctor, "import newer files, or run quipu collect each minute", "the data ends on %s",
                       member_text(facts, "last_day"));
    if (member(facts, "twin_cluster"))
        doctor_problem(doctor,
                       "run quipu db forget --cluster default, and import those files again with --cluster",
                       "jobs of %s are stored under the cluster default too, and count twice",
                       member_text(facts, "twin_cluster"));
    if (settings_group_source(doctor->settings) == GROUPS_PEOPLE && !member_is_true(facts, "has_people"))
        doctor_problem(doctor, "run quipu import people FILE",
                       "[site] groups is people, but no people file is imported");
    doctor_fine(doctor, "there are jobs up to %s", member_text(facts, "last_day"));
}

void check_gpus(Doctor *doctor)
{
    g_autoptr(json_t) clusters = doctor_query(doctor, "doctor_gpus");
    if (clusters && json_array_size(clusters) == 0)
        doctor_skip(doctor,
                    "Slurm's nodes, or the AccountingStorageTRES of its configuration, have not been read");
    size_t index;
    const json_t *cluster;
    json_array_foreach(clusters, index, cluster) {
        const char *missing = member_text(cluster, "missing");
        if (missing)
            doctor_problem(doctor,
                           "add that in slurm.conf, and restart slurmctld; it counts for jobs from then on",
                           "AccountingStorageTRES of %s lacks %s, so its GPU hours are not recorded%s",
                           member_text(cluster, "cluster"), missing,
                           member_is_true(cluster, "counts_gpus") ? " by type" : "");
    }
    doctor_fine(doctor, "accounting records every GPU that the nodes have");
}
