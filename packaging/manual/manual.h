/* The man pages and bash's completion, made from the table of commands. The caller frees each text. */
#pragma once

#include "server/command.h"

/* Such as quipu-import-jobs. */
char *man_name(const Command *command);

/* quipu(1), which lists the NULL-terminated `commands`. */
GString *man_overview(const Command *const *commands);

GString *man_page(const Command *command);

/* The start of the completion; completion.bash is the rest. */
GString *completion_table(const Command *const *commands);
