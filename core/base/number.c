#include "core/base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"

#define PREFIXES "kMGTPE"

enum { GROUP_DIGITS = 3, LARGEST_EXPONENT = 30 };

/* A number's digits, and what stood between them. */
typedef struct {
    long double digits; /* exact up to 2^64 */
    int exponent;
    int last_run;    /* the digits after the last separator */
    char last;       /* that separator, with ' ' for any space or apostrophe; 0 if there is none */
    char grouping;   /* the separator before it */
    bool is_grouped; /* the last separator stands where one of thousands could */
    const char *rest;
} Spelling;

static bool is_gap(const char *at)
{
    return g_unichar_isspace(g_utf8_get_char_validated(at, -1));
}

static int read_run(const char **at, long double *digits)
{
    int run = 0;
    for (; g_ascii_isdigit(**at); ++*at, run++)
        *digits = *digits * 10 + (**at - '0');
    return run;
}

static char separator_at(const char *at)
{
    bool is_mark = *at == '.' || *at == ',';
    if (!(is_mark || is_gap(at) || *at == '\'') || !g_ascii_isdigit(*g_utf8_next_char(at)))
        return '\0';
    return (char)(is_mark ? *at : ' ');
}

static bool read_exponent(Spelling *spelling)
{
    const char *at = spelling->rest;
    gint64 exponent;
    if (!text_skip(&at, 'E') && !text_skip(&at, 'e'))
        return true;
    bool negative = !text_skip(&at, '+') && text_skip(&at, '-');
    if (!text_read_digits(&at, &exponent))
        return true; /* the E of EB */
    spelling->exponent = (int)MIN(exponent, LARGEST_EXPONENT) * (negative ? -1 : 1);
    spelling->is_grouped = false;
    spelling->rest = at;
    return spelling->last != ' ';
}

static bool spell(const char *text, Spelling *spelling)
{
    *spelling = (Spelling){0};
    const char *at = text;
    int first_run = read_run(&at, &spelling->digits);
    bool may_group = first_run >= 1 && first_run <= GROUP_DIGITS && *text != '0';
    for (char separator; (separator = separator_at(at));) {
        if (spelling->last &&
            (!spelling->is_grouped || (spelling->grouping && spelling->grouping != spelling->last)))
            return false;
        at = g_utf8_next_char(at);
        spelling->grouping = spelling->last;
        spelling->last = separator;
        spelling->last_run = read_run(&at, &spelling->digits);
        spelling->is_grouped = may_group && spelling->last_run == GROUP_DIGITS;
    }
    spelling->rest = at;
    bool must_group = spelling->last == ' ' || (spelling->last && spelling->last == spelling->grouping);
    if (at == text || (must_group && !spelling->is_grouped) || !read_exponent(spelling))
        return false;
    while (is_gap(spelling->rest))
        spelling->rest = g_utf8_next_char(spelling->rest);
    return true;
}

static DecimalMark other_mark(char separator)
{
    return separator == '.' ? MARK_COMMA : MARK_POINT;
}

static DecimalMark proven_mark(const Spelling *spelling)
{
    if (!spelling->last || spelling->last == ' ')
        return MARK_UNKNOWN;
    if (spelling->last == spelling->grouping)
        return other_mark(spelling->last);
    return spelling->grouping || !spelling->is_grouped ? (DecimalMark)spelling->last : MARK_UNKNOWN;
}

DecimalMark number_proven_mark(const char *text)
{
    Spelling spelling;
    return spell(text, &spelling) ? proven_mark(&spelling) : MARK_UNKNOWN;
}

