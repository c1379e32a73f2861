/* The front end's files, and the site's style sheet and logo. */
#pragma once

#include "handlers/api.h"

/* NULL if there is no such file. */
Reply *pages_answer(const Settings *settings, const Request *request, const char *path);
