/* Files built into the program: SQL, the API's schemas and the front end. */
#pragma once

#include <glib.h>

/* The NUL-terminated bytes at `folder`/`name`, or NULL. They last as long as the program. */
const char *embedded_file(const char *folder, const char *name, size_t *size);

/* The names in `folder`, sorted. Free with g_strfreev(). */
char **embedded_list(const char *folder);
