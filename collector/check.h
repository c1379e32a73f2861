/* quipu-collect --check: whether a collection could read Slurm. It needs no database. */
#pragma once

#include "collector/watch.h"

/* A Work. It tells "Slurm: VERSION" as soon as slurmctld has answered, for quipu doctor to read. */
void check(Watch *watch, const void *unused);
