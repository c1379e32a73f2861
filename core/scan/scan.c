#include "core/scan/scan.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "core/scan/cursor.h"
#include "core/scan/walk.h"

void scan_clear(Scan *scan)
{
    g_clear_pointer(&scan->tally, tally_free);
}

static bool refuse_top(const char *path, int cause, GError **error)
{
    return fail(error, ERROR_INPUT, "cannot scan %s: %s; %s", path, g_strerror(cause),
                cause == EACCES ? "run it as root, or as a user who may read it"
                                : "name a directory on a mounted file system");
}

/* Tries them, because the limit does not tell how many the process was started with. */
static int count_spare_descriptors(int original, int wanted)
{
    g_autofree int *copies = g_new(int, wanted);
    int count = 0;
    while (count < wanted && (copies[count] = dup(original)) >= 0)
        count++;
    for (int i = 0; i < count; i++)
        close(copies[i]);
    return count;
}

static bool start_threads(Walk *walk, GPtrArray *threads, GError **error)
{
    int spare = count_spare_descriptors(walk->top, walk->options->threads * CURSOR_DESCRIPTORS);
    if (spare < CURSOR_DESCRIPTORS)
        return fail(error, ERROR_FAILED, "cannot scan: too few files may be open; raise ulimit -n");
    g_autoptr(GError) cause = NULL;
    for (int i = 0; i < spare / CURSOR_DESCRIPTORS && !cause; i++) {
        GThread *thread = g_thread_try_new("scan", walk_work, walk, &cause);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    return threads->len > 0 || fail(error, ERROR_FAILED, "cannot scan: %s; raise ulimit -u",
                                    cause ? cause->message : "no thread");
}

static void wait_for_end(Walk *walk)
{
    g_mutex_lock(&walk->lock);
    while (walk->unfinished) {
        gint64 next = g_get_monotonic_time() + walk->options->progress_interval_us;
        if (!g_cond_wait_until(&walk->finished, &walk->lock, next))
            walk->options->progress(walk->so_far);
    }
    g_mutex_unlock(&walk->lock);
}

static bool run_threads(Walk *walk, Folder *top, GError **error)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    if (!start_threads(walk, threads, error))
        return false;
    walk->options->progress(walk->so_far);
    walk_begin(walk, top);
    wait_for_end(walk);
    for (guint i = 0; i < threads->len; i++)
        walk_dismiss(walk);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    walk->scan->threads = (int)threads->len;
    return true;
}

static bool scan_open_tree(const char *path, int top, const ScanOptions *options, Scan *scan, GError **error)
{
    struct stat status;
    struct statvfs system;
    /* Looking "." up fails in a directory that can be listed but not searched, as all else in it would. */
    if (fstatat(top, ".", &status, 0) != 0 || fstatvfs(top, &system) != 0)
        return refuse_top(path, errno, error);
    scan->capacity = (Footprint){.bytes = MAX(0, (gint64)(system.f_blocks * system.f_frsize)),
                                 .files = MAX(0, (gint64)system.f_files)};
    scan->tally = tally_new();
    tally_count(scan->tally, &status);

    g_autoptr(Folder) folder = folder_new(NULL, path, status.st_ino);
    Walk walk = {.options = options,
                 .top = top,
                 .device = status.st_dev,
                 .linked = shared_inodes_new(),
                 .offers = g_async_queue_new(),
                 .so_far = scan->tally->total,
                 .scan = scan};
    g_mutex_init(&walk.lock);
    g_cond_init(&walk.finished);
    bool done = run_threads(&walk, folder, error);
    g_cond_clear(&walk.finished);
    g_mutex_clear(&walk.lock);
    g_async_queue_unref(walk.offers);
    shared_inodes_free(walk.linked);
    return done;
}

bool scan_tree(const char *path, const ScanOptions *options, Scan *scan, GError **error)
{
    int top = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (top < 0)
        return refuse_top(path, errno, error);
    bool done = scan_open_tree(path, top, options, scan, error);
    close(top);
    return done;
}
