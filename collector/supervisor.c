#include "collector/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "collector/console.h"

/* The deadline is Slurm's. PostgreSQL may have to recover from a crash, or to migrate a large table. */
enum { DATABASE_DEADLINE_S = 3600 };

/* libslurm names the cause in its first lines. */
enum { QUOTED_LINES = 3 };

enum { FROM_NOTES, FROM_LOG, CHANNELS };

typedef struct {
    pid_t pid;
    struct pollfd channels[CHANNELS];
    int deadline_s;
    Party party;
    gint64 turn_began;
    GString *log;   /* the unfinished line */
    GString *quote; /* what was logged in this turn */
    int quoted_lines;
    char *failure;
    bool done;
    Verdict *verdict;
} Worker;

static void worker_clear(Worker *worker)
{
    for (int i = 0; i < CHANNELS; i++)
        if (worker->channels[i].fd >= 0)
            close(worker->channels[i].fd);
    g_string_free(worker->log, TRUE);
    g_string_free(worker->quote, TRUE);
    g_free(worker->failure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Worker, worker_clear)

G_GNUC_NORETURN static void be_worker(Work work, const void *data, pid_t supervisor, int notes, int log)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != supervisor || dup2(log, STDERR_FILENO) < 0)
        _exit(EXIT_FAILURE);
    work(&(Watch){.socket = notes}, data);
    exit(EXIT_SUCCESS);
}

static bool start(Worker *worker, Work work, const void *data, GError **error)
{
    int notes[2], log[2];
    pid_t supervisor = getpid();
    /* An ignored SIGCHLD is inherited, and would leave no status to wait for. */
    (void)signal(SIGCHLD, SIG_DFL);
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, notes) != 0 || pipe2(log, O_CLOEXEC) != 0 ||
        (worker->pid = fork()) < 0)
        return fail(error, ERROR_FAILED, "cannot start a process: %s", g_strerror(errno));
    if (worker->pid == 0)
        be_worker(work, data, supervisor, notes[1], log[1]);
    close(notes[1]);
    close(log[1]);
    worker->channels[FROM_NOTES] = (struct pollfd){.fd = notes[0], .events = POLLIN};
    worker->channels[FROM_LOG] = (struct pollfd){.fd = log[0], .events = POLLIN};
    worker->turn_began = g_get_monotonic_time();
    return true;
}

static void take_note(Worker *worker, const Note *note)
{
    switch (note->kind) {
    case NOTE_TURN:
        worker->party = note->party;
        worker->turn_began = g_get_monotonic_time();
        worker->quoted_lines = 0;
        g_string_truncate(worker->quote, 0);
        break;
    case NOTE_CLUSTER:
        g_free(worker->verdict->cluster);
        worker->verdict->cluster = g_strdup(note->text);
        break;
    case NOTE_PROGRESS:
        console_progress(note->text);
        break;
    case NOTE_REJECT:
        worker->verdict->rejects++;
        console_message(note->text);
        break;
    case NOTE_SUMMARY:
        console_result(note->text);
        break;
    case NOTE_FAILURE:
        g_free(worker->failure);
        worker->failure = g_strdup(note->text);
        break;
    case NOTE_DONE:
        worker->done = true;
        break;
    }
}

static bool read_note(Worker *worker)
{
    Note note;
    if (recv(worker->channels[FROM_NOTES].fd, &note, sizeof note, 0) != sizeof note)
        return false;
    take_note(worker, &note);
    return true;
}

static bool read_log(Worker *worker)
{
    char buffer[4096];
    ssize_t size = read(worker->channels[FROM_LOG].fd, buffer, sizeof buffer);
    GString *log = g_string_append_len(worker->log, buffer, MAX(size, 0));
    for (char *end; (end = memchr(log->str, '\n', log->len)); g_string_erase(log, 0, end + 1 - log->str)) {
        *end = '\0';
        console_message(log->str);
        if (worker->quoted_lines++ < QUOTED_LINES)
            g_string_append_printf(worker->quote, "%s%.300s", worker->quote->len ? " / " : "", log->str);
    }
    return size > 0;
}

static int allowed_s(const Worker *worker)
{
    return worker->party == PARTY_DATABASE ? DATABASE_DEADLINE_S : worker->deadline_s;
}

/* Until the worker has ended, and all that it said is read. False if its time runs out first. */
static bool listen_to(Worker *worker)
{
    struct pollfd *notes = &worker->channels[FROM_NOTES], *log = &worker->channels[FROM_LOG];
    for (;;) {
        gint64 left_ms = allowed_s(worker) * 1000L - (g_get_monotonic_time() - worker->turn_began) / 1000;
        int ready = poll(worker->channels, CHANNELS, notes->fd < 0 ? 0 : (int)MAX(left_ms, 0));
        if (ready < 0 && errno == EINTR)
            continue;
        /* A library that keeps logging is making no progress. */
        if (ready <= 0 || (notes->fd >= 0 && !notes->revents && left_ms <= 0))
            return notes->fd < 0;
        struct pollfd *channel = notes->revents ? notes : log;
        if (!(channel == notes ? read_note(worker) : read_log(worker))) {
            close(channel->fd);
            channel->fd = -1;
        }
    }
}

static bool explain_death(const Worker *worker, int status, GError **error)
{
    const char *party = party_name(worker->party);
    if (WIFSIGNALED(status))
        return fail(error, ERROR_FAILED, "the collector got the signal \"%s\" while it used %s; %s",
                    g_strsignal(WTERMSIG(status)), party,
                    WTERMSIG(status) == SIGKILL
                        ? "if the kernel's log says that memory ran out, allow it enough for a day's jobs"
                        : "if Slurm was upgraded, build Quipu again");
    return fail(error, ERROR_FAILED, "cannot use %s: libslurm ended the process (%s); %s", party,
                worker->quote->len ? worker->quote->str : "it gave no reason", party_advice(worker->party));
}

bool supervise(Work work, const void *data, int deadline_s, Verdict *verdict, GError **error)
{
    g_auto(Worker) worker = {.channels = {{.fd = -1}, {.fd = -1}},
                             .deadline_s = deadline_s,
                             .log = g_string_new(NULL),
                             .quote = g_string_new(NULL),
                             .verdict = verdict};
    if (!start(&worker, work, data, error))
        return false;
    bool in_time = listen_to(&worker);
    if (!in_time)
        kill(worker.pid, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(worker.pid, &status, 0));
    verdict->blames_database = !in_time && worker.party == PARTY_DATABASE;

    if (worker.failure)
        return fail(error, ERROR_FAILED, "%s", worker.failure);
    if (!in_time)
        return fail(error, ERROR_FAILED, "%s gave no answer within %d s; %s%s", party_name(worker.party),
                    allowed_s(&worker), party_advice(worker.party),
                    verdict->blames_database ? "" : ". If it is only slow, raise --deadline");
    return (worker.done && status == 0) || explain_death(&worker, status, error);
}
