/* The little that Quipu says to systemd. On a machine without it, these do nothing. */
#pragma once

#include <stdbool.h>

/* Starts the unit, waits for it, and says whether that worked. */
bool systemd_start(const char *unit);

/* Ends the start of a unit of Type=notify. */
void systemd_notify_ready(void);
