#include "core/import/cluster/saved_file.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/source.h"

/* Memory and priorities are the only numbers that a snapshot's tables hold in more than 32 bits. */
#define WIDE_COLUMNS                                                                                         \
    "raw_number|priority|memory_mib|used_memory_mib|default_mem_per_cpu|default_mem_per_node|"               \
    "max_mem_per_cpu|max_mem_per_node"

static void entry_clear(void *entry)
{
    json_decref(((Entry *)entry)->row);
}

static bool read_lines(SavedFile *file, Source *source, GError **error)
{
    size_t size = 0;
    for (Slice line; source_line(source, 0, &line); source_drop_lines(source, 1)) {
        size += line.length + 1;
        if (size > (size_t)SAVED_SIZE_LIMIT_MIB << 20 || file->lines->len == SAVED_LINE_LIMIT)
            return fail(error, ERROR_INPUT, "%s: it passes the limit of %d MiB or %d lines for a file",
                        file->name, SAVED_SIZE_LIMIT_MIB, SAVED_LINE_LIMIT);
        const char *copy = g_string_chunk_insert_len(file->strings, line.text, (gssize)line.length);
        g_ptr_array_add(file->lines, (char *)text_clean(copy, file->strings));
        file->ends_its_line = line.text[line.length] != '\0';
    }
    return source_check(source, error);
}

SavedFile *saved_file_open(const char *path, Zone *zone, DateOrder date_order, GError **error)
{
    g_autoptr(Source) source = source_open(path, error);
    if (!source)
        return NULL;
    g_autoptr(SavedFile) file = g_new(SavedFile, 1);
    *file = (SavedFile){
        .name = g_strdup(source_name(source)),
        .strings = g_string_chunk_new(1 << 16),
        .lines = g_ptr_array_new(),
        .record = {zone, date_order, .fields = g_array_new(FALSE, FALSE, sizeof(Field)),
                   .entries = g_array_new(FALSE, FALSE, sizeof(Entry))},
        .notes = g_ptr_array_new_with_free_func(g_free),
        .rejects = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(file->record.entries, entry_clear);
    return read_lines(file, source, error) ? g_steal_pointer(&file) : NULL;
}

void saved_file_free(SavedFile *file)
{
    g_array_unref(file->record.fields);
    g_array_unref(file->record.entries);
    g_free(file->record.fault);
    g_ptr_array_unref(file->lines);
    g_ptr_array_unref(file->notes);
    g_ptr_array_unref(file->rejects);
    g_string_chunk_free(file->strings);
    g_free(file->name);
    g_free(file);
}

const char *saved_file_line(const SavedFile *file, guint index)
{
    return g_ptr_array_index(file->lines, index);
}

bool saved_line_is_noise(const char *line)
{
    if (!line[strspn(line, " \t|,;\"-=`")] || *line == '#')
        return true;
    /* `$ `, `me@login:~$ ` or `[me@login ~]# ` */
    const char *bracket = *line == '[' ? strchr(line, ']') : NULL;
    const char *start = bracket ? bracket : line, *end = start + strcspn(start, " \t|,;=");
    return end > start && (!*end || *end == ' ') && strchr("$#>%", end[-1]);
}

void saved_file_add_field(SavedFile *file, const char *name, const char *value, size_t length)
{
    char *copy = g_string_chunk_insert_len(file->strings, value, (gssize)length);
    Field field = {name, NULL, (int)strspn(copy, " ")};
    field.value = g_strstrip(copy);
    g_array_append_val(file->record.fields, field);
}

static void check_sizes(Record *record, json_t *row)
{
    const char *key;
    json_t *value;
    json_object_foreach(row, key, value)
        if (json_integer_value(value) > G_MAXINT32 && !record_name_is(key, WIDE_COLUMNS))
            record_fault(record, "%" JSON_INTEGER_FORMAT " is too large for %s", json_integer_value(value),
                         key);
}

bool saved_file_read_record(SavedFile *file)
{
    Record *record = &file->record;
    guint before = record->entries->len;
    g_clear_pointer(&record->fault, g_free);
    file->format->read(record);
    for (guint i = before; i < record->entries->len; i++)
        check_sizes(record, g_array_index(record->entries, Entry, i).row);
    if (record->entries->len > 2 * SAVED_LINE_LIMIT)
        record_fault(record, "the file passes the limit of %d rows", 2 * SAVED_LINE_LIMIT);
    if (record->fault)
        g_array_set_size(record->entries, before);
    else
        file->records++;
    return !record->fault;
}

bool saved_file_refuse(const SavedFile *file, gint64 line, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *place = line ? g_strdup_printf(":%" G_GINT64_FORMAT, line) : g_strdup("");
    return fail(error, ERROR_INPUT, "%s%s: %s. Save the %s with:\n  %s", file->name, place, cause,
                file->format->kind, saved_format_command(file->format));
}

bool saved_file_reject(SavedFile *file, gint64 line, const char *cause, GError **error)
{
    if (!file->format->survives_bad_rows)
        return saved_file_refuse(file, line, error, "%s", cause);
    g_ptr_array_add(file->rejects, g_strdup_printf("%s:%" G_GINT64_FORMAT ": %s", file->name, line, cause));
    return true;
}

void saved_file_note(SavedFile *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(file->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
