/* Works out a file's layout, from its header or from --columns. */
#pragma once

#include "core/import/sacct/layout.h"

/* If the source's next line is a header, moves past it and returns its layout. Else NULL. */
Layout *header_read(Reader *reader);

/*
 * The layout of the file, with the source moved past the header and any title above it. `line` is
 * where it was found. `zone_is_utc` is set for XDMoD's form, which is always in UTC.
 */
Layout *header_find_layout(Reader *reader, gint64 *line, bool *zone_is_utc, GError **error);
