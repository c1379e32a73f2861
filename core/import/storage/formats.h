/* The formats of storage reports. A new one is a file in this folder and a row in formats.c. */
#pragma once

#include "core/import/storage/report.h"

typedef struct {
    /* Whether one of a file's first lines, trimmed, shows it to be of this format. */
    bool (*recognises)(const char *line);
    bool (*read)(Report *report, GError **error);
    bool keeps_names; /* its file systems have the names that the site chose, not a tool's */
} StorageFormat;

extern const StorageFormat CSV_FORMAT, XDMOD_FORMAT;

/* Takes no line from the report. What no other format claims is tried as CSV. */
const StorageFormat *storage_format_of(const Report *report);
