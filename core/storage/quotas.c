#include "core/storage/quotas.h"

#include <string.h>

#include "core/parse/site_sheet.h"
#include "core/storage/timeline.h"

#define NEAR 0.8

/* The past of so many is read at a time, which bounds the memory. */
enum { BATCH = 500 };

static const char *const COLUMNS[] = {
    "filesystem",  "measure",     "user",  "group", "-holder_kind", "holder",      "-day",    "~used",
    "~soft_limit", "~hard_limit", "share", "state", "grace_until",  "-incomplete", "full_on", NULL};

typedef struct {
    const Holdings *holdings;
    const Selection *selection;
    const QuotaQuestion *question;
    json_t *rows;
    gint64 count;          /* of owners, before the limit */
    GHashTable *of_groups; /* timelines by group, as they are needed */
    GPtrArray *kept;       /* if set, it gets each row's Timeline in place of a forecast */
} Listing;

double quota_capacity(const json_t *row)
{
    return member_number(row, member(row, "soft_limit") ? "soft_limit" : "hard_limit");
}

static const char *state_of(const json_t *row)
{
    double used = member_number(row, "used");
    if (quota_capacity(row) == 0)
        return "unlimited";
    if (!member(row, "used"))
        return "unknown";
    if (member(row, "hard_limit") && used >= member_number(row, "hard_limit"))
        return "blocked";
    if (used >= quota_capacity(row))
        return member_is_true(row, "grace_ended") ? "blocked" : "over";
    return used >= NEAR * quota_capacity(row) ? "near" : "fine";
}

static void keep(const Listing *listing, const Timeline *timeline, const json_t *row)
{
    if (timeline->points->len == 0)
        return;
    Timeline *copy = timeline_new(timeline->filesystem, timeline->measure);
    copy->holder = g_strdup(member_text(row, "holder"));
    copy->capacity = quota_capacity(row);
    g_array_append_vals(copy->points, timeline->points->data, timeline->points->len);
    g_ptr_array_add(listing->kept, copy);
}

static void finish_row(const Listing *listing, Timeline *timeline, json_t *row)
{
    if (listing->kept) {
        keep(listing, timeline, row);
        return;
    }
    timeline->capacity = quota_capacity(row);
    json_object_set_new(row, "state", json_string(state_of(row)));
    timeline_describe(timeline, listing->question->with_history, 0, row);
    json_object_del(row, "grace_ended");
    json_object_del(row, "owner_id");
    json_object_del(row, "count");
}

static const GPtrArray *timelines_of(const Listing *listing, const char *group, GError **error)
{
    GPtrArray *timelines = g_hash_table_lookup(listing->of_groups, group);
    if (timelines)
        return timelines;
    g_autoptr(Selection) selection = holdings_select_group(listing->selection, group, error);
    timelines = selection ? timelines_load(listing->holdings, selection, VIEW_GROUPS, error) : NULL;
    if (timelines)
        g_hash_table_insert(listing->of_groups, g_strdup(group), timelines);
    return timelines;
}

static void take_last(const Timeline *timeline, json_t *row)
{
    const Point *last = timeline_last(timeline);
    json_object_set_new(row, "day", json_string(day_format(last->day).text));
    json_object_set_new(row, "used", json_amount(last->used));
    json_object_set_new(row, "share", json_ratio(last->used, quota_capacity(row)));
}

/* A group's limit that came with no figure holds for what its members have. */
static bool finish_owner(const Listing *listing, Timeline *own, json_t *row, GError **error)
{
    Timeline *summed = NULL;
    if (!member(row, "used") && member(row, "group")) {
        const GPtrArray *timelines = timelines_of(listing, member_text(row, "group"), error);
        if (!timelines)
            return false;
        summed = timelines_find(timelines, own->filesystem, own->measure);
    }
    if (summed)
        take_last(summed, row);
    finish_row(listing, summed ? summed : own, row);
    return true;
}

