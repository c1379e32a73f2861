#include "core/import/cluster/blocks.h"

#include <string.h>

#include "core/base/text.h"

#define SPACES " \t"

/* An admin's own words, which may look like keys. They come after all that is read. */
#define FREE_TEXT "Reason|Comment|Extra"

static bool starts_with(const char *line, const char *start, size_t length)
{
    return g_ascii_strncasecmp(line + strspn(line, SPACES), start, length) == 0;
}

const SavedFormat *blocks_recognise(const char *line)
{
    for (const SavedFormat *format = SAVED_FORMATS; format->kind; format++) {
        if (format->shape != SHAPE_BLOCKS && format->shape != SHAPE_SETTINGS)
            continue;
        if (format->when_none && starts_with(line, format->when_none, strlen(format->when_none)))
            return format;
        size_t length;
        for (const char *mark = format->marks; *mark; mark += length + (mark[length] == ','))
            if (starts_with(line, mark, length = strcspn(mark, ",")))
                return format;
    }
    return NULL;
}

/* The length of the key, if `text` starts with one and its `=`. */
static size_t key_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalpha(text[length]) || (length && text[length] && strchr("_:/0123456789", text[length])))
        length++;
    return text[length] == '=' ? length : 0;
}

/* False once free text has begun. A value runs up to the next key, since some, such as OS, hold spaces. */
static bool add_pairs(SavedFile *file, const char *text)
{
    for (size_t length; (length = key_length(text));) {
        const char *key = g_string_chunk_insert_len(file->strings, text, (gssize)length);
        const char *value = text + length + 1;
        if (record_name_is(key, FREE_TEXT))
            return false;
        text = value;
        do {
            text += strcspn(text, SPACES);
            text += strspn(text, SPACES);
        } while (*text && !key_length(text));
        saved_file_add_field(file, key, value, (size_t)(text - value));
    }
    return true;
}

static bool finish_record(SavedFile *file, GError **error)
{
    Record *record = &file->record;
    if (record->fields->len == 0)
        return true;
    g_auto(GStrv) needs = text_split_list(file->format->needs);
    for (char **need = needs; *need; need++) {
        int length = (int)strcspn(*need, "|");
        if (!record_field(record, *need, 0))
            return saved_file_refuse(file, record->line, error,
                                     "this record has no %.*s, so it is cut short or is not scontrol's",
                                     length, *need);
        if (file->format->shape == SHAPE_BLOCKS && record_field(record, *need, 1))
            return saved_file_refuse(file, record->line, error,
                                     "this record has %.*s twice, so the next has lost its first line",
                                     length, *need);
    }
    if (!saved_file_read_record(file))
        return saved_file_refuse(file, record->line, error, "%s", record->fault);
    g_array_set_size(record->fields, 0);
    return true;
}

static bool refuse_other(const SavedFile *file, guint index, const SavedFormat *other, GError **error)
{
    return saved_file_refuse(file, index + 1, error,
                             "the %s start here; give each command's output a file of its own", other->kind);
}

static bool read_settings(SavedFile *file, guint first, GError **error)
{
    file->record.line = first + 1;
    for (guint i = first; i < file->lines->len; i++) {
        const char *line = saved_file_line(file, i), *equals = strchr(line, '=');
        const SavedFormat *other = blocks_recognise(line);
        if (other && other != file->format)
            return refuse_other(file, i, other, error);
        if (equals)
            saved_file_add_field(file,
                                 g_strstrip(g_string_chunk_insert_len(file->strings, line, equals - line)),
                                 equals + 1, strlen(equals + 1));
        file->record.may_be_cut = equals && i + 1 == file->lines->len && !file->ends_its_line;
    }
    return finish_record(file, error);
}

static bool read_blocks(SavedFile *file, guint first, GError **error)
{
    bool in_free_text = false;
    for (guint i = first; i < file->lines->len; i++) {
        const char *line = saved_file_line(file, i), *text = line + strspn(line, SPACES);
        const SavedFormat *starting = blocks_recognise(line);
        /* Indented, a node names its reservation, and a reservation the cores of its nodes. */
        if (starting && starting != file->format && text == line)
            return refuse_other(file, i, starting, error);
        if (starting == file->format) {
            if (!finish_record(file, error))
                return false;
            file->record.line = i + 1;
        } else if (saved_line_is_noise(text) || (in_free_text && text > line)) {
            continue;
        } else if (!key_length(text)) {
            return saved_file_refuse(file, i + 1, error, "\"%.80s\" is not a line of scontrol's", text);
        }
        in_free_text = !add_pairs(file, text);
        file->record.may_be_cut = i + 1 == file->lines->len && !file->ends_its_line && !in_free_text;
    }
    return finish_record(file, error);
}

bool blocks_read(SavedFile *file, guint first, GError **error)
{
    if (file->format->shape == SHAPE_SETTINGS)
        return read_settings(file, first, error);
    for (guint i = 0; i < first; i++) {
        const char *line = saved_file_line(file, i);
        if (*line == ' ' && key_length(line + strspn(line, SPACES)))
            return saved_file_refuse(file, i + 1, error, "the file starts in the middle of a record");
    }
    return read_blocks(file, first, error);
}
