#include "server/doctor/doctor.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/store/query.h"
#include "handlers/api.h"

static const struct {
    const char *name;
    void (*run)(Doctor *doctor);
} CHECKS[] = {
    {"settings", check_settings},  {"database", check_database}, {"socket", check_socket},
    {"slurm", check_slurm},        {"gpus", check_gpus},         {"data", check_data},
    {"timezone", check_time_zone}, {"ondemand", check_ondemand}, {"site_files", check_site_files},
};

void doctor_clear(Doctor *doctor)
{
    g_clear_pointer(&doctor->pool, pool_free);
    g_clear_pointer(&doctor->settings, settings_free);
    json_decref(doctor->findings);
}

void doctor_examine(Doctor *doctor)
{
    doctor->findings = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(CHECKS) && (i == 0 || doctor->settings); i++) {
        doctor->check = CHECKS[i].name;
        CHECKS[i].run(doctor);
    }
}

static void report(Doctor *doctor, const char *state, const char *fix, const char *format, va_list arguments)
{
    g_autofree char *finding = g_strdelimit(g_strdup_vprintf(format, arguments), "\n", ' ');
    json_array_append_new(doctor->findings,
                          json_pack("{s:s, s:s, s:o, s:o}", "check", doctor->check, "state", state, "finding",
                                    json_text(finding), "fix", json_text(fix)));
}

void doctor_fine(Doctor *doctor, const char *format, ...)
{
    const json_t *last = json_array_get(doctor->findings, json_array_size(doctor->findings) - 1);
    if (g_strcmp0(member_text(last, "check"), doctor->check) == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    report(doctor, "ok", NULL, format, arguments);
    va_end(arguments);
}

void doctor_skip(Doctor *doctor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(doctor, "skipped", NULL, format, arguments);
    va_end(arguments);
}

void doctor_problem(Doctor *doctor, const char *fix, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(doctor, "problem", fix, format, arguments);
    va_end(arguments);
    doctor->problems++;
}

static bool has_database(Doctor *doctor)
{
    if (!doctor->pool)
        doctor_skip(doctor, "this needs the database");
    return doctor->pool != NULL;
}

json_t *doctor_ask(Doctor *doctor, const char *target)
{
    if (!has_database(doctor))
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Reply) reply = api_answer(&(Api){.settings = doctor->settings, .pool = doctor->pool},
                                        &(Request){.method = "GET", .target = target, .user = "root"});
    if (reply_check(reply, &error))
        return reply_parse(reply);
    doctor_problem(doctor, NULL, "%s", error->message);
    return NULL;
}

json_t *doctor_query(Doctor *doctor, const char *statement)
{
    if (!has_database(doctor))
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Query) query = query_new(statement);
    Db *db = pool_take(doctor->pool, &error);
    json_t *rows = db ? query_objects(query, db, &error) : NULL;
    if (db)
        pool_give_back(doctor->pool, db);
    if (!rows)
        doctor_problem(doctor, NULL, "%s", error->message);
    return rows;
}

char *doctor_find_closed(const char *path)
{
    char real[PATH_MAX];
    g_autofree char *place = g_strdup(realpath(path, real) ? real : path);
    for (struct stat status; stat(place, &status) == 0 && strcmp(place, "/") != 0;) {
        if (!(status.st_mode & (S_ISDIR(status.st_mode) ? S_IXOTH : S_IROTH)))
            return g_steal_pointer(&place);
        char *above = g_path_get_dirname(place);
        g_free(place);
        place = above;
    }
    return NULL;
}
