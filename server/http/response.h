/* A Reply as it travels. Every connection carries one, and then closes. */
#pragma once

#include "handlers/reply.h"

/* The status line and the headers; the body follows as it is. The caller frees them. */
GString *response_head(const Reply *reply);

/* The reverse, for a whole response. NULL if it is malformed or was cut short. */
Reply *response_parse(const GString *bytes);
