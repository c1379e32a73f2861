#include "core/store/pg_tools.h"

#include <gio/gio.h>
#include <grp.h>
#include <stdlib.h>
#include <unistd.h>

enum { OLDEST_RELEASE = 13, NEWEST_RELEASE = 40 };

/* Debian's place, then that of PostgreSQL's own RPMs. */
static char *find_release(int release)
{
    char *folders[] = {g_strdup_printf("/usr/lib/postgresql/%d/bin", release),
                       g_strdup_printf("/usr/pgsql-%d/bin", release)};
    char *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *program = g_build_filename(folders[i], "pg_ctl", NULL);
        if (!found && access(program, X_OK) == 0)
            found = folders[i];
        else
            g_free(folders[i]);
    }
    return found;
}

bool pg_tools_find(PgTools *tools, const char *data, GError **error)
{
    g_autofree char *path = g_build_filename(data, "PG_VERSION", NULL);
    g_autofree char *version = NULL;
    if (g_file_get_contents(path, &version, NULL, NULL))
        tools->folder = find_release((int)strtol(g_strstrip(version), NULL, 10));
    for (int release = NEWEST_RELEASE; !version && !tools->folder && release >= OLDEST_RELEASE; release--)
        tools->folder = find_release(release);

    g_autofree char *on_path = tools->folder ? NULL : g_find_program_in_path("pg_ctl");
    if (on_path)
        tools->folder = g_path_get_dirname(on_path);
    return tools->folder ||
           fail(error, ERROR_UNAVAILABLE,
                "PostgreSQL %s is not installed; install its server package, or set [database] url",
                version ? version : "13 or later");
}

/* A session of its own keeps a Ctrl-C that is meant for Quipu from the server. */
static void become_owner(void *data)
{
    const PgTools *tools = data;
    setsid();
    if (geteuid() == 0 && (setgroups(0, NULL) != 0 || setgid(tools->gid) != 0 || setuid(tools->uid) != 0))
        _exit(126);
}

bool pg_tools_run(const PgTools *tools, const char *const *arguments, const char *input, GError **error)
{
    g_auto(GStrv) command = g_strdupv((char **)arguments);
    g_free(command[0]);
    command[0] = g_build_filename(tools->folder, arguments[0], NULL);

    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    /* The caller's PG* variables and locale must not shape the server. */
    char *environment[] = {"PATH=/usr/bin:/bin", "LC_ALL=C", NULL};
    g_subprocess_launcher_set_environ(launcher, environment);
    g_subprocess_launcher_set_cwd(launcher, "/");
    g_subprocess_launcher_set_child_setup(launcher, become_owner, (void *)tools, NULL);
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)command, error);
    g_autofree char *output = NULL;
    if (!process || !g_subprocess_communicate_utf8(process, input, NULL, &output, NULL, error))
        return false;
    return g_subprocess_get_successful(process) ||
           fail(error, ERROR_UNAVAILABLE, "%s failed: %s", arguments[0], g_strstrip(output));
}
