/* The check of the app's place in Open OnDemand. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/doctor/doctor.h"

#define APPS "/var/www/ood/apps/sys"
#define STAGED_APPS "/var/lib/ondemand-nginx/config/apps/sys"
#define STAGE_SETTINGS "/etc/ood/config/nginx_stage.yml"
#define SOCKET_VARIABLE "QUIPU_SOCKET"
#define STAGE "/opt/ood/nginx_stage/sbin/update_nginx_stage"

static bool file_has(const char *path, const char *text)
{
    g_autofree char *contents = NULL;
    return g_file_get_contents(path, &contents, NULL, NULL) && strstr(contents, text);
}

/* A site may give the app any name, so it is known by its relay. The caller frees the name. */
static char *find_app(const char *apps)
{
    g_autoptr(GDir) listing = g_dir_open(apps, 0, NULL);
    char *found = NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *relay = g_build_filename(apps, name, "app.js", NULL);
        /* OnDemand passes over a name with a dot, such as that of a backup. */
        if (!found && !strchr(name, '.') && file_has(relay, SOCKET_VARIABLE))
            found = g_strdup(name);
    }
    return found;
}

/* This is how a site offers an app to some users only. */
static bool is_for_one_group(const char *app)
{
    struct stat status;
    return stat(app, &status) == 0 && status.st_gid != 0 && (status.st_mode & (S_IXGRP | S_IXOTH)) == S_IXGRP;
}

static void check_files(Doctor *doctor, const char *app)
{
    static const char *const needed[] = {"manifest.yml", "app.js"};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++) {
        g_autofree char *path = g_build_filename(app, needed[i], NULL);
        g_autofree char *closed = is_for_one_group(app) ? NULL : doctor_find_closed(path);
        if (access(path, F_OK) != 0)
            doctor_problem(doctor, "install the app again", "%s is missing, so the app is in no menu", path);
        else if (closed)
            doctor_problem(doctor, "open it with chmod o+rX",
                           "%s is closed to users, so they do not see the app", closed);
        if (closed)
            return;
    }
}

static void check_staging(Doctor *doctor, const char *name)
{
    g_autofree char *staged = g_strconcat(doctor->ondemand_root, STAGED_APPS "/", name, ".conf", NULL);
    g_autofree char *fix = g_strconcat("touch ", staged, " && " STAGE, NULL);
    if (!file_has(staged, "location"))
        doctor_problem(doctor, fix,
                       "nginx does not know the app yet, so users get OnDemand's \"Initialize App\" page");
}

static void check_socket_is_told(Doctor *doctor)
{
    g_autoptr(Settings) defaults = settings_defaults();
    const char *socket = doctor->settings->socket;
    g_autofree char *path = g_strconcat(doctor->ondemand_root, STAGE_SETTINGS, NULL);
    g_autofree char *fix =
        g_strdup_printf("set " SOCKET_VARIABLE ": %s under pun_custom_env in %s", socket, path);
    if (strcmp(socket, defaults->socket) != 0 && !(file_has(path, SOCKET_VARIABLE) && file_has(path, socket)))
        doctor_problem(doctor, fix, "the app looks for the service at %s", defaults->socket);
}

void check_ondemand(Doctor *doctor)
{
    g_autofree char *apps = g_strconcat(doctor->ondemand_root, APPS, NULL);
    g_autofree char *dashboard = g_build_filename(apps, "dashboard", NULL);
    if (access(dashboard, F_OK) != 0) {
        doctor_skip(doctor, "Open OnDemand is not installed here");
        return;
    }
    g_autofree char *name = find_app(apps);
    if (!name) {
        doctor_problem(doctor, "install the app's package, or copy ood-app there under the name usage",
                       "the app is not in %s", apps);
        return;
    }
    g_autofree char *app = g_build_filename(apps, name, NULL);
    check_files(doctor, app);
    check_staging(doctor, name);
    check_socket_is_told(doctor);
    doctor_fine(doctor, "the app is at /pun/sys/%s%s", name, is_for_one_group(app) ? ", for one group" : "");
}
