#include "core/store/private_server.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "core/base/systemd.h"
#include "core/store/db.h"
#include "core/store/pg_folder.h"
#include "core/store/pg_tools.h"

#define SOCKET_NAME ".s.PGSQL.5432"

/* The unit of the packages, and the directory that it looks after. */
#define UNIT "quipu-database.service"
#define UNIT_DIRECTORY "/var/lib/quipu"

/* Recovery, the last checkpoint and the statement of a dead server's process may each have gigabytes to
 * write. */
#define LONGEST_WAIT_S 600

typedef struct {
    char *data;
    PgTools tools;
    int lock;
} Server;

/*
 * On the command line, not in postgresql.conf, so that the folder can be moved. On two cores, the second of
 * the two workers that PostgreSQL gives a query makes it slower.
 */
static char *server_options(const char *before, const char *after)
{
    return g_strconcat(before,
                       "-c listen_addresses= -c port=5432 -c unix_socket_directories=. "
                       "-c unix_socket_permissions=0700 -c shared_buffers=256MB -c max_wal_size=4GB "
                       "-c random_page_cost=1.5",
                       g_get_num_processors() <= 2 ? " -c max_parallel_workers_per_gather=1" : "", after,
                       NULL);
}

static void server_clear(Server *server)
{
    g_free(server->data);
    g_free(server->tools.folder);
    if (server->lock >= 0)
        close(server->lock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Server, server_clear)

static char *data_folder(const char *directory)
{
    return g_build_filename(directory, "postgres", NULL);
}

char *private_server_url(const char *directory)
{
    g_autofree char *data = data_folder(directory);
    g_autofree char *host = g_uri_escape_string(data, NULL, FALSE);
    return g_strdup_printf("postgresql://quipu@%s:5432/quipu", host);
}

static PGPing ping(const char *directory)
{
    g_autofree char *url = private_server_url(directory);
    const char *keys[] = {"connect_timeout", "dbname", NULL},
               *values[] = {G_STRINGIFY(DB_PATIENCE_S), url, NULL};
    return PQpingParams(keys, values, true);
}

static bool is_ready(const char *directory)
{
    return ping(directory) == PQPING_OK;
}

static bool system_error(const char *action, const char *path, GError **error)
{
    return fail(error, ERROR_UNAVAILABLE, "cannot %s %s: %s; %ssee [database] directory in the settings",
                action, path, g_strerror(errno), errno == EACCES && geteuid() != 0 ? "use sudo, or " : "");
}

/* PostgreSQL refuses to run as root. */
static const struct passwd *choose_owner(const char *data)
{
    struct stat status;
    if (geteuid() != 0)
        return getpwuid(geteuid());
    if (stat(data, &status) == 0)
        return getpwuid(status.st_uid);
    const struct passwd *owner = getpwnam("quipu");
    owner = owner ? owner : getpwnam("postgres");
    return owner;
}

static bool server_open(Server *server, const char *directory, GError **error)
{
    server->data = data_folder(directory);
    const struct passwd *owner = choose_owner(server->data);
    if (!owner && geteuid() == 0)
        return fail(error, ERROR_UNAVAILABLE,
                    "no account can own the database in %s; create one with useradd --system quipu",
                    directory);
    server->tools.uid = owner ? owner->pw_uid : geteuid();
    server->tools.gid = owner ? owner->pw_gid : getegid();

    g_autofree char *path = g_build_filename(directory, "postgres.lock", NULL);
    server->lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (server->lock < 0 || (geteuid() == 0 && fchown(server->lock, server->tools.uid, -1) != 0) ||
        flock(server->lock, LOCK_EX) != 0)
        return system_error("lock", path, error);
    return pg_tools_find(&server->tools, server->data, error);
}

/* Not a walk of our own, which the tree's owner could lead astray with a link while root is in it. */
static void remove_draft(char *draft)
{
    char *command[] = {"/bin/rm", "-rf", "--", draft, NULL};
    g_spawn_sync(NULL, command, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL, NULL, NULL);
}

/* Once it holds data, no power cut may give it the draft's name back. */
static bool move_for_good(const char *draft, const char *data)
{
    g_autofree char *parent = g_path_get_dirname(data);
    int folder = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return false;
    bool is_moved = rename(draft, data) == 0 && (fsync(folder) == 0 || errno == EINVAL);
    close(folder);
    return is_moved;
}

/* Builds it beside its place and moves it there, so that one cut short is never taken for a database. */
static bool create_cluster(const Server *server, GError **error)
{
    g_autofree char *draft = g_strconcat(server->data, ".draft", NULL);
    /* So nobody still works on a draft that is found here. */
    PgTools tools = server->tools;
    tools.shared_lock = server->lock;
    remove_draft(draft);
    if (mkdir(draft, 0700) != 0 || (geteuid() == 0 && lchown(draft, tools.uid, tools.gid) != 0))
        return system_error("create", server->data, error);
    const char *initdb[] = {"initdb",          "--pgdata",    draft,          "--username=quipu",
                            "--encoding=UTF8", "--no-locale", "--auth=trust", NULL};
    const char *single[] = {"postgres", "--single", "-D", draft, "-c", "exit_on_error=on", "postgres", NULL};
    if (!pg_tools_run(&tools, initdb, "", error) ||
        !pg_tools_run(&tools, single, "CREATE DATABASE quipu\n", error)) {
        remove_draft(draft);
        g_prefix_error(
            error,
            "cannot create the database in %s (it needs 100 MB, and the account %s must be able to "
            "reach that folder; see [database] directory): ",
            server->data, geteuid() == 0 ? "that runs PostgreSQL" : g_get_user_name());
        return false;
    }
    return move_for_good(draft, server->data) || system_error("create", server->data, error);
}

static gint64 seconds_from_now(int seconds)
{
    return g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND;
}

/* Until the server is ready, or nothing is left of it. One that recovers or stops refuses connections. */
static bool settle(const Server *server, const char *directory, bool *is_up, GError **error)
{
    gint64 give_up = seconds_from_now(LONGEST_WAIT_S), answer_by = seconds_from_now(DB_PATIENCE_S);
    for (PgLife life; (life = pg_folder_life(server->data)) != PG_STOPPED; g_usleep(G_USEC_PER_SEC / 20)) {
        PGPing answer = ping(directory);
        if ((*is_up = answer == PQPING_OK))
            return true;
        if (answer == PQPING_REJECT || life == PG_ORPHANED)
            answer_by = seconds_from_now(DB_PATIENCE_S);
        if (g_get_monotonic_time() >= MIN(give_up, answer_by))
            return fail(error, ERROR_UNAVAILABLE, "the database in %s %s", server->data,
                        life == PG_ORPHANED
                            ? "has crashed, but some of its processes still run; end them"
                            : "runs, but does not answer; see its server.log, and whether its disk answers");
    }
    *is_up = false;
    pg_folder_unlock(server->data, SOCKET_NAME);
    return true;
}

static bool launch(const Server *server, const char *directory, GError **error)
{
    g_autofree char *log = g_build_filename(server->data, "server.log", NULL);
    /* When an ordinary user logs out, logind removes their shared memory from under the server. */
    g_autofree char *options =
        server_options("", geteuid() == 0 ? "" : " -c dynamic_shared_memory_type=mmap");
    const char *timeout = "--timeout=" G_STRINGIFY(LONGEST_WAIT_S);
    const char *start[] = {"pg_ctl", "start",    "--pgdata", server->data, "--log", log,
                           "--wait", "--silent", timeout,    "-o",         options, NULL};
    g_autoptr(GError) cause = NULL;
    /* The second attempt is for a start that lost to one which a killed command had begun. */
    for (int attempt = 0; attempt < 2; attempt++) {
        bool is_up = false;
        g_clear_error(&cause);
        if (!settle(server, directory, &is_up, error))
            return false;
        if (is_up || (pg_tools_run(&server->tools, start, "", &cause) && is_ready(directory)))
            return true;
    }
    error_set(error, ERROR_UNAVAILABLE, "cannot start the database (%s says why): %s", log,
              cause ? cause->message : "it does not answer");
    pg_folder_blame_disk(server->data, error);
    return false;
}

static bool halt(const Server *server, GError **error)
{
    const char *timeout = "--timeout=" G_STRINGIFY(LONGEST_WAIT_S);
    const char *stop[] = {"pg_ctl", "stop", "--pgdata", server->data, "--mode=fast", "--wait", timeout, NULL};
    return pg_tools_run(&server->tools, stop, "", error);
}

static bool check_directory(const char *directory, GError **error)
{
    g_autofree char *data = data_folder(directory);
    if (strlen(data) + sizeof "/" SOCKET_NAME > sizeof((struct sockaddr_un){0}.sun_path) || strchr(data, ','))
        return fail(error, ERROR_INPUT,
                    "[database] directory: %s is too long for a unix socket, or has a comma; choose another",
                    directory);
    return access(data, X_OK) == 0 || errno == ENOENT || system_error("open", data, error);
}

static bool server_open_or_create(Server *server, const char *directory, GError **error)
{
    if (g_mkdir_with_parents(directory, 0755) != 0)
        return system_error("create", directory, error);
    return server_open(server, directory, error) &&
           (access(server->data, F_OK) == 0 || create_cluster(server, error));
}

/* Started from root's shell, the server would lack the unit's sandbox and end with the login session. */
static bool start_as_unit(const char *directory)
{
    return geteuid() == 0 && strcmp(directory, UNIT_DIRECTORY) == 0 && systemd_start(UNIT) &&
           is_ready(directory);
}

bool private_server_start(const char *directory, bool create, GError **error)
{
    g_autofree char *data = data_folder(directory);
    if (!check_directory(directory, error))
        return false;
    if (is_ready(directory))
        return true;
    if (access(data, F_OK) != 0 && !create)
        return fail(error, ERROR_UNAVAILABLE, "there is no database in %s yet; run quipu import jobs FILE",
                    directory);
    if (start_as_unit(directory))
        return true;
    g_auto(Server) server = {.lock = -1};
    return server_open_or_create(&server, directory, error) && launch(&server, directory, error);
}

bool private_server_exec(const char *directory, GError **error)
{
    g_auto(Server) server = {.lock = -1};
    if (!check_directory(directory, error) || !server_open_or_create(&server, directory, error))
        return false;
    bool is_up = false;
    if (!settle(&server, directory, &is_up, error) || (is_up && !halt(&server, error)))
        return false;
    g_autofree char *command = server_options("postgres -D DATA ", "");
    g_auto(GStrv) postgres = g_strsplit(command, " ", -1);
    g_free(postgres[2]);
    postgres[2] = g_strdup(server.data);
    return pg_tools_exec(&server.tools, (const char *const *)postgres, error);
}

bool private_server_stop(const char *directory, bool *was_running, GError **error)
{
    g_autofree char *data = data_folder(directory);
    *was_running = false;
    if (access(data, X_OK) != 0)
        return errno == ENOENT || system_error("open", data, error);
    g_auto(Server) server = {.lock = -1};
    if (!server_open(&server, directory, error))
        return false;
    *was_running = pg_folder_life(server.data) == PG_RUNNING;
    return !*was_running || halt(&server, error);
}
