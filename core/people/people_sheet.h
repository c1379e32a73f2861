/* The people file as CSV. */
#pragma once

#include "core/parse/source.h"
#include "core/people/people_file.h"
#include "core/people/roster.h"

bool people_sheet_read(Source *source, const PeopleOptions *options, Roster *roster, GError **error);
