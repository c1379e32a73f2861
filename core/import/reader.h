/* What a reader of jobs is given, and where its results go. */
#pragma once

#include "core/base/timestamp.h"
#include "core/base/zone.h"
#include "core/import/gaps.h"
#include "core/import/run.h"
#include "core/parse/source.h"

typedef struct Reader Reader;

struct Reader {
    Source *source;
    Zone *zone;            /* of times that have no offset */
    bool zone_was_given;   /* else it is the site's, and a format may know better */
    const char *columns;   /* of a file with no header, or NULL */
    const char *delimiter; /* or NULL to find it */
    DateOrder date_order;
    gint64 start_time; /* of a trace that does not say when it begins, or UNKNOWN */

    /* Takes a completed run, a step or a mark; its text is copied. A failure ends the reading. */
    bool (*emit)(Reader *reader, const Run *run, GError **error);
    /* A record that cannot be used. The reading goes on. */
    void (*reject)(Reader *reader, gint64 line, const char *cause);
    /* Something the admin should know of this file. `text` is static; each is reported once. */
    void (*note)(Reader *reader, gint64 line, const char *text);
};

typedef struct {
    /* Looks at the file's first bytes. */
    bool (*recognises)(Slice start);
    /* Reads to the end. Fails if the file as a whole cannot be used. */
    bool (*read)(Reader *reader, GError **error);
    Origin origin;
} JobFormat;
