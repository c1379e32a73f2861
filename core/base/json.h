/* jansson, with automatic cleanup and Quipu's way of writing it. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#include "core/base/calendar.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Appends compact JSON. It is ASCII, so that no control character reaches a terminal. */
void json_append(GString *out, const json_t *value);

/* A string with invalid UTF-8 replaced, or null for NULL. */
json_t *json_text(const char *text);

/* A list of such strings. */
json_t *json_texts(const GPtrArray *texts);

/* `2023-10-27`, or null. */
json_t *json_day(bool is_known, Day day);

/* A count that was held as a double, as a whole number again. */
json_t *json_amount(double amount);

/* `part` over `whole`, or null where that is zero. */
json_t *json_ratio(double part, double whole);

/* Sorts a list, and keeps the order of items that compare equal. */
void json_sort(json_t *list, int (*compare)(const json_t *a, const json_t *b));

/* A new object of a list's items, by the text of their member `name`. Those without it are left out. */
json_t *json_index(const json_t *list, const char *name);

/* Keeps the first `size` items of a list. */
void json_truncate(json_t *list, size_t size);

/* Members of an object, which may be NULL. One that is absent or null gives NULL, `otherwise` or false. */
json_t *member(const json_t *object, const char *name);
const char *member_text(const json_t *object, const char *name);
gint64 member_int(const json_t *object, const char *name, gint64 otherwise);
double member_number(const json_t *object, const char *name); /* or 0 */
bool member_is_true(const json_t *object, const char *name);

/* Adds to a count, unless there is nothing to add. */
void member_add_count(json_t *counts, const char *name, gint64 count);

/* The largest value of that member among a list's objects, or 0. */
gint64 members_most(const json_t *list, const char *name);

/* Orders two objects by a number, of which an absent one is 0. */
int member_compare(const json_t *a, const json_t *b, const char *name);

/* Sets the NULL-terminated `names` in `object` to their values in `from`, or to null. */
void members_copy(json_t *object, const json_t *from, const char *const *names);

/* Whether the member is this text. */
bool member_is(const json_t *object, const char *name, const char *text);

/* A new reference to a member, or null. */
json_t *member_ref(const json_t *object, const char *name);

/* Whether the member is a list with `text` in it. */
bool member_lists(const json_t *object, const char *name, const char *text);
