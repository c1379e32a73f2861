/* What a group should look at, and with whom. docs/reference/groups.md lists the rules. */
#pragma once

#include "core/groups/context.h"

typedef struct {
    const GroupsContext *context;
    const Selection *people; /* the members whom the caller may see */
    const json_t *facts;   /* with total, storage, budgets, quotas and fair_share, as in the group's answer */
    const json_t *members; /* from members_list() */
    const json_t *roll;    /* from members_roll() */
} Evidence;

/* A list, the gravest first. */
json_t *attention_list(const Evidence *evidence, GError **error);

/* Gives text a sentence for each. */
void attention_note(const json_t *items, Table *table);
