/*
 * The guides that a site has: the built-in ones, with its own files and its order laid over them. They are
 * read for each request, so an edit shows at once. docs/reference/guides.md describes the files.
 */
#pragma once

#include "core/base/json.h"
#include "core/base/settings.h"

typedef struct {
    char *id;
    char *source;         /* Markdown with placeholders */
    const char *language; /* of that */
} Guide;

/* Each Guide that is not hidden, in the site's order: in `language`, else the site's, else any. */
GPtrArray *shelf_load(const Settings *settings, const char *language);

/* NULL if there is none. An id's letter case does not count. */
const Guide *shelf_find(const GPtrArray *shelf, const char *id);

/* Appends to the list `problems` what is wrong with the site's files. `facts` has the known placeholders. */
void shelf_check(const Settings *settings, const json_t *facts, json_t *problems);