static Rows *read_past(const Listing *listing, size_t start, size_t end, GError **error)
{
    g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(gint64));
    const char *measures[BATCH + 1] = {NULL}, *days[BATCH + 1] = {NULL};
    for (size_t i = start; i < end; i++) {
        const json_t *row = json_array_get(listing->rows, i);
        g_array_append_vals(owners, &(gint64){member_int(row, "owner_id", 0)}, 1);
        measures[i - start] = member_text(row, "measure");
        days[i - start] = member_text(row, "day");
    }
    g_autoptr(Query) query = query_new("quota_series");
    query_ints(query, "owners", owners);
    query_texts(query, "measures", measures);
    query_texts(query, "days", days);
    query_int(query, "span", timeline_span(listing->selection, VIEW_USERS));
    query_period(query, &listing->selection->filter.period);
    return query_binary_rows(query, listing->holdings->db, error);
}

static bool finish_owners(const Listing *listing, size_t start, size_t end, GError **error)
{
    g_autoptr(Rows) past = read_past(listing, start, end, error);
    int next = 0;
    for (size_t i = start; past && i < end; i++) {
        json_t *row = json_array_get(listing->rows, i);
        g_autoptr(Timeline) timeline =
            timeline_new(member_text(row, "filesystem"), measure_named(member_text(row, "measure")));
        for (; next < rows_count(past) && rows_int(past, next, 0, 0) == (gint64)(i - start); next++) {
            Point point = {(Day)rows_int(past, next, 1, 0), (double)rows_int(past, next, 2, 0)};
            g_array_append_val(timeline->points, point);
        }
        if (!finish_owner(listing, timeline, row, error))
            return false;
    }
    return past != NULL;
}

static bool has_row(const Listing *listing, const char *group, const Timeline *timeline)
{
    size_t index;
    const json_t *row;
    json_array_foreach(listing->rows, index, row)
        if (member_is(row, "group", group) && member_is(row, "filesystem", timeline->filesystem) &&
            member_is(row, "measure", measure_name(timeline->measure)))
            return true;
    return false;
}

static bool add_unlimited(const Listing *listing, const char *group, GError **error)
{
    const GPtrArray *timelines = timelines_of(listing, group, error);
    for (guint i = 0; timelines && i < timelines->len; i++) {
        Timeline *timeline = timelines->pdata[i];
        if (has_row(listing, group, timeline))
            continue;
        json_t *row = json_pack("{s:s, s:s, s:n, s:s, s:n, s:n, s:n, s:n, s:n, s:b}", "filesystem",
                                timeline->filesystem, "measure", measure_name(timeline->measure), "user",
                                "group", group, "holder_kind", "holder", "soft_limit", "hard_limit",
                                "grace_until", "incomplete", false);
        take_last(timeline, row);
        finish_row(listing, timeline, row);
        json_array_append_new(listing->rows, row);
    }
    return timelines != NULL;
}

static bool add_unlimited_groups(const Listing *listing, GError **error)
{
    const Selection *selection = listing->selection;
    const char *group = selection->filter.names[KEY_GROUP];
    if (group && !selection->filter.names[KEY_USER])
        return add_unlimited(listing, group, error);
    for (guint i = 0; selection->with_own_groups && i < selection->scope->groups->len; i++)
        if (!add_unlimited(listing, selection->scope->groups->pdata[i], error))
            return false;
    return true;
}

static json_t *read_owners(const Listing *listing, GError **error)
{
    const QuotaQuestion *question = listing->question;
    const Selection *selection = listing->selection;
    const Scope *scope = selection->scope;
    const char *group = selection->filter.names[KEY_GROUP];
    g_autoptr(Query) query = holdings_query(listing->holdings, selection, VIEW_USERS, "quotas");
    if (question->only_groups)
        query_add(query, "only_some", " AND user_id = 0");
    if (group && (listing->kept || !(scope->admin || scope_leads(scope, group))))
        query_add(
            query, "only_some",
            " AND (user_id = 0 AND group_name = {asked_group} OR user_id <> 0 AND user_id = {only_person})");
    query_int(query, "only_person", listing->kept ? selection->ids[KEY_USER] : scope->user_id);
    if (listing->kept)
        query_add(query, "or_however_old", "OR true");
    if (question->only_limited)
        query_add(query, "only_some", " AND capacity IS NOT NULL ");
    if (question->until)
        query_include(query, "only_some", "quota_in_reach");
    query_day(query, "until", question->until);
    query_int(query, "limit", question->limit);
    return query_objects(query, selection->db, error);
}

