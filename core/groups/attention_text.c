/* The sentences for a terminal. The pages have their own, in each language. */
#include "core/groups/attention.h"

#include "core/base/cell.h"

/* By kind and, where it matters, by whether the limit is passed. */
static const struct {
    const char *kind;
    bool passed;
    const char *text, *if_dated;
} SENTENCES[] = {
    {"budget", true, "{group} has spent its budget of {~of} {measure}", ", on {date}"},
    {"budget", false, "{group} has used {~amount} of {~of} {measure}",
     ", and runs out on {date} at this pace"},
    {"group_quota", true, "{group} is over its limit on {filesystem}: {~amount} of {~of}",
     "; grace ends on {date}"},
    {"group_quota", false, "{group} holds {~amount} of {~of} on {filesystem}",
     ", and will be full about {date}"},
    {"member_quota", true, "{user} is over their limit on {filesystem}: {~amount} of {~of}",
     "; grace ends on {date}"},
    {"member_quota", false, "{user} holds {~amount} of {~of} on {filesystem}",
     ", and will be full about {date}"},
    {"departed_files", false, "{user} has left, and still holds {~amount} of the group's {~of}",
     "; their last day was {date}"},
    {"small_files", false, "{user} holds {~amount} on {filesystem}, of {mean_file_bytes} on average", ""},
    {"idle_cpus", false, "{user} left {~amount} of {~of} CPU hours unused, in jobs without GPUs", ""},
    {"failures", false, "{~amount} of {user}'s {~of} jobs failed, timed out or ran out of memory", ""},
    {"fair_share", false, "{group} has used more than twice its fair share lately, so its jobs wait longer",
     ""},
};

/* Of a quota's use, the share is of what is held now. */
static bool is_recent(const json_t *item)
{
    return member(item, "user_share") &&
           (!member_is(item, "kind", "group_quota") || member_is(item, "user_share_of", "growth"));
}

void attention_note(const json_t *items, Table *table)
{
    size_t index;
    json_t *item;
    json_array_foreach(items, index, item) {
        for (size_t i = 0; i < G_N_ELEMENTS(SENTENCES); i++) {
            if (!member_is(item, "kind", SENTENCES[i].kind) ||
                member_is_true(item, "passed") != SENTENCES[i].passed)
                continue;
            g_autofree char *pattern = g_strconcat(
                SENTENCES[i].text, member(item, "date") ? SENTENCES[i].if_dated : "",
                member(item, "user_share") ? ". {user} has {user_share} of the {user_share_of}" : "",
                is_recent(item) ? " in the last 30 days" : "", NULL);
            g_autofree char *text = cell_fill(pattern, item);
            table_add_footnote(table, "%s: %s", member_text(item, "severity"), text);
        }
    }
}
