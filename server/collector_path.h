/* Where quipu-collect is: beside this program. */
#pragma once

#include <glib.h>

#define COLLECTOR_NAME "quipu-collect"

/* It need not exist. The caller frees the path. */
char *collector_path(GError **error);
