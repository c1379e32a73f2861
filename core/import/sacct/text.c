#include "core/import/sacct/text.h"

#include <string.h>

#include "core/import/sacct/header.h"
#include "core/import/sacct/record.h"
#include "core/import/sacct/row.h"
#include "core/import/state.h"

/* A record that does not fit is read again with each further line, so their number needs a bound. */
enum { MOST_LINES_IN_A_FIELD = 2000, MOST_TRIES = 100 };

typedef struct {
    Reader *reader;
    Zone *zone;
    Layout *layout;
    bool shows_end;
    Record *record; /* the one being read */
    Record *probe;  /* for a look at the line after it */
    GString *text;
    guint lines; /* how many `text` spans */
} Reading;

static void reading_clear(Reading *reading)
{
    g_clear_pointer(&reading->record, record_free);
    g_clear_pointer(&reading->probe, record_free);
    g_clear_pointer(&reading->layout, layout_free);
}

/* The first mebibyte's rows decide, since the file is read only once. */
static DateOrder find_date_order(Reading *reading)
{
    g_autoptr(Record) record = record_new(reading->layout, DATE_ORDER_UNKNOWN);
    DateOrder order = reading->reader->date_order;
    Slice line;
    for (guint i = 0; !order && source_line(reading->reader->source, i, &line); i++)
        if (memchr(line.text, '/', line.length) && record_read(record, line) == RECORD_GOOD)
            order = record_date_order(record);
    return order;
}

/* Takes `layout` over. */
static bool adopt(Reading *reading, Layout *layout, gint64 line, GError **error)
{
    reading_clear(reading);
    reading->layout = layout;
    g_autofree char *missing = layout_missing(layout);
    if (missing)
        return fail(error, ERROR_INPUT, "%s:%" G_GINT64_FORMAT ": %s; export with:\n  %s",
                    source_name(reading->reader->source), line, missing, SACCT_COMMAND);
    DateOrder order = find_date_order(reading);
    reading->record = record_new(layout, order);
    reading->probe = record_new(layout, order);
    reading->shows_end = layout_has(layout, "End") || layout_has(layout, "State");
    if (!layout_has(layout, "Elapsed") && !layout_has(layout, "ElapsedRaw") &&
        !layout_has(layout, "Suspended"))
        reading->reader->note(reading->reader, 0,
                              "no Elapsed: suspended time counts as use, and running jobs have no hours yet");
    return true;
}

/* Spaces, rules, code fences, and a spreadsheet's rows of bare delimiters. */
static bool is_blank(Slice line)
{
    for (size_t i = 0; i < line.length; i++)
        if (g_ascii_isalnum(line.text[i]) || (guchar)line.text[i] > 127)
            return false;
    return true;
}

static bool is_sacct_message(Slice line)
{
    return line.length > strlen("sacct: ") && memcmp(line.text, "sacct: ", strlen("sacct: ")) == 0;
}

static Slice whole(const GString *text)
{
    return (Slice){text->str, text->len};
}

static void append_line(Reading *reading, Slice line)
{
    g_string_append_len(g_string_append_c(reading->text, '\n'), line.text, (gssize)line.length);
}

/* A line break in the last column leaves a whole record, and then lines that look like none. */
static void take_rest_of_last_column(Reading *reading)
{
    const Layout *layout = reading->layout;
    if (!layout_column(layout, layout_width(layout) - 1)->kind->free_text)
        return;
    Slice line;
    for (guint ahead = reading->lines; source_line(reading->reader->source, ahead, &line); ahead++) {
        if (is_sacct_message(line) || record_may_start(reading->probe, line))
            break;
        if (is_blank(line))
            continue;
        while (reading->lines <= ahead && source_line(reading->reader->source, reading->lines++, &line))
            append_line(reading, line);
    }
}

/* A line break further left leaves a short record, which the next lines complete. */
static bool take_rest_of_record(Reading *reading)
{
    Slice line;
    for (int tries = 0; reading->lines < MOST_LINES_IN_A_FIELD && tries < MOST_TRIES;) {
        if (!source_line(reading->reader->source, reading->lines, &line) ||
            (reading->layout->delimiter && record_read(reading->probe, line) == RECORD_GOOD &&
             record_row(reading->probe)->submit.seconds != UNKNOWN))
            return false;
        append_line(reading, line);
        reading->lines++;
        RecordStatus status = record_read(reading->record, whole(reading->text));
        if (status == RECORD_GOOD)
            return record_row(reading->record)->submit.seconds != UNKNOWN;
        tries += status == RECORD_BAD;
    }
    return false;
}

