/* The text of --help. The caller frees it. */
#pragma once

#include "server/command.h"

#define HELP_PURPOSE "a usage portal for HPC clusters"
#define HELP_EXIT_STATUS                                                                                     \
    "0 done; 1 failed, and nothing changed; 2 wrong usage;\n3 imported, but some rows or files were "        \
    "rejected."

extern const Parameter HELP_OPTION, VERSION_OPTION;

/* Its name, then `options`, then its operand. */
char *help_synopsis(const Command *command, const char *options);

/* Lists those of the NULL-terminated `commands` whose names begin with `family`: "", or such as "db ". */
GString *help_for_family(const Command *const *commands, const char *family);

GString *help_for_command(const Command *command);
