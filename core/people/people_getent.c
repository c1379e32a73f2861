#include "core/people/people_getent.h"

#include <string.h>

#include "core/base/text.h"

/* The fields of group(5) and passwd(5). */
enum { NAME, ID = 2, MEMBERS, GROUP_FIELDS, PRIMARY_ID = 3, GECOS, PASSWD_FIELDS = 7 };

/* Room for a title, or the prompt and the command above the output. */
enum { LINES_TO_RECOGNISE = 5, NOBODY = 65534 };

typedef struct {
    Roster *roster;
    gint64 least_id;
    GHashTable *groups;  /* the names of those that count, by id */
    GPtrArray *accounts; /* the fields of passwd's lines */
    guint skipped;
} Reading;

static bool read_id(const char *text, guint64 *id)
{
    return g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, id, NULL);
}

/* NULL if the line is of neither file. */
static char **split(Slice line)
{
    g_autofree char *text = g_utf8_make_valid(line.text, (gssize)line.length);
    g_auto(GStrv) fields = g_strsplit(g_strstrip(text), ":", -1);
    guint count = g_strv_length(fields);
    guint64 id;
    bool fits = (count == GROUP_FIELDS || count == PASSWD_FIELDS) && *fields[NAME] &&
                !strpbrk(fields[NAME], ",;\t") && !g_ascii_isdigit(*fields[1]) && read_id(fields[ID], &id);
    return fits ? g_steal_pointer(&fields) : NULL;
}

/* How many lines stand before the first of getent's; negative if there is none near the start. */
static int find_start(Source *source)
{
    Slice line;
    for (guint ahead = 0; ahead < LINES_TO_RECOGNISE && source_line(source, ahead, &line); ahead++) {
        g_auto(GStrv) fields = split(line);
        if (fields)
            return (int)ahead;
    }
    return -1;
}

bool people_getent_recognises(Source *source)
{
    return find_start(source) >= 0;
}

static bool add_member(Reading *reading, const char *login, const char *group, bool is_primary,
                       GError **error)
{
    if (strlen(login) > LABEL_MAX_SIZE || strlen(group) > LABEL_MAX_SIZE)
        return fail(error, ERROR_INPUT, "a name is longer than %d bytes", LABEL_MAX_SIZE);
    Roster *roster = reading->roster;
    Member member = {roster_user(roster, text_clean(login, roster->strings)),
                     roster_group(roster, text_clean(group, roster->strings))->name, .is_primary = is_primary,
                     .from = OPEN_END, .to = OPEN_END};
    g_array_append_val(roster->members, member);
    return true;
}

static bool read_group(Reading *reading, char **fields, GError **error)
{
    guint64 id = 0;
    read_id(fields[ID], &id);
    g_auto(GStrv) logins = text_split_list(fields[MEMBERS]);
    if ((gint64)id < reading->least_id || id == NOBODY) {
        reading->skipped += logins[0] != NULL;
        return true;
    }
    g_hash_table_insert(reading->groups, g_strdup(fields[ID]), g_strdup(fields[NAME]));
    for (char **login = logins; *login; login++)
        if (!add_member(reading, *login, fields[NAME], false, error))
            return false;
    return true;
}

static bool read_line(Reading *reading, Slice line, GError **error)
{
    g_autofree char *text = g_strndup(line.text, line.length);
    if (!*g_strstrip(text) || *text == '#')
        return true;
    g_auto(GStrv) fields = split(line);
    if (!fields)
        return fail(error, ERROR_INPUT, "it is no line of getent group, such as lab:x:1001:ada,bo");
    if (g_strv_length(fields) == GROUP_FIELDS)
        return read_group(reading, fields, error);
    g_ptr_array_add(reading->accounts, g_steal_pointer(&fields));
    return true;
}

/* A group does not list those whose primary group it is. One that is named after its user is no team. */
static bool add_account(Reading *reading, char **fields, GError **error)
{
    Roster *roster = reading->roster;
    const char *group = g_hash_table_lookup(reading->groups, fields[PRIMARY_ID]);
    if (!group)
        return true;
    if (strcmp(group, fields[NAME]) != 0 && !add_member(reading, fields[NAME], group, true, error))
        return false;
    char *full_name = g_strstrip(g_strdelimit(fields[GECOS], ",", '\0'));
    if (*full_name && strlen(fields[NAME]) <= LABEL_MAX_SIZE)
        g_hash_table_insert(roster->full_names, (char *)roster_user(roster, fields[NAME]),
                            g_string_chunk_insert(roster->strings, full_name));
    return true;
}

bool people_getent_read(Source *source, const PeopleOptions *options, Roster *roster, GError **error)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) accounts = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    Reading reading = {roster, options->least_gid, groups, .accounts = accounts};
    source_drop_lines(source, (guint)find_start(source));
    for (Slice line; source_line(source, 0, &line); source_drop_lines(source, 1)) {
        if (!read_line(&reading, line, error)) {
            g_prefix_error(error, "%s:%" G_GINT64_FORMAT ": ", source_name(source),
                           source_line_number(source));
            return false;
        }
    }
    for (guint i = 0; i < accounts->len; i++)
        if (!add_account(&reading, accounts->pdata[i], error))
            return false;
    if (reading.skipped)
        g_ptr_array_add(
            roster->notes,
            g_strdup_printf("%s: system groups left out: %u; --min-gid 0 takes those below %d too",
                            source_name(source), reading.skipped, options->least_gid));
    return source_check(source, error);
}
