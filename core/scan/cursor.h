/*
 * One thread's place in the tree. It moves a level at a time, so the depth of the tree decides neither the
 * descriptors that it holds nor the length of any path that the kernel sees. It follows no symlink.
 */
#pragma once

#include <stdbool.h>

#include "core/scan/folder.h"

/* The most that a cursor has open at any moment. */
enum { CURSOR_DESCRIPTORS = 2 };

typedef struct Cursor Cursor;

/* `top` is the tree's top directory, which must stay open, and `device` is its st_dev. */
Cursor *cursor_new(int top, dev_t device);
void cursor_free(Cursor *cursor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cursor, cursor_free)

/*
 * Returns a descriptor of `folder` that lasts until the next move, or -1 with errno set. On the first visit
 * it is at the start of the listing.
 */
int cursor_move(Cursor *cursor, Folder *folder);

/* Whether `inode` is the directory that it is in, or one above that. */
bool cursor_is_within(const Cursor *cursor, ino_t inode);
