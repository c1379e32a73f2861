/* The table of rules. docs/reference/advice.md says when each speaks. */
#pragma once

#include "core/advice/places.h"

/* What a site can change. A rule that is off has `runs` of 0. */
typedef struct {
    double threshold; /* in the rule's unit; a percentage is held as a share */
    gint64 runs;      /* the least evidence */
} Tuning;

/* A family before one rule. */
typedef struct {
    const Family *family;
    Runs all;
    Runs runs;            /* of late */
    const Sample *latest; /* whose request is the one to change */
    Places *places;
    Tuning tuning;
} Case;

/* What a rule has to say. */
typedef struct {
    const char *variant; /* of its messages, or NULL */
    json_t *
        values; /* for them: always count, and asked, used and advised with a unit's suffix if it has those */
    GString *line;   /* to put in the script; empty if there is none */
    double score;    /* what following it would have saved, in CPU hours or their like */
    gint64 time_s;   /* the limit that the line asks for, or 0 */
    bool is_for_pbs; /* see pbs.h */
} Verdict;

typedef enum { UNIT_PERCENT, UNIT_SECONDS, UNIT_BYTES } Unit;

typedef struct {
    const char *name, *guide;
    Unit unit;
    Tuning usual;
    bool (*judge)(const Case *of, Verdict *verdict); /* NULL for those that are not about families */
} Rule;

typedef enum {
    RULE_UNUSED_MEMORY,
    RULE_OUT_OF_MEMORY,
    RULE_UNUSED_TIME,
    RULE_TIMEOUTS,
    RULE_IDLE_CPUS,
    RULE_THIN_NODES,
    RULE_NO_GPU,
    RULE_BIG_MEMORY,
    RULE_FAST_FAILURES,
    RULE_IDLE_SESSIONS,
    RULE_SHORT_JOBS,
    RULE_SUBMIT_LOOPS,
    RULE_QUEUE_FLOOD,
    RULE_SMALL_FILES,
    RULE_COUNT,
} RuleId;

extern const Rule RULES[RULE_COUNT];

/* In judge_requests.c. */
bool judge_unused_memory(const Case *of, Verdict *verdict);
bool judge_out_of_memory(const Case *of, Verdict *verdict);
bool judge_unused_time(const Case *of, Verdict *verdict);
bool judge_timeouts(const Case *of, Verdict *verdict);
bool judge_idle_cpus(const Case *of, Verdict *verdict);
bool judge_thin_nodes(const Case *of, Verdict *verdict);

/* In judge_habits.c. */
bool judge_no_gpu(const Case *of, Verdict *verdict);
bool judge_big_memory(const Case *of, Verdict *verdict);
bool judge_fast_failures(const Case *of, Verdict *verdict);
bool judge_idle_sessions(const Case *of, Verdict *verdict);
bool judge_short_jobs(const Case *of, Verdict *verdict);
bool judge_submit_loops(const Case *of, Verdict *verdict);

/* Slurm's default MaxArraySize allows no higher index. */
enum { USUAL_LAST_INDEX = 1000 };

void verdict_set(Verdict *verdict, const char *name, double value);

void verdict_advise_time(Verdict *verdict, gint64 seconds);

/* An array for so many jobs, of which a few run at once. Past the usual size, the variant is "many". */
void verdict_advise_array(Verdict *verdict, double jobs);