static int fullest_first(const json_t *a, const json_t *b)
{
    int order = !member(a, "share") - !member(b, "share");
    return order ? order : member_compare(b, a, "share");
}

static json_t *list_owners(Listing *listing, GError **error)
{
    g_autoptr(json_t) rows = listing->rows = read_owners(listing, error);
    listing->count = member_int(json_array_get(rows, 0), "count", 0);
    for (size_t start = 0; start < json_array_size(rows); start += BATCH)
        if (!finish_owners(listing, start, MIN(start + BATCH, json_array_size(rows)), error))
            return NULL;
    return g_steal_pointer(&rows);
}

static GHashTable *new_cache(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *quotas_timelines(const Holdings *holdings, const Selection *selection, GError **error)
{
    const QuotaQuestion question = {QUOTA_ROW_LIMIT, .only_groups = !selection->filter.names[KEY_USER],
                                    .only_limited = true};
    g_autoptr(GHashTable) of_groups = new_cache();
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(timeline_free);
    g_autoptr(json_t) rows =
        list_owners(&(Listing){holdings, selection, &question, .of_groups = of_groups, .kept = kept}, error);
    return rows ? g_steal_pointer(&kept) : NULL;
}

json_t *quotas_list(const Holdings *holdings, const Selection *selection, const QuotaQuestion *question,
                    gint64 *count, GError **error)
{
    Selection wider = *selection;
    wider.with_own_groups = selection_is_own(selection) && !selection->filter.names[KEY_GROUP];
    g_autoptr(GHashTable) of_groups = new_cache();
    Listing listing = {holdings, &wider, question, .of_groups = of_groups};
    g_autoptr(json_t) rows = list_owners(&listing, error);
    if (!rows)
        return NULL;
    gint64 left_out = listing.count - (gint64)json_array_size(rows);
    if (!question->only_limited && !left_out && !add_unlimited_groups(&listing, error))
        return NULL;
    if (count)
        *count = (gint64)json_array_size(rows) + left_out;
    json_sort(rows, fullest_first);
    json_truncate(rows, (size_t)question->limit);
    return g_steal_pointer(&rows);
}

bool quotas_tabulate(const Holdings *holdings, const Selection *selection, const QuotaQuestion *question,
                     Table *table, GError **error)
{
    gint64 count;
    g_autoptr(json_t) rows = quotas_list(holdings, selection, question, &count, error);
    if (!rows)
        return false;
    table_add_columns(table, COLUMNS);
    table_add_rows(table, rows);
    table_set(table, "count", json_integer(count));
    if (count > question->limit)
        table_add_footnote(table, "These are the fullest of %" G_GINT64_FORMAT "; --limit shows more", count);
    site_sheet_note(holdings->problems, table);
    return true;
}

json_t *quotas_fullest(Db *db, const Settings *settings, const Scope *scope, GError **error)
{
    g_autoptr(Holdings) holdings = holdings_new(db, settings, scope, NULL, error);
    g_autoptr(Selection) own =
        holdings ? selection_new(db, scope, &(Filter){.names[KEY_USER] = scope->user}, SHOWS_PEOPLE, error)
                 : NULL;
    g_autoptr(json_t) rows =
        own ? quotas_list(holdings, own, &(QuotaQuestion){.limit = 1, .only_limited = true}, NULL, error)
            : NULL;
    json_t *first = json_array_get(rows, 0);
    return !rows ? NULL : member(first, "share") ? json_incref(first) : json_null();
}
