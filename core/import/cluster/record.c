#include "core/import/cluster/record.h"

#include <math.h>
#include <string.h>

#include "core/base/text.h"
#include "core/parse/quantity.h"
#include "core/store/labels.h"

#define NO_VALUE "NONE|UNLIMITED|INFINITE|Unknown|NOT_SET|INVALID|Partition_Limit"

bool record_name_is(const char *heading, const char *names)
{
    for (size_t length; *names; names += length + (names[length] == '|')) {
        length = strcspn(names, "|");
        if (g_ascii_tolower(*heading) != g_ascii_tolower(*names))
            continue;
        char name[64];
        g_strlcpy(name, names, MIN(length + 1, sizeof name));
        if (text_is_heading(heading, name))
            return true;
    }
    return false;
}

void record_fault(Record *record, const char *format, ...)
{
    if (record->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    record->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

const Field *record_field(Record *record, const char *names, int skip)
{
    for (guint i = 0; i < record->fields->len; i++) {
        const Field *field = &g_array_index(record->fields, Field, i);
        if (!record_name_is(field->name, names) || skip-- > 0)
            continue;
        if (record->may_be_cut && i + 1 == record->fields->len && *field->value)
            record_fault(record,
                         "the file stops in %s with no line end, so it may be cut short; if it is whole, "
                         "end its last line",
                         field->name);
        return field;
    }
    return NULL;
}

json_t *record_misfit(Record *record, const char *names, const char *expected)
{
    const Field *field = record_field(record, names, 0);
    record_fault(record, "%s is \"%.80s\", which is not %s", field->name, field->value, expected);
    return json_null();
}

const char *record_text(Record *record, const char *names)
{
    const Field *field = record_field(record, names, 0);
    return field && *field->value && !record_name_is(field->value, "(null)|N/A") ? field->value : NULL;
}

bool record_is(Record *record, const char *names, const char *word)
{
    const char *text = record_text(record, names);
    return text && g_ascii_strcasecmp(text, word) == 0;
}

json_t *record_string(Record *record, const char *names)
{
    return json_text(record_text(record, names));
}

json_t *record_keywords(Record *record, const char *names, const char *choices)
{
    const char *text = record_text(record, names);
    g_autofree char *capitals = text ? g_ascii_strup(text, -1) : NULL;
    g_autofree char *expected = g_strdelimit(g_strconcat("one of ", choices, NULL), "|", '/');
    g_auto(GStrv) words = text_split_list(text);
    for (char **word = words; *word; word++)
        if (!record_name_is(*word, choices))
            return record_misfit(record, names, expected);
    return json_text(capitals);
}

json_t *record_name(Record *record, const char *names, bool required)
{
    const char *text = record_text(record, names);
    if (!text && required)
        record_fault(record, "%.*s is empty", (int)strcspn(names, "|"), names);
    if (text && strlen(text) > LABEL_MAX_SIZE)
        record_fault(record, "%.*s passes the limit of %d bytes", (int)strcspn(names, "|"), names,
                     LABEL_MAX_SIZE);
    return json_text(text);
}

json_t *record_list(Record *record, const char *names)
{
    return snapshot_list(record_text(record, names));
}

static const char *value_of(Record *record, const char *names)
{
    const char *text = record_text(record, names);
    return text && !record_name_is(text, NO_VALUE) ? text : NULL;
}

json_t *record_count(Record *record, const char *names)
{
    const char *text = value_of(record, names);
    gint64 count;
    if (!text)
        return json_null();
    return quantity_parse_count(text, &count) ? json_integer(count)
                                              : record_misfit(record, names, "a whole number");
}

json_t *record_fraction(Record *record, const char *names)
{
    const char *text = value_of(record, names);
    if (!text)
        return json_null();
    /* Slurm never groups digits, so a comma is a spreadsheet's decimal mark. */
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    char *end;
    double value = g_ascii_strtod(plain, &end);
    if (*end)
        return record_misfit(record, names, "a number");
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *record_seconds(Record *record, const char *names)
{
    const char *text = value_of(record, names);
    gint64 milliseconds;
    if (!text)
        return json_null();
    /* 01:30 is a spreadsheet's work, and could be hours or minutes. */
    if (!quantity_parse_duration(text, &milliseconds) || strchr(text, ':') == strrchr(text, ':'))
        return record_misfit(record, names, "a duration such as 1-12:00:00");
    return json_integer(MIN(milliseconds / 1000, G_MAXINT32));
}

json_t *record_instant(Record *record, const char *names)
{
    const char *text = value_of(record, names);
    Timestamp time;
    if (!text || strcmp(text, "0") == 0)
        return json_null();
    TimestampStatus status = timestamp_parse(text, record->date_order, &time);
    if (status == TIMESTAMP_NEEDS_ORDER)
        return record_misfit(record, names, "clear without --date-order dmy or mdy");
    if (status != TIMESTAMP_OK || !time.has_time)
        return record_misfit(record, names, "a time such as 2024-05-06T14:30:00");
    /* Some releases print an unset time as the epoch's start on the local clock. */
    if (time.seconds < DAY_S)
        return json_null();
    return snapshot_instant(time.absolute ? time.seconds : zone_instants(record->zone, time.seconds).first);
}

Entry *record_emit(Record *record, Part part, json_t *row)
{
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(row, next, key, value) if (json_is_null(value)) json_object_del(row, key);
    json_decref(record_name(record, "Cluster|ClusterName", false));
    Entry entry = {part, row, record_text(record, "Cluster|ClusterName"), record->line, 0};
    g_array_append_val(record->entries, entry);
    return &g_array_index(record->entries, Entry, record->entries->len - 1);
}
