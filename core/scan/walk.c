/*
 * Each thread goes depth first through a list of its own, which keeps its cursor's moves short. It gives work
 * away only while another thread has none.
 */
#include "core/scan/walk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/scan/cursor.h"

enum {
    BATCH_SIZE = 32 * 1024,  /* as readdir() asks for: about a thousand entries */
    WORTH_SHARING = 2 * 1024 /* fewer entries are done before another thread has woken and got there */
};

/* A directory to list or, if it has a size, a part of its listing to count. With no folder, a dismissal. */
typedef struct {
    Folder *folder;
    size_t size;
    _Alignas(struct dirent64) char entries[];
} Task;

typedef struct {
    Walk *walk;
    Cursor *cursor;
    Tally *tally;
    GQueue pending; /* folders, the deepest last */
    gint64 other_devices;
    _Alignas(struct dirent64) char batch[BATCH_SIZE];
} Worker;

/* Takes `folder` over. */
static void offer(Walk *walk, Folder *folder, const char *entries, size_t size)
{
    Task *task = g_malloc(sizeof *task + size);
    task->folder = folder;
    task->size = size;
    memcpy(task->entries, entries, size);
    g_mutex_lock(&walk->lock);
    walk->unfinished++;
    g_mutex_unlock(&walk->lock);
    g_async_queue_push(walk->offers, task);
}

/* A queue's length is less the threads that wait on it. */
static bool has_idle_thread(Walk *walk)
{
    return g_async_queue_length(walk->offers) < 0;
}

/* The shallowest go first, since they are likely to hold the most. */
static void share_folders(Worker *worker)
{
    while (worker->pending.length && has_idle_thread(worker->walk))
        offer(worker->walk, g_queue_pop_head(&worker->pending), "", 0);
}

static void note_failure(Walk *walk, const Folder *folder, const char *entry, int cause)
{
    /* It has been removed since it was listed, or a file or a symlink has taken a directory's place. */
    if (cause == ENOENT || cause == ENOTDIR || cause == ELOOP)
        return;
    g_mutex_lock(&walk->lock);
    if (walk->scan->unreadable++ < SCAN_NAMED_FAILURES) {
        g_autofree char *path = folder_path(folder, entry);
        walk->options->unreadable(path, cause);
    }
    g_mutex_unlock(&walk->lock);
}

static void count_entry(Worker *worker, Folder *folder, int directory, const char *name)
{
    Walk *walk = worker->walk;
    struct stat status;
    if (fstatat(directory, name, &status, AT_SYMLINK_NOFOLLOW | AT_NO_AUTOMOUNT) != 0) {
        note_failure(walk, folder, name, errno);
    } else if (status.st_dev != walk->device) {
        worker->other_devices++;
    } else if (!S_ISDIR(status.st_mode)) {
        if (status.st_nlink <= 1 || shared_inodes_add(walk->linked, status.st_ino))
            tally_count(worker->tally, &status);
    } else if (!cursor_is_within(worker->cursor, status.st_ino)) {
        /* A bind mount can put a directory inside itself. Like du, count it again anywhere but there. */
        tally_count(worker->tally, &status);
        g_queue_push_tail(&worker->pending, folder_new(folder, name, status.st_ino));
    }
}

static void count_batch(Worker *worker, Folder *folder, int directory, const char *entries, size_t size)
{
    Footprint before = worker->tally->total;
    for (size_t at = 0; at < size;) {
        const struct dirent64 *entry = (const void *)(entries + at);
        at += entry->d_reclen;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            count_entry(worker, folder, directory, entry->d_name);
    }
    Footprint after = worker->tally->total;
    g_mutex_lock(&worker->walk->lock);
    footprint_add(&worker->walk->so_far, (Footprint){after.bytes - before.bytes, after.files - before.files});
    g_mutex_unlock(&worker->walk->lock);
}

static int enter(Worker *worker, Folder *folder)
{
    int directory = cursor_move(worker->cursor, folder);
    if (directory < 0)
        note_failure(worker->walk, folder, NULL, errno);
    return directory;
}

/* Unlike readdir(), the system call yields batches that can be handed on, and leaves the descriptor ours. */
static void list_folder(Worker *worker, Folder *folder)
{
    int directory = enter(worker, folder);
    if (directory < 0)
        return;
    long size;
    while ((size = syscall(SYS_getdents64, directory, worker->batch, sizeof worker->batch)) > 0) {
        share_folders(worker);
        if (size >= WORTH_SHARING && has_idle_thread(worker->walk))
            offer(worker->walk, folder_ref(folder), worker->batch, (size_t)size);
        else
            count_batch(worker, folder, directory, worker->batch, (size_t)size);
    }
    if (size < 0)
        note_failure(worker->walk, folder, NULL, errno);
}

static void do_task(Worker *worker, const Task *task)
{
    g_autoptr(Folder) folder = task->folder;
    if (!task->size) {
        list_folder(worker, folder);
        return;
    }
    int directory = enter(worker, folder);
    if (directory >= 0)
        count_batch(worker, folder, directory, task->entries, task->size);
}

/* False once it is dismissed. */
static bool take_offer(Worker *worker)
{
    Walk *walk = worker->walk;
    g_autofree Task *task = g_async_queue_pop(walk->offers);
    if (!task->folder)
        return false;
    do_task(worker, task);
    while (worker->pending.length) {
        g_autoptr(Folder) folder = g_queue_pop_tail(&worker->pending);
        list_folder(worker, folder);
    }
    g_mutex_lock(&walk->lock);
    if (--walk->unfinished == 0)
        g_cond_signal(&walk->finished);
    g_mutex_unlock(&walk->lock);
    return true;
}

void *walk_work(void *data)
{
    Walk *walk = data;
    g_autoptr(Cursor) cursor = cursor_new(walk->top, walk->device);
    Worker worker = {.walk = walk, .cursor = cursor, .tally = tally_new()};
    while (take_offer(&worker))
        continue;
    g_mutex_lock(&walk->lock);
    tally_merge(walk->scan->tally, worker.tally);
    walk->scan->other_devices += worker.other_devices;
    g_mutex_unlock(&walk->lock);
    tally_free(worker.tally);
    return NULL;
}

void walk_begin(Walk *walk, Folder *folder)
{
    offer(walk, folder_ref(folder), "", 0);
}

void walk_dismiss(Walk *walk)
{
    g_async_queue_push(walk->offers, g_new0(Task, 1));
}
