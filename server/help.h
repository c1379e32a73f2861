/* The text of --help. The caller frees it. */
#pragma once

#include "server/command.h"

/* Lists those of the NULL-terminated `commands` whose names begin with `family`: "", or such as "db ". */
GString *help_for_family(const Command *const *commands, const char *family);

GString *help_for_command(const Command *command);
