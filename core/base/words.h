/* Messages in one language, from the catalogues that the pages use too. */
#pragma once

#include "core/base/json.h"

typedef struct Words Words;

/* `language` is one of LANGUAGES. */
Words *words_new(const char *language);
void words_free(Words *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Words, words_free)

/* Each result lasts as long as `words`. A key that the catalogue lacks stands for itself. */
const char *words_get(const Words *words, const char *key);

/* The message with `value` in the place of `{name}`. */
const char *words_fill(Words *words, const char *key, const char *name, const char *value);

/* The message with `{count}` filled in, in its plural form if it has several. */
const char *words_count(Words *words, const char *key, gint64 count);

/* To the second, unlike a duration in a table of jobs: `1 day 30 min`. */
const char *words_duration(Words *words, gint64 seconds);
