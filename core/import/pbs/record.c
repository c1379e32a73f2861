#include "core/import/pbs/record.h"

#include <string.h>

#include "core/base/text.h"

/* Enough of a faulty value to recognise it by. */
enum { QUOTED_BYTES = 40 };

#define NAME_OF(key, name) {name, sizeof(name) - 1},
static const struct {
    const char *text;
    size_t length;
} NAMES[] = {PBS_KEYS(NAME_OF)};

/* PBS puts no field in quotes, but a spreadsheet does, and doubles those inside it. */
static char *unquote(char *field)
{
    size_t length = strlen(g_strstrip(field));
    if (length < 2 || field[0] != '"' || field[length - 1] != '"')
        return field;
    char *to = field;
    for (const char *from = field + 1, *end = field + length - 1; from < end;
         from += 1 + (*from == '"' && from[1] == '"'))
        *to++ = *from;
    *to = '\0';
    return g_strstrip(field);
}

/* NULL if no separator ends it. */
static char *cut_field(char **rest, char separator)
{
    char *field = *rest, *end = strchr(field, separator);
    if (!end)
        return NULL;
    *end = '\0';
    *rest = end + 1;
    return unquote(field);
}

static char *clean_message(char *message, char separator)
{
    for (size_t length = strlen(g_strchomp(message)); length && message[length - 1] == separator; length--)
        message[length - 1] = '\0';
    for (char *tab = message; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return unquote(message);
}

bool pbs_record_split(char *line, DateOrder order, PbsRecord *record, GError **error)
{
    line += strspn(line, " \t");
    const char *found = strpbrk(line, ";\t,");
    char separator = *(found ? found : ";");
    const char *stamp = cut_field(&line, separator), *type = cut_field(&line, separator);
    const char *id = cut_field(&line, separator);
    if (!id || !g_ascii_isalpha(type[0]) || type[1] || !strchr(stamp, ':'))
        return fail(error, ERROR_INPUT, "it is not a PBS record, which reads DATE TIME;TYPE;ID;MESSAGE");
    *record = (PbsRecord){.type = *type, .id = id, .message = clean_message(line, separator)};
    order = order == DATE_ORDER_UNKNOWN ? DATE_ORDER_MONTH_FIRST : order;
    return (timestamp_parse(stamp, order, &record->stamp) == TIMESTAMP_OK && record->stamp.has_time) ||
           fail(error, ERROR_INPUT, "\"%.*s\" is not a time as PBS writes it, MM/DD/YYYY HH:MM:SS",
                QUOTED_BYTES, stamp);
}

/* Of the `key` in a `key=` at `text`; 0 if there is none. */
static size_t key_length(const char *text)
{
    const char *at = text;
    while (g_ascii_isalnum(*at) || *at == '_' || *at == '.' || *at == '-')
        at++;
    return *at == '=' ? (size_t)(at - text) : 0;
}

/* PBS_KEY_COUNT for one that is not read. */
static PbsKey find_key(const char *text, size_t length)
{
    PbsKey key = 0;
    while (key < PBS_KEY_COUNT &&
           (NAMES[key].length != length || g_ascii_strncasecmp(text, NAMES[key].text, length) != 0))
        key++;
    return key;
}

/* The space before the next `key=`, or the end. */
static char *next_attribute(char *at)
{
    for (; *(at += strcspn(at, " ")); at++)
        if (key_length(at + 1))
            break;
    return at;
}

/*
 * Users choose names and accounts, and Torque quotes neither, so one may hold what looks like an attribute.
 * A real one is among those that PBS writes next, and is the only one of its kind in the record.
 */
static bool ends_free_text(const PbsRecord *record, PbsKey key, const char *space)
{
    size_t length = key_length(space + 1);
    PbsKey next = find_key(space + 1, length);
    if (next > PBS_HOSTS || next == key || record->values[next])
        return false;
    g_autofree char *spelled = key == PBS_NAME ? g_strndup(space, length + 2) : NULL;
    return !spelled || !strstr(space + 1, spelled);
}

static char *end_of_free_text(const PbsRecord *record, PbsKey key, char *value)
{
    char *first = next_attribute(value), *end = first;
    while (*end && !ends_free_text(record, key, end))
        end = next_attribute(end + 1);
    return *end ? end : first;
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

/* PBS escapes nothing, so the quote that closes a value is the one that an attribute follows. */
static char *closing_quote(char *value)
{
    for (char *quote = value; is_quote(*value) && (quote = strchr(quote + 1, *value));) {
        size_t spaces = strspn(quote + 1, " ");
        if (!quote[1] || (spaces && key_length(quote + 1 + spaces)))
            return quote;
    }
    return NULL;
}

/* A name may begin with a quote of its own, which one among the resources then seems to close. */
static bool swallows_times(const char *value, const char *quote)
{
    return strstr(value, " ctime=") && !strstr(quote, " ctime=");
}

/* As after a crash, or when files with no last line break are joined. */
static bool holds_record(const char *message)
{
    for (const char *at = message; (at = strchr(at, ';')); at++)
        if (at - message >= 3 && at[-3] == ':' && g_ascii_isdigit(at[-1]) && g_ascii_isalpha(at[1]) &&
            at[2] == ';')
            return true;
    return false;
}

bool pbs_record_read_values(PbsRecord *record, GError **error)
{
    if (holds_record(record->message))
        return fail(error, ERROR_INPUT, "two records run together here; put a line break between them");
    /* These searches can run to the end of the line, so none is repeated. */
    guint free_texts = 1U << PBS_NAME | 1U << PBS_ACCOUNT;
    bool has_open_quote = false;
    for (char *at = record->message; *(at += strspn(at, " "));) {
        size_t length = key_length(at);
        if (!length) {
            at = next_attribute(at);
            continue;
        }
        PbsKey key = find_key(at, length);
        bool is_free = key <= PBS_NAME && free_texts >> key & 1;
        free_texts &= is_free ? ~(1U << key) : ~0U;
        char *value = at + length + 1, *quote = has_open_quote ? NULL : closing_quote(value);
        has_open_quote |= !quote && !is_free && is_quote(*value);
        if (quote && is_free && swallows_times(value, quote))
            quote = NULL;
        char *end = quote ? quote : is_free ? end_of_free_text(record, key, value) : next_attribute(value);
        at = *end ? end + 1 : end;
        *end = '\0';
        value = quote ? value + 1 : g_strchomp(value);
        if (key == PBS_KEY_COUNT || !*value)
            continue;
        if (record->values[key] && strcmp(record->values[key], value) != 0)
            return fail(error, ERROR_INPUT, "it has two values of %s", NAMES[key].text);
        record->values[key] = value;
    }
    return true;
}

bool pbs_record_refuse(const PbsRecord *record, PbsKey key, const char *expected, GError **error)
{
    return fail(error, ERROR_INPUT, "%s: \"%.*s\" is not %s", NAMES[key].text, QUOTED_BYTES,
                record->values[key], expected);
}

bool pbs_record_number(const PbsRecord *record, PbsKey key, gint64 *number, GError **error)
{
    const char *text = record->values[key];
    return !text || (text_read_digits(&text, number) && !*text) ||
           pbs_record_refuse(record, key, "a whole number", error);
}
