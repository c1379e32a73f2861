/* What a scan meets only by chance: a tree that changes between two moves. */
#include "tests/unit/unit.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/scan/cursor.h"

/* tree/a/b/c and tree/a/next, beside outside/next. */
typedef struct {
    char *path;
    int base, top;
    Folder *tree, *a, *b, *c, *next;
    Cursor *cursor;
} Scene;

static struct stat status_of(int directory, const char *path)
{
    struct stat status;
    assert_int_equal(fstatat(directory, path, &status, AT_EMPTY_PATH), 0);
    return status;
}

static Folder *make(const Scene *scene, Folder *parent, const char *path)
{
    assert_int_equal(mkdirat(scene->base, path, 0700), 0);
    g_autofree char *name = g_path_get_basename(path);
    return folder_new(parent, name, status_of(scene->base, path).st_ino);
}

static int set_up(void **state)
{
    Scene *scene = *state = g_new0(Scene, 1);
    scene->path = g_dir_make_tmp("quipu-test-XXXXXX", NULL);
    scene->base = open(scene->path, O_RDONLY);
    scene->tree = make(scene, NULL, "tree");
    scene->a = make(scene, scene->tree, "tree/a");
    scene->b = make(scene, scene->a, "tree/a/b");
    scene->c = make(scene, scene->b, "tree/a/b/c");
    scene->next = make(scene, scene->a, "tree/a/next");
    scene->top = openat(scene->base, "tree", O_RDONLY);
    scene->cursor = cursor_new(scene->top, status_of(scene->top, "").st_dev);
    return mkdirat(scene->base, "outside", 0700) || mkdirat(scene->base, "outside/next", 0700);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static int tear_down(void **state)
{
    g_autofree Scene *scene = *state;
    g_autofree char *path = scene->path;
    cursor_free(scene->cursor);
    Folder *folders[] = {scene->tree, scene->a, scene->b, scene->c, scene->next};
    EACH(folder, folders)
        folder_unref(*folder);
    close(scene->top);
    close(scene->base);
    return nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

TEST(a_directory_that_is_moved_out_of_the_tree_does_not_take_the_cursor_with_it)
{
    Scene *scene = *state;
    assert_true(cursor_move(scene->cursor, scene->c) >= 0);
    assert_int_equal(renameat(scene->base, "tree/a/b", scene->base, "outside/b"), 0);
    assert_int_equal(status_of(cursor_move(scene->cursor, scene->next), "").st_ino, scene->next->inode);
    assert_true(cursor_is_within(scene->cursor, scene->a->inode));
    assert_false(cursor_is_within(scene->cursor, scene->b->inode));
}

TEST(a_symlink_in_a_directorys_place_is_not_followed)
{
    Scene *scene = *state;
    assert_int_equal(renameat(scene->base, "tree/a/b", scene->base, "outside/b"), 0);
    assert_int_equal(symlinkat("../../outside/b", scene->base, "tree/a/b"), 0);
    assert_int_equal(cursor_move(scene->cursor, scene->c), -1);
    assert_true(errno == ENOTDIR || errno == ELOOP);
    assert_int_equal(status_of(cursor_move(scene->cursor, scene->next), "").st_ino, scene->next->inode);
}

RUN_TESTS(cmocka_unit_test_setup_teardown(
              a_directory_that_is_moved_out_of_the_tree_does_not_take_the_cursor_with_it, set_up, tear_down),
          cmocka_unit_test_setup_teardown(a_symlink_in_a_directorys_place_is_not_followed, set_up, tear_down))
