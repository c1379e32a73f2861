/* The route table. The router, the OpenAPI document and the options of the reading commands come from it. */
#pragma once

#include "handlers/reply.h"

#define API_PREFIX "/api/v1"

/* The end of a path that takes an id. */
#define ID_SEGMENT "{id}"

/* One request on its way through a handler; see call.h. */
typedef struct Call Call;

typedef struct {
    const char *name;        /* as an option, with - for _ */
    const char *placeholder; /* for --help, such as DATE */
    const char *description;
    const char *const *choices; /* NULL-terminated, if the values are few */
    gint64 maximum;             /* if it is a whole number from 1 up */
} Parameter;

typedef struct {
    const char *path; /* its last segment may be {id} */
    const char *summary;
    const Parameter *const *parameters; /* NULL-terminated */
    const char *schema;                 /* of its JSON, in schemas/; NULL for plain text */
    Reply *(*handle)(Call *call, GError **error);
} Route;

/* Ends with a route whose path is NULL. */
extern const Route ROUTES[];

/* What a route takes as its body, by POST. NULL for most, which answer GET and HEAD. */
const char *route_body(const Route *route);

/* The route with exactly this `path`, such as API_PREFIX "/jobs/{id}". */
const Route *route_named(const char *path);
