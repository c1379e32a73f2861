/* sacct's text, in any of its layouts. It takes any file that no other format claims. */
#pragma once

#include "core/import/reader.h"

extern const JobFormat SACCT_TEXT_FORMAT;
