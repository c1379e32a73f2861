/*
 * The site's own words on its partitions, and its guides, in [site] content. They are read for each request,
 * so an edit shows at once. docs/reference/queues.md and docs/reference/guides.md describe the files.
 */
#pragma once

#include "core/base/json.h"
#include "core/base/settings.h"

#define GUIDES_FOLDER "guides"

/* Many times the longest page that anybody would read. */
enum { PROSE_SIZE_LIMIT = 256 * 1024 };

typedef struct {
    char *path;           /* within the content folder */
    char *cluster;        /* NULL for any */
    char *partition;      /* NULL for the introduction to them all */
    char *guide;          /* its id, if it is one; it then has neither of those */
    const char *language; /* one of LANGUAGES */
} ProseFile;

/* Every ProseFile, in order of path. */
GPtrArray *prose_list(const Settings *settings);

/* The file's text as valid UTF-8. The caller frees it. */
char *prose_read(const Settings *settings, const ProseFile *file, GError **error);

/*
 * An object with html and language: in `language`, else the site's, else any. Null if there is no such
 * file, or it cannot be read; core/queues/problems.h reports that.
 */
json_t *prose_render(const Settings *settings, const char *cluster, const char *partition,
                     const char *language);

#define GPU_LABELS_FILE "gpu-types.csv"

/* An object of the site's labels by GPU type. It is empty if there is no such file or, with `error` set, a
 * bad one. */
json_t *prose_gpu_labels(const Settings *settings, GError **error);
