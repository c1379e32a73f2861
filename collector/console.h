/* All that the collector prints. Control characters in the text are spelled out. */
#pragma once

#include "core/base/error.h"

/* One line on stdout. */
void console_result(const char *text);

/* One line on stderr. */
void console_message(const char *text);

/* Shows `text` until the next line is printed, if stderr is a terminal. */
void console_progress(const char *text);