/* `unit` is multiplied in first, so that 1.1 TB comes out whole. */
static bool evaluate(const char *text, const Spelling *spelling, DecimalMark mark, long double unit,
                     long double *value, GError **error)
{
    DecimalMark proven = proven_mark(spelling);
    mark = proven ? proven : mark;
    if (!mark && spelling->last && spelling->last != ' ')
        return fail(error, ERROR_INPUT,
                    "the \"%c\" in \"%s\" could mark thousands or a fraction; leave it out, or add a digit",
                    spelling->last, text);
    int exponent = spelling->exponent - (mark && spelling->last == (char)mark ? spelling->last_run : 0);
    long double scale = powl(10, abs(exponent));
    *value = exponent < 0 ? spelling->digits * unit / scale : spelling->digits * unit * scale;
    return isfinite((double)*value) || fail(error, ERROR_INPUT, "\"%s\" is too large", text);
}

static gint64 saturate(long double value)
{
    return value >= (long double)G_MAXINT64 ? G_MAXINT64 : llroundl(value);
}

bool number_parse(const char *text, DecimalMark mark, double *value, GError **error)
{
    Spelling spelling;
    long double result = 0;
    if (!spell(text, &spelling) || *spelling.rest)
        return fail(error, ERROR_INPUT, "\"%s\" is not a number of zero or more", text);
    bool done = evaluate(text, &spelling, mark, 1, &result, error);
    *value = (double)result;
    return done;
}

static bool evaluate_count(const char *text, const Spelling *spelling, DecimalMark mark, gint64 *count,
                           GError **error)
{
    /* 1.000 is one only where the point is known to be decimal; 1.234 is never whole as a fraction. */
    bool is_fraction = mark && spelling->last == (char)mark && fmodl(spelling->digits, 1000) == 0;
    long double value = 0;
    if (!evaluate(text, spelling, is_fraction ? mark : other_mark(spelling->last), 1, &value, error))
        return false;
    *count = saturate(value);
    return value == floorl(value) || fail(error, ERROR_INPUT, "\"%s\" is not a whole number", text);
}

bool number_parse_count(const char *text, DecimalMark mark, gint64 *count, GError **error)
{
    Spelling spelling;
    if (!spell(text, &spelling) || *spelling.rest)
        return fail(error, ERROR_INPUT, "\"%s\" is not a whole number of zero or more", text);
    return evaluate_count(text, &spelling, mark, count, error);
}

static bool is_any(const char *unit, const char *one, const char *other)
{
    return g_ascii_strcasecmp(unit, one) == 0 || g_ascii_strcasecmp(unit, other) == 0;
}

bool number_parse_size(const char *text, DecimalMark mark, gint64 *bytes, GError **error)
{
    Spelling spelling;
    bool spelled = spell(text, &spelling);
    const char *unit = spelled ? spelling.rest : "?";
    if (is_any(unit, "", "B") || is_any(unit, "byte", "bytes"))
        return evaluate_count(text, &spelling, mark, bytes, error);
    const char *prefix = strchr(PREFIXES, g_ascii_tolower(*unit) == 'k' ? 'k' : g_ascii_toupper(*unit));
    if (prefix && !unit[1])
        return fail(error, ERROR_INPUT, "\"%s\" could be in powers of 1000 or of 1024; write %cB or %ciB",
                    text, *prefix, g_ascii_toupper(*prefix));
    if (!prefix || !is_any(unit + 1, "B", "iB"))
        return fail(error, ERROR_INPUT, "\"%s\" is not a size; write bytes, or as in 132 TB or 1.5 TiB",
                    text);
    long double value = 0, base = unit[2] ? 1024 : 1000;
    bool done =
        evaluate(text, &spelling, mark, powl(base, (long double)(prefix - PREFIXES + 1)), &value, error);
    *bytes = saturate(value);
    return done;
}

NumberText number_format_size(double bytes)
{
    int power = 0;
    for (; fabs(bytes) >= 999.5 && PREFIXES[power]; power++)
        bytes /= 1000;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    double size = fabs(bytes);
    g_ascii_formatd(digits, sizeof digits,
                    !power || size >= 99.95 ? "%.0f"
                    : size >= 9.995         ? "%.1f"
                                            : "%.2f",
                    bytes);
    NumberText result;
    g_snprintf(result.text, sizeof result.text, "%s %.*sB", digits, power > 0, &PREFIXES[MAX(power - 1, 0)]);
    return result;
}