/* Reads the record that begins with `first`. If there is none, the first line's problem is left. */
static bool gather(Reading *reading, Slice first)
{
    g_string_append_len(g_string_truncate(reading->text, 0), first.text, (gssize)first.length);
    reading->lines = 1;
    RecordStatus status = record_read(reading->record, first);
    bool maybe_short =
        status == RECORD_SHORT || (status == RECORD_GOOD && record_is_cut_short(reading->record));
    if (maybe_short && reading->layout->has_free_text) {
        if (take_rest_of_record(reading)) {
            status = RECORD_GOOD;
        } else {
            reading->lines = 1;
            status = record_read(reading->record, whole(g_string_truncate(reading->text, first.length)));
        }
    }
    if (status != RECORD_GOOD)
        return false;

    guint lines = reading->lines;
    take_rest_of_last_column(reading);
    if (reading->lines == lines)
        return true;
    reading->reader->note(reading->reader, source_line_number(reading->reader->source) + lines,
                          "a line that is no record was read as more of the text in the last column");
    return record_read(reading->record, whole(reading->text)) == RECORD_GOOD;
}

static void add_notes(Reading *reading, const SacctRow *row, gint64 line)
{
    Reader *reader = reading->reader;
    if (record_has_cut_cell(reading->record))
        reader->note(reader, line, "values that end in + were cut short by sacct; export with --parsable2");
    if (record_has_unread_cell(reading->record))
        reader->note(reader, line, "a size, limit or resource list could not be read, and is left unknown");
    if (row->run.is_step)
        return;
    if (!row->submit.has_seconds)
        reader->note(reader, line, "times have no seconds, so waits are only right to the minute");
    if (row->run.tasks && strstr(row->run.tasks, "..."))
        reader->note(reader, line, "a list of array tasks is cut short; export with SLURM_BITSTR_LEN=0");
    if (row->uid && row->run.doubts >> FACT_USER & 1 && !record_has_cut_cell(reading->record))
        reader->note(reader, line, "no User: logins are this machine's for each UID, else the number");
}

static bool deliver(Reading *reading, gint64 line, GError **error)
{
    Reader *reader = reading->reader;
    SacctRow *row = record_row(reading->record);
    if (reading->text->len > SOURCE_RECORD_LIMIT)
        return fail(error, ERROR_INPUT, "%s:%" G_GINT64_FORMAT ": this record passes the limit of 1 MiB",
                    source_name(reader->source), line);
    if (row->needs_date_order)
        return fail(error, ERROR_INPUT,
                    "%s:%" G_GINT64_FORMAT ": these dates could have the day or the month first; "
                    "say which with --date-order dmy or mdy",
                    source_name(reader->source), line);
    if (!reading->shows_end && row->start.seconds != UNKNOWN) {
        row->run.state = STATE_ENDED;
        run_doubt(&row->run, FACT_STATE);
    }
    g_autoptr(GError) cause = NULL;
    if (!sacct_row_finish(row, reading->zone, &cause)) {
        reader->reject(reader, line, cause->message);
        return true;
    }
    add_notes(reading, row, line);
    return reader->emit(reader, &row->run, error);
}

/* A job's name can hold a line that looks like a header, and that is not to cost the whole file. */
static bool is_stray_header(Reading *reading, const Layout *layout)
{
    g_autofree char *missing = layout_missing(layout);
    Slice next;
    return missing && (!source_line(reading->reader->source, 0, &next) ||
                       record_read(reading->probe, next) == RECORD_GOOD);
}

static bool read_next(Reading *reading, Slice first, GError **error)
{
    Reader *reader = reading->reader;
    gint64 line = source_line_number(reader->source);
    if (is_blank(first)) {
        source_drop_lines(reader->source, 1);
        return true;
    }
    if (gather(reading, first)) {
        source_drop_lines(reader->source, reading->lines);
        return deliver(reading, line, error);
    }
    /* Exports are often joined end to end, each with its header. */
    Layout *layout = header_read(reader);
    if (layout && !is_stray_header(reading, layout))
        return adopt(reading, layout, line, error);
    if (layout) {
        layout_free(layout);
        reader->reject(reader, line, "it looks like a header, but the rows below it keep the columns above");
        return true;
    }
    reader->reject(reader, line,
                   is_sacct_message(whole(reading->text)) ? reading->text->str
                                                          : record_problem(reading->record));
    source_drop_lines(reader->source, 1);
    return true;
}

static bool read_text(Reader *reader, GError **error)
{
    if (reader->delimiter && !*reader->delimiter)
        return fail(error, ERROR_USAGE, "--delimiter cannot be empty");
    gint64 line;
    bool zone_is_utc = false;
    Layout *layout = header_find_layout(reader, &line, &zone_is_utc, error);
    if (!layout)
        return false;
    g_autoptr(Zone) utc = zone_is_utc && !reader->zone_was_given ? zone_new("UTC", NULL) : NULL;
    if (utc)
        reader->note(reader, 0,
                     "this is Open XDMoD's form, so its times were read as UTC; --timezone changes that");
    g_autoptr(GString) text = g_string_new(NULL);
    Reading reading = {.reader = reader, .zone = utc ? utc : reader->zone, .text = text};
    bool ok = adopt(&reading, layout, line, error);
    for (Slice first; ok && source_line(reader->source, 0, &first);)
        ok = read_next(&reading, first, error);
    if (ok && source_ends_mid_line(reader->source))
        reader->note(reader, 0, "the last line has no end, so the file may have been cut short");
    reading_clear(&reading);
    return ok && source_check(reader->source, error);
}

const JobFormat SACCT_TEXT_FORMAT = {.read = read_text};
