#include "core/parse/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    READ_SIZE = 128 * 1024,
    /* A record of the largest size, the line after it, and one read. */
    BUFFER_SIZE = 2 * SOURCE_RECORD_LIMIT + 2 * READ_SIZE,
};

typedef struct {
    size_t start, length, next; /* from the start of the file */
} Line;

struct Source {
    char last_byte;
    char *name;
    gzFile file;
    gint64 size;
    GError *error;
    bool ended;
    char *buffer;
    size_t base, position, filled; /* in the file: of buffer[0], the next byte, and the buffer's end */
    GArray *lines;                 /* found ahead; the first `dropped` of them are behind us */
    guint dropped;
    gint64 line_number;
};

static const char *at(const Source *source, size_t position)
{
    return source->buffer + (position - source->base);
}

static bool read_more(Source *source)
{
    if (source->ended)
        return false;
    if (source->filled - source->base + READ_SIZE > BUFFER_SIZE || source->position == source->filled) {
        memmove(source->buffer, at(source, source->position), source->filled - source->position);
        source->base = source->position;
    }
    char *space = source->buffer + (source->filled - source->base);
    int got = gzread(source->file, space, READ_SIZE), code;
    const char *cause = gzerror(source->file, &code);
    if (code != Z_OK) {
        error_set(&source->error, ERROR_INPUT, "%s: %s", source->name,
                  code == Z_ERRNO && errno == EISDIR ? "this is a folder; give its files, as FOLDER/*"
                  : code == Z_ERRNO                  ? g_strerror(errno)
                  : code == Z_BUF_ERROR              ? "the gzip data is cut short; copy or export it again"
                                                     : strrchr(cause, ':') + 2);
        got = 0;
    }
    for (char *nul = space; (nul = memchr(nul, '\0', (size_t)(space + got - nul)));)
        *nul = ' ';
    space[got] = '\0';
    source->filled += (size_t)got;
    source->ended = got == 0;
    if (got > 0)
        source->last_byte = *at(source, source->filled - 1);
    return got > 0;
}

Source *source_open(const char *path, GError **error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    int descriptor = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        error_set(error, ERROR_INPUT, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(Source) source = g_new0(Source, 1);
    source->name = g_strdup(is_stdin ? "(standard input)" : path);
    source->file = gzdopen(descriptor, "rb");
    source->size = S_ISREG(status.st_mode) ? status.st_size : 0;
    source->buffer = g_malloc0(BUFFER_SIZE + 1);
    source->lines = g_array_new(FALSE, FALSE, sizeof(Line));
    source->line_number = 1;
    gzbuffer(source->file, READ_SIZE / 2);

    read_more(source);
    if (g_str_has_prefix(source->buffer, "\xEF\xBB\xBF"))
        source->position = 3;
    if (g_str_has_prefix(source->buffer, "\xFF\xFE") || g_str_has_prefix(source->buffer, "\xFE\xFF"))
        error_set(&source->error, ERROR_INPUT, "%s: this is UTF-16 text; save it as UTF-8", source->name);
    return source_check(source, error) ? g_steal_pointer(&source) : NULL;
}

void source_close(Source *source)
{
    gzclose(source->file);
    g_free(source->name);
    g_free(source->buffer);
    g_array_unref(source->lines);
    g_clear_error(&source->error);
    g_free(source);
}

const char *source_name(const Source *source)
{
    return source->name;
}

double source_progress(const Source *source)
{
    return source->size ? (double)gzoffset(source->file) / (double)source->size : -1;
}

bool source_check(const Source *source, GError **error)
{
    if (source->error)
        g_propagate_error(error, g_error_copy(source->error));
    return !source->error;
}

bool source_ends_mid_line(const Source *source)
{
    return source->last_byte != '\n' && source->last_byte != '\r';
}

Slice source_peek(Source *source)
{
    if (source->position == source->filled)
        read_more(source);
    return (Slice){at(source, source->position), source->filled - source->position};
}

void source_skip(Source *source, size_t length)
{
    const char *text = at(source, source->position), *end = text + length;
    for (; (text = memchr(text, '\n', (size_t)(end - text))); text++)
        source->line_number++;
    source->position += length;
}

gint64 source_line_number(const Source *source)
{
    return source->line_number;
}

static bool find_line(Source *source, size_t start)
{
    size_t end = start;
    do {
        end += strcspn(at(source, end), "\r\n");
        if (end - start > SOURCE_RECORD_LIMIT) {
            source->ended = true;
            return fail(&source->error, ERROR_INPUT,
                        "%s:%" G_GINT64_FORMAT ": this line is longer than the limit of 1 MiB for a record",
                        source->name, source->line_number + (source->lines->len - source->dropped));
        }
        /* The byte after a CR decides whether it is half of a CRLF. */
    } while (end + (*at(source, end) == '\r') >= source->filled && read_more(source));

    if (source->error || start == source->filled)
        return false;
    const char *ending = at(source, end);
    Line line = {start, end - start, end + (ending[0] == '\r' && ending[1] == '\n' ? 2 : *ending != '\0')};
    g_array_append_val(source->lines, line);
    return true;
}

bool source_line(Source *source, guint ahead, Slice *line)
{
    GArray *lines = source->lines;
    while (source->dropped + ahead >= lines->len) {
        size_t start = lines->len ? g_array_index(lines, Line, lines->len - 1).next : source->position;
        if (source->error || start - source->position > SOURCE_RECORD_LIMIT + 2 || !find_line(source, start))
            return false;
    }
    const Line *found = &g_array_index(lines, Line, source->dropped + ahead);
    *line = (Slice){at(source, found->start), found->length};
    return true;
}

void source_drop_lines(Source *source, guint count)
{
    if (count == 0)
        return;
    source->dropped += count;
    source->line_number += count;
    source->position = g_array_index(source->lines, Line, source->dropped - 1).next;
    if (source->dropped > source->lines->len / 2) {
        g_array_remove_range(source->lines, 0, source->dropped);
        source->dropped = 0;
    }
}
