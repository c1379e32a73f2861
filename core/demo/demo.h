/* An invented site, written in the formats that the real importers read. */
#pragma once

#include <glib.h>
#include <stdio.h>

#define DEMO_SITE_NAME "Altiplano HPC"
#define DEMO_TIMEZONE "Europe/Lisbon"

/* The user is a member of the lead's group. In any 30 days both have CPU and GPU jobs, arrays and failures.
 */
#define DEMO_USER "marta.novak"
#define DEMO_LEAD "tomas.reis"
#define DEMO_ADMIN "helena.lind"

/*
 * Writes the jobs submitted in the `days` days up to `now` (epoch seconds), as `sacct -P --duplicates` would
 * have at `now`: with a header and steps, and with epoch times. Some jobs are still running or pending.
 *
 * The same arguments give the same bytes. The site's growth is counted back from `now`, so other arguments
 * give another history: never import two into one database. Write errors are left in `out` for ferror().
 */
void demo_write_jobs(FILE *out, gint64 now, int days);

/* Writes everyone who may appear in the jobs as CSV: user,group,role,parent. Groups are the Slurm accounts.
 */
void demo_write_people(FILE *out);
