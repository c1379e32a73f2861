/* Lets each name hold only so many of something at once. Thread-safe. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Quota Quota;

Quota *quota_new(int limit);
void quota_free(Quota *quota);

/* False, with nothing taken, if `name` is at the limit. */
bool quota_try_take(Quota *quota, const char *name);

/* Waits until `name` is below the limit. */
void quota_take(Quota *quota, const char *name);

void quota_give_back(Quota *quota, const char *name);
