/* The files of the front end. */
#pragma once

#include "handlers/api.h"

/* NULL if `path` is not one of them. */
Reply *pages_answer(const Request *request, const char *path);
