/* What the rules say of a selection's jobs and files. */
#pragma once

#include "core/advice/tuning.h"
#include "core/base/words.h"

/* Far enough back for weekly jobs to show a habit. */
enum { ADVICE_DAYS = 90 };

typedef struct {
    const Settings *settings;
    Selection selection; /* a copy, whose period is ADVICE_DAYS up to the data's last day unless it had one */
    Tuning tunings[RULE_COUNT];
    json_t *problems; /* of the site's file */
    Families families;
    GArray *buffer; /* for family_runs() */
    Words *words;
    GPtrArray *shelf; /* the guides that may be cited */
} Adviser;

bool adviser_open(Adviser *adviser, const Settings *settings, const Selection *selection,
                  const char *language, Reach reach, GError **error);
void adviser_clear(Adviser *adviser);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Adviser, adviser_clear)

/* A list of the Finding of handlers/schemas/advice.json, those that would save most first. `guide` may be
 * NULL. */
json_t *findings_list(Adviser *adviser, const char *guide, GError **error);

/* Only those on the family that a Job of handlers/schemas/usage.json is in, or will join when it ends. */
json_t *findings_of_job(const Settings *settings, const Selection *selection, const json_t *job,
                        const char *language, GError **error);

/* The findings as paragraphs under aligned text. */
void findings_note(const json_t *findings, const char *caller, Table *table);
