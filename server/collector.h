/* What it takes to start quipu-collect. */
#pragma once

#include "core/base/error.h"

#define COLLECTOR_NAME "quipu-collect"

/* It is beside this program, and need not exist. The caller frees the path. */
char *collector_path(GError **error);

/* Whether the environment says where Slurm's configuration is. */
bool collector_is_told_of_slurm(void);

/*
 * Unless it is told, adds to the environment what the timer's unit has: collect.env beside the settings, if
 * that exists. `config` is as for settings_path().
 */
bool collector_read_environment(const char *config, GError **error);
