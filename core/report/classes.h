/* Classes of partitions, such as short-* and long-*: by the site's file, else by the first word of their
 * names. */
#pragma once

#include "core/base/json.h"
#include "core/base/settings.h"
#include "core/parse/sheet.h"

/* The rows of partition-classes.csv. A site that has none has NULL. */
typedef Sheet Classes;

/* Faults of the file are appended to the list `problems`. */
Classes *classes_read(const Settings *settings, json_t *problems);

/* The caller frees it. */
char *classes_of(const Classes *classes, const char *partition);

/* Whether its class is one that sites keep for OnDemand's sessions. */
bool classes_is_ondemand(const Classes *classes, const char *partition);
