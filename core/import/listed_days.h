/* Keeps listed_day, by which a list of jobs passes over days. They are days of UTC. */
#pragma once

#include "core/store/db.h"

/* The days on which runs have been added, taken away or moved. */
typedef GHashTable ListedDays;

ListedDays *listed_days_new(void);
void listed_days_note(ListedDays *days, gint64 listed_at);

/* Makes their rows anew from the runs. With NULL it fills an empty table. */
bool listed_days_write(ListedDays *days, Db *db, GError **error);
