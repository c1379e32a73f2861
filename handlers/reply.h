/* An answer, free of how it travels. */
#pragma once

#include "core/base/error.h"
#include "core/base/json.h"

typedef struct {
    int status;
    const char *content_type;
    GString *headers; /* lines that each end in CRLF: all but Content-Type, Content-Length and Connection */
    GString *body;
} Reply;

/* Takes `body` over. The reply starts with the headers that every reply has. */
Reply *reply_new(int status, const char *content_type, GString *body);
void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)

/* Sets a header, in place of any of that name. `value` must not come from a request. */
void reply_set_header(Reply *reply, const char *name, const char *value);

/* An RFC 9457 problem document. */
Reply *reply_problem(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The problem document for a failure, with the status that its code stands for. */
Reply *reply_from_error(const GError *error);

/* The reverse: false, with `error` set from the document, if the reply is a problem. */
bool reply_check(const Reply *reply, GError **error);

/* The body as JSON. NULL if it is not that, or there is no reply. */
json_t *reply_parse(const Reply *reply);

/* HTTP's phrase for a status, such as "Not Found". */
const char *reply_reason(int status);
