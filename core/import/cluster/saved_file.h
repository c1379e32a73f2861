/* One file of saved output: its lines, and the rows that they gave. */
#pragma once

#include "core/import/cluster/formats.h"

/* A file is held in memory. 100,000 queued jobs take about 25 MiB, and 10,000 nodes 200,000 lines. */
enum { SAVED_SIZE_LIMIT_MIB = 64, SAVED_LINE_LIMIT = 1000000 };

/* How far down a header is looked for. */
enum { SAVED_TITLE_LINES = 50 };

typedef struct {
    char *name;
    GStringChunk *strings;
    GPtrArray *lines; /* valid UTF-8 */
    bool ends_its_line;
    const SavedFormat *format;
    Record record;       /* the one being read, and the file's entries */
    const char *cluster; /* that a title names, or NULL */
    gint64 records;      /* that were read */
    GPtrArray *notes;    /* sentences on what the file cannot tell */
    GPtrArray *rejects;  /* `file:line: cause` for each row that was left out */
} SavedFile;

/* Reads the lines. `path` may be `-`. */
SavedFile *saved_file_open(const char *path, Zone *zone, DateOrder date_order, GError **error);
void saved_file_free(SavedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SavedFile, saved_file_free)

/* From 0. */
const char *saved_file_line(const SavedFile *file, guint index);

/* Whether a line is none of the output: blank, a rule, a comment or a shell's prompt. */
bool saved_line_is_noise(const char *line);

/* Adds a field to the record. `name` must last as long as the file. */
void saved_file_add_field(SavedFile *file, const char *name, const char *value, size_t length);

/* Has the format read the record's fields. After a fault, which stays in the record, nothing is added. */
bool saved_file_read_record(SavedFile *file);

/* Fails with the file, the line (from 1; 0 for none), the cause and the command that saves a good file. */
bool saved_file_refuse(const SavedFile *file, gint64 line, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Leaves a row out where the format allows that, and otherwise refuses the file. */
bool saved_file_reject(SavedFile *file, gint64 line, const char *cause, GError **error);

void saved_file_note(SavedFile *file, const char *format, ...) G_GNUC_PRINTF(2, 3);
