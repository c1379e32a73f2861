/* The kinds of saved output. A list of headings has commas between its items, and bars between spellings. */
#pragma once

#include "core/import/cluster/record.h"

typedef enum {
    SHAPE_TABLE,    /* a header, and rows with a delimiter */
    SHAPE_WORDS,    /* the same, or with only spaces between the values */
    SHAPE_BLOCKS,   /* Key=Value, with a block or a line for each record */
    SHAPE_SETTINGS, /* a line for each Key = Value, all of one record */
} Shape;

typedef struct {
    const char *kind;    /* for people, such as "partitions" */
    const char *command; /* that saves a good file; NULL if it is not needed, or a row above does as well */
    Shape shape;
    const char *marks;     /* the headings that show it; of scontrol's output, what a line starts with */
    const char *unless;    /* headings that show another kind */
    const char *needs;     /* what each record must have. Of a block, the last shows that it is whole */
    const char *wants;     /* headings whose absence is worth a note */
    const char *free_text; /* columns that may hold the delimiter or a line break */
    const char *when_none; /* what scontrol says in place of an empty list */
    void (*read)(Record *record); /* NULL if the file is of no use */
    guint parts;                  /* a bit for each Part that it fills */
    bool may_be_empty;
    bool guards_its_end;    /* of a table: half of its last value would pass for another name or limit */
    bool survives_bad_rows; /* they are left out; access does not rest on them, and users write in them */
    const char *refusal;    /* why it is not for this command */
} SavedFormat;

/* The first that fits a file reads it. The one after the last has no kind. */
extern const SavedFormat SAVED_FORMATS[];

/* The command of the first format of that kind. */
const char *saved_format_command(const SavedFormat *format);
