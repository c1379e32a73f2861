/* The people file as `getent group` prints it, with or without the lines of `getent passwd`. */
#pragma once

#include "core/parse/source.h"
#include "core/people/people_file.h"
#include "core/people/roster.h"

/* Moves past nothing. */
bool people_getent_recognises(Source *source);

bool people_getent_read(Source *source, const PeopleOptions *options, Roster *roster, GError **error);
