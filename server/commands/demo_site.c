#include "server/commands/demo_site.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/demo/demo.h"
#include "core/import/import.h"
#include "core/people/people_file.h"
#include "core/store/database.h"
#include "core/store/private_server.h"
#include "server/output.h"

enum { OPEN_FOLDERS = 16 };

static void close_file(FILE *file)
{
    (void)fclose(file);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, close_file)

/*
 * Nobody can have prepared a folder with a new, random name, and nothing in it is anybody else's.
 * Others may pass through it because, under root, the database belongs to another account.
 */
static char *make_folder(const char *parent, GError **error)
{
    char absolute[PATH_MAX];
    mode_t mask = umask(0022);
    bool found = g_mkdir_with_parents(parent, 0755) == 0 && realpath(parent, absolute);
    g_autofree char *folder = found ? g_build_filename(absolute, "quipu-demo-XXXXXX", NULL) : NULL;
    bool made = folder && g_mkdtemp_full(folder, 0711);
    umask(mask);
    if (made)
        return g_steal_pointer(&folder);
    error_set(error, ERROR_FAILED, "cannot create a folder in %s: %s; choose another with --directory",
              parent, g_strerror(errno));
    return NULL;
}

static void replace(char **setting, const char *value)
{
    g_free(*setting);
    *setting = g_strdup(value);
}

Settings *demo_site_create(const char *parent, GError **error)
{
    g_autofree char *folder = make_folder(parent, error);
    if (!folder)
        return NULL;
    Settings *settings = settings_defaults();
    replace(&settings->name, DEMO_SITE_NAME);
    replace(&settings->timezone, DEMO_TIMEZONE);
    replace(&settings->admins, DEMO_ADMIN);
    replace(&settings->directory, folder);
    return settings;
}

static bool cannot_write(const char *path, GError **error)
{
    return fail(error, ERROR_FAILED, "cannot write %s: %s", path, g_strerror(errno));
}

static bool load_people(Db *db, const Settings *settings, GError **error)
{
    g_autofree char *path = g_build_filename(settings->directory, "people.csv", NULL);
    g_autoptr(FILE) file = fopen(path, "we");
    if (file)
        demo_write_people(file);
    if (!file || fflush(file) != 0 || ferror(file))
        return cannot_write(path, error);
    return people_import(db, path, DATE_ORDER_UNKNOWN, &(PeopleSummary){0}, error);
}

static void show_reject(G_GNUC_UNUSED void *data, const char *message)
{
    output_message("%s", message);
}

static bool load_jobs(Db *db, const Settings *settings, gint64 now, int days, GError **error)
{
    g_autofree char *path = g_build_filename(settings->directory, "sacct.txt", NULL);
    g_autoptr(FILE) file = fopen(path, "we");
    if (file)
        demo_write_jobs(file, now, days);
    if (!file || fflush(file) != 0 || ferror(file))
        return cannot_write(path, error);
    const ImportOptions options = {.progress = output_progress, .reject = show_reject};
    g_auto(ImportSummary) summary = {0};
    bool done = import_jobs(db, settings->timezone, path, &options, &summary, error);
    output_progress_clear();
    return done;
}

bool demo_site_load(const Settings *settings, gint64 now, int days, GError **error)
{
    g_autoptr(Db) db = database_open_writer(settings, NULL, error);
    return db && load_people(db, settings, error) && load_jobs(db, settings, now, days, error);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

bool demo_site_remove(Settings *settings, GError **error)
{
    g_autoptr(Settings) owned = settings;
    bool was_running;
    if (!private_server_stop(owned->directory, &was_running, error))
        return false;
    return nftw(owned->directory, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0 ||
           fail(error, ERROR_FAILED, "cannot remove %s: %s", owned->directory, g_strerror(errno));
}
