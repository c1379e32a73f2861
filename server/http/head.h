/* The head of an HTTP/1 message, read strictly: what two programs could read in two ways is refused. */
#pragma once

#include "core/base/error.h"

typedef struct {
    char **start;       /* the three parts of the first line */
    GHashTable *fields; /* by name, in any letter case; a repeated field's values are joined by commas */
} Head;

/* The size of the head at the start of `bytes`, with its blank line; 0 if it is not all there yet. */
size_t head_size(const GString *bytes);

/* Reads as many bytes as head_size() gave. NULL if they are malformed. */
Head *head_parse(const char *bytes, size_t size);
void head_free(Head *head);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Head, head_free)

/* NULL if there is no such field. */
const char *head_field(const Head *head, const char *name);

/* Content-Length, or 0 without one. False unless it is one number. */
bool head_body_size(const Head *head, guint64 *size);

/* The value of a cookie, or NULL. The caller frees it. */
char *head_cookie(const Head *head, const char *name);
