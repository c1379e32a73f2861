#include "core/people/people_file.h"

#include <string.h>

#include "core/people/people_getent.h"
#include "core/people/people_sheet.h"
#include "core/store/query.h"

void people_summary_clear(PeopleSummary *summary)
{
    g_clear_pointer(&summary->notes, g_ptr_array_unref);
}

static bool read_roster(Source *source, const PeopleOptions *options, Roster *roster, GError **error)
{
    bool is_getent = !options->columns && people_getent_recognises(source);
    return (is_getent ? people_getent_read : people_sheet_read)(source, options, roster, error) &&
           (roster->members->len > 0 || fail(error, ERROR_INPUT, "%s: it names nobody", source_name(source)));
}

static bool count(Db *db, PeopleSummary *summary, GError **error)
{
    g_autoptr(Query) query = query_new("people_count");
    g_autoptr(Rows) rows = query_rows(query, db, error);
    if (rows)
        *summary = (PeopleSummary){(int)rows_int(rows, 0, 0, 0), (int)rows_int(rows, 0, 1, 0),
                                   (int)rows_int(rows, 0, 2, 0), summary->notes};
    return rows != NULL;
}

static void note_damaged_names(const Roster *roster, const char *path, GPtrArray *notes)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, roster->full_names);
    for (const char *name; g_hash_table_iter_next(&each, NULL, (void **)&name);)
        if (strstr(name, "\uFFFD")) {
            g_ptr_array_add(
                notes, g_strdup_printf("%s: letters were lost in names such as %s; save the file as UTF-8",
                                       path, name));
            return;
        }
}

static void note_losses(const PeopleSummary *before, const PeopleSummary *now, const char *path)
{
    if (now->people < before->people || now->groups < before->groups || now->leads < before->leads)
        g_ptr_array_add(
            now->notes,
            g_strdup_printf("%s: it replaces the earlier file, which had people %d, groups %d, leads %d",
                            path, before->people, before->groups, before->leads));
}

bool people_import(Db *db, const char *path, const PeopleOptions *options, PeopleSummary *summary,
                   GError **error)
{
    *summary = (PeopleSummary){.notes = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(Source) source = source_open(path, error);
    if (!source || !db_begin_write(db, error))
        return false;
    g_autoptr(Labels) labels = labels_load(db, error);
    g_autoptr(Roster) roster = roster_new(labels, summary->notes);
    PeopleSummary before = {0};
    if (labels && count(db, &before, error) && read_roster(source, options, roster, error) &&
        roster_store(roster, db, error) && count(db, summary, error) && db_commit(db, error)) {
        note_damaged_names(roster, source_name(source), summary->notes);
        note_losses(&before, summary, source_name(source));
        return true;
    }
    db_rollback(db);
    return false;
}
