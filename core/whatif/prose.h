/* A what-if's answer for a terminal: the result in a sentence, then tables, then what to doubt. */
#pragma once

#include "core/base/json.h"

/* `answer` is whatif_answer()'s. The caller frees the text. */
GString *whatif_prose(const json_t *answer);
