#include "core/import/sacct/columns.h"

#include <string.h>

#include "core/base/text.h"
#include "core/import/state.h"
#include "core/parse/quantity.h"

/* Old releases let the flag that means "per CPU" leak into the number. */
#define MEMORY_PER_CPU_FLAG (G_GINT64_CONSTANT(1) << 31)

static bool is_unset(const char *text)
{
    static const char *const words[] = {"Unknown", "None", "N/A", "INVALID", "Partition_Limit"};
    for (size_t i = 0; !g_ascii_isdigit(*text) && i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}

static bool read_id(const char *text, void *target, G_GNUC_UNUSED SacctRow *row)
{
    JobId *id = target;
    *id = JOB_ID_NONE;
    /* A spreadsheet's 1.2E+07 is no step. */
    const char *exponent = strpbrk(text, "Ee");
    if (exponent && g_ascii_isdigit(exponent[exponent > text ? -1 : 0]))
        return quantity_parse_count(text, &id->number);
    return job_id_parse(text, id);
}

static bool read_text(const char *text, void *target, SacctRow *row)
{
    *(const char **)target = text_clean(text, row->strings);
    return true;
}

static bool read_node_list(const char *text, void *target, SacctRow *row)
{
    int depth = 0;
    for (const char *c = text; (c = strpbrk(c, "[]")); c++)
        depth += *c == '[' ? 1 : -1;
    bool none = g_ascii_strcasecmp(text, "None assigned") == 0;
    return (depth == 0 || g_str_has_suffix(text, "+")) && read_text(none ? "" : text, target, row);
}

static bool read_nothing(G_GNUC_UNUSED const char *text, G_GNUC_UNUSED void *target,
                         G_GNUC_UNUSED SacctRow *row)
{
    return true;
}

static bool read_capitalised(const char *text, G_GNUC_UNUSED void *target, G_GNUC_UNUSED SacctRow *row)
{
    return g_ascii_isupper(*text);
}

static bool read_state(const char *text, void *target, SacctRow *row)
{
    size_t length = 0;
    while (g_ascii_isalpha(text[length]) || text[length] == '_')
        length++;
    const char *rest = text + length;
    if (length == 0 ||
        (*rest && *rest != '+' && g_ascii_strncasecmp(rest, " by", 3) != 0 && strcmp(rest, " +") != 0))
        return false;
    char word[32];
    if (length >= sizeof word)
        return false;
    for (size_t i = 0; i < length; i++)
        word[i] = g_ascii_toupper(text[i]);
    word[length] = '\0';
    const char *known = *rest == '+' ? state_from_prefix(word) : state_from_code(word);
    *(const char **)target = known ? known : g_string_chunk_insert(row->strings, word);
    /* A state that Slurm adds one day will be in capitals; any other word has strayed here. */
    return known || strncmp(word, text, length) == 0;
}

static bool read_time(const char *text, void *target, SacctRow *row)
{
    Timestamp time;
    if (is_unset(text) || strcmp(text, "0") == 0)
        return true;
    TimestampStatus status = timestamp_parse(text, row->date_order, &time);
    row->needs_date_order |= status == TIMESTAMP_NEEDS_ORDER;
    if (status == TIMESTAMP_INVALID || !time.has_time)
        return false;
    /* Some releases print an unset time as the epoch's start on the local clock. */
    if (time.seconds >= DAY_S)
        *(Timestamp *)target = time;
    return true;
}

static bool read_count(const char *text, void *target, G_GNUC_UNUSED SacctRow *row)
{
    return quantity_parse_count(text, target);
}

static bool read_milliseconds(const char *text, void *target, G_GNUC_UNUSED SacctRow *row)
{
    gint64 milliseconds;
    if (!quantity_parse_duration(text, &milliseconds))
        return is_unset(text);
    *(gint64 *)target = milliseconds;
    return true;
}

static bool read_seconds(const char *text, void *target, G_GNUC_UNUSED SacctRow *row)
{
    gint64 milliseconds;
    /* sacct always prints the hours here, so 01:30 is a spreadsheet's work and could be either. */
    if (!quantity_parse_duration(text, &milliseconds) || strchr(text, ':') == strrchr(text, ':'))
        return is_unset(text);
    *(gint64 *)target = milliseconds / 1000;
    return true;
}

static bool read_limit(const char *text, void *target, SacctRow *row)
{
    gint64 seconds = UNKNOWN;
    if (g_ascii_strcasecmp(text, "UNLIMITED") == 0)
        seconds = NO_TIME_LIMIT;
    else if (quantity_parse_count(text, &seconds))
        seconds *= MINUTE_S;
    else if (!read_seconds(text, &seconds, row))
        return false;
    if (seconds > 0)
        *(gint64 *)target = MIN(seconds, NO_TIME_LIMIT);
    return true;
}

static bool read_exit(const char *text, G_GNUC_UNUSED void *target, SacctRow *row)
{
    gint64 code, signal;
    if (!text_read_digits(&text, &code) || !text_skip(&text, ':') || !text_read_digits(&text, &signal))
        return false;
    row->run.exit_code = code;
    row->run.signal = signal;
    /* A spreadsheet takes 1:0 for a time of day. */
    return !*text || strcmp(text, ":00") == 0;
}

static bool read_memory_request(const char *text, void *target, G_GNUC_UNUSED SacctRow *row)
{
    double bytes;
    const char *end = quantity_read(text, MIB, &bytes);
    if (!end || (*end && (!strchr("cn?", *end) || end[1])))
        return false;
    MemoryRequest request = {quantity_round(bytes, MIB), *end};
    if (request.per && request.mib > MEMORY_PER_CPU_FLAG)
        request = (MemoryRequest){request.mib - MEMORY_PER_CPU_FLAG, 'c'};
    if (request.mib > 0 && request.mib < MEMORY_PER_CPU_FLAG && request.per != '?')
        *(MemoryRequest *)target = request;
    return true;
}

static bool read_kib(const char *text, void *target, G_GNUC_UNUSED SacctRow *row)
{
    double bytes;
    const char *end = quantity_read(text, 1, &bytes);
    /* Zero means that the step ended before its first sample. */
    if (end && !*end && bytes > 0)
        *(gint64 *)target = quantity_round(bytes, KIB);
    return end && (!*end || strcmp(end, "?") == 0);
}

static bool read_tres(const char *text, void *target, G_GNUC_UNUSED SacctRow *row)
{
    ((Tres *)target)->cut = g_str_has_suffix(text, "+");
    if (tres_parse(target, text))
        return true;
    tres_init(target);
    return false;
}

/* `cpu=00:01:02,energy=0,mem=3488K`. Unlike in a list of resources, memory with no unit is in bytes. */
static bool read_memory_in_usage(const char *text, void *target, G_GNUC_UNUSED SacctRow *row)
{
    double bytes = 0;
    for (const char *end; *text; text = *end ? end + 1 : end) {
        end = text + strcspn(text, ",");
        if (!memchr(text, '=', (size_t)(end - text)))
            return false;
        if (g_ascii_strncasecmp(text, "mem=", strlen("mem=")) == 0 &&
            quantity_read(text + strlen("mem="), 1, &bytes) != end)
            return false;
    }
    if (bytes >= KIB)
        *(gint64 *)target = quantity_round(bytes, KIB);
    return true;
}

static const CellKind ID = {read_id, "a job id", .essential = true, .inner = ",:-"};
static const CellKind NAME = {read_text, "a name", .essential = true, .keeps_cut = true};
static const CellKind NAMES = {read_text, "a name", .essential = true, .inner = ",", .keeps_cut = true};
static const CellKind STATE = {read_state, "a job state", .essential = true, .inner = " ", .keeps_cut = true};
static const CellKind TIME = {read_time, "a time with its date and year", .essential = true, .inner = ":- ",
                              .always_filled = true};
static const CellKind ELAPSED = {read_seconds, "a duration", .essential = true, .inner = ":-",
                                 .always_filled = true};
static const CellKind AMOUNT = {read_count, "a whole number", .essential = true, .always_filled = true};
static const CellKind COUNT = {read_count, .expected = "a whole number", .always_filled = true};
static const CellKind OPTIONAL_COUNT = {read_count, .expected = "a whole number"};
static const CellKind CPU_TIME = {read_milliseconds, "a duration", .inner = ":-", .always_filled = true};
static const CellKind LIMIT = {read_limit, "a time limit", .inner = ":-"};
static const CellKind EXIT = {read_exit, "an exit code", .inner = ":"};
static const CellKind MEMORY = {read_memory_request, .expected = "a size"};
static const CellKind SIZE = {read_kib, .expected = "a size"};
static const CellKind TRES = {read_tres, "a list of resources", .inner = ",:", .keeps_cut = true};
static const CellKind USAGE = {read_memory_in_usage, "a list of resources", .inner = ",:-"};
static const CellKind NODES = {read_node_list, "a node list", .inner = ", -", .keeps_cut = true};
static const CellKind LIST = {read_text, "a list", .inner = ",:"};
static const CellKind TEXT = {read_text, "text", .free_text = true, .keeps_cut = true};
static const CellKind UNUSED = {read_nothing, "text", .inner = ""};
static const CellKind UNUSED_WORD = {read_capitalised, "a word", .inner = ":"};
static const CellKind UNUSED_LIST = {read_nothing, "text", .inner = ",: "};
static const CellKind UNUSED_TEXT = {read_nothing, "text", .free_text = true};

#define ROW(member) .offset = offsetof(SacctRow, member)

const SacctColumn SACCT_OTHER_COLUMN = {"", &UNUSED, .width = 10};

static const SacctColumn COLUMNS[] = {
    {"JobID", &ID, ROW(id), 12, .need = NEED_ID},
    {"JobIDRaw", &ID, ROW(raw_id), 12, .need = NEED_ID},
    {"Cluster", &NAME, ROW(run.cluster), 10, .fact = FACT_ID},
    {"User", &NAME, ROW(run.user), 9, NEED_USER, FACT_USER},
    {"UID", &NAME, ROW(uid), 6, NEED_USER, FACT_USER},
    {"Group", &NAME, ROW(run.unix_group), 9, .fact = FACT_UNIX_GROUP},
    {"GID", &NAME, ROW(gid), 6, .fact = FACT_UNIX_GROUP},
    {"Account", &NAME, ROW(run.account), 10, .fact = FACT_ACCOUNT},
    {"Partition", &NAMES, ROW(run.partition), 10, .fact = FACT_PARTITION},
    {"QOS", &NAME, ROW(run.qos), 10, .fact = FACT_QOS},
    {"JobName", &TEXT, ROW(run.name), 10, .fact = FACT_NAME},
    {"State", &STATE, ROW(run.state), 10, .fact = FACT_ID},
    {"ExitCode", &EXIT, .width = 8},
    {"Submit", &TIME, ROW(submit), 19, .need = NEED_SUBMIT},
    {"Eligible", &TIME, ROW(eligible), .width = 19},
    {"Start", &TIME, ROW(start), 19, .need = NEED_START},
    {"End", &TIME, ROW(end), 19, .need = NEED_END},
    {"Elapsed", &ELAPSED, ROW(run.elapsed_s), 10, .need = NEED_END},
    {"ElapsedRaw", &AMOUNT, ROW(run.elapsed_s), 10, .need = NEED_END},
    {"Suspended", &ELAPSED, ROW(run.suspended_s), .width = 10},
    {"Timelimit", &LIMIT, ROW(run.time_limit_s), .width = 10},
    {"TimelimitRaw", &LIMIT, ROW(run.time_limit_s), .width = 10},
    {"NCPUS", &AMOUNT, ROW(run.cpus), 10, .need = NEED_CPUS},
    {"AllocCPUS", &AMOUNT, ROW(run.cpus), 10, .need = NEED_CPUS},
    {"ReqCPUS", &AMOUNT, ROW(run.asked_cpus), 8, .need = NEED_CPUS},
    {"NNodes", &COUNT, ROW(run.nodes), .width = 8},
    {"AllocNodes", &COUNT, ROW(allocated_nodes), .width = 10},
    {"ReqNodes", &OPTIONAL_COUNT, ROW(run.asked_nodes), .width = 8},
    {"NTasks", &OPTIONAL_COUNT, ROW(run.step_tasks), .width = 8},
    {"ReqMem", &MEMORY, ROW(memory), .width = 10},
    {"AllocTRES", &TRES, ROW(allocated), 10, NEED_CPUS, FACT_GPUS},
    {"ReqTRES", &TRES, ROW(asked), 10, .fact = FACT_ID},
    {"AllocGRES", &LIST, ROW(gres), .width = 12},
    {"NodeList", &NODES, ROW(run.node_list), 15, .fact = FACT_NODE_LIST},
    {"TotalCPU", &CPU_TIME, ROW(run.cpu_used_ms), .width = 10},
    {"UserCPU", &CPU_TIME, ROW(user_cpu_ms), .width = 10},
    {"SystemCPU", &CPU_TIME, ROW(system_cpu_ms), .width = 10},
    {"MaxRSS", &SIZE, ROW(run.max_rss_kib), .width = 10},
    {"TRESUsageInTot", &USAGE, ROW(run.total_rss_kib), .width = 14},
    /* Not stored, but they can hold the delimiter. */
    {"AdminComment", &UNUSED_TEXT, .width = 15},
    {"Comment", &UNUSED_TEXT, .width = 14},
    {"Constraints", &UNUSED_TEXT, .width = 19},
    {"Container", &UNUSED_TEXT, .width = 19},
    {"Extra", &UNUSED_TEXT, .width = 19},
    {"Licenses", &UNUSED_TEXT, .width = 10},
    {"StdErr", &UNUSED_TEXT, .width = 20},
    {"StdIn", &UNUSED_TEXT, .width = 20},
    {"StdOut", &UNUSED_TEXT, .width = 20},
    {"SubmitLine", &UNUSED_TEXT, .width = 20},
    {"SystemComment", &UNUSED_TEXT, .width = 15},
    {"WCKey", &UNUSED_TEXT, .width = 10},
    {"WorkDir", &UNUSED_TEXT, .width = 20},
    /* It follows JobName in --format ALL, and so shows where a name ends. */
    {"Layout", &UNUSED_WORD, .width = 9},
    {"Flags", &UNUSED_LIST, .width = 19},
    {"Reason", &UNUSED_LIST, .width = 22},
    {"ReqGRES", &UNUSED_LIST, .width = 12},
};

/* The columns that are not read, and are not ten wide. The first pattern that fits holds. */
static const struct {
    const char *pattern;
    int width;
} OTHER_WIDTHS[] = {
    {"associd", 7},          {"avedisk*", 14},          {"blockid", 16},
    {"consumedenergy", 14},  {"consumedenergyraw", 17}, {"derivedexitcode", 15},
    {"layout", 9},           {"maxdiskread????", 15},   {"maxdiskwrite????", 16},
    {"maxdisk*", 12},        {"maxpages", 8},           {"maxpagesnode", 12},
    {"maxpagestask", 14},    {"maxvmsize????", 14},     {"mcslabel", 12},
    {"qosraw", 6},           {"reqcpufreq???", 13},     {"reservation", 20},
    {"reservationid", 8},    {"tresusagein???", 14},    {"tresusagein*", 18},
    {"tresusageout???", 15}, {"tresusageout*", 19},
};

int sacct_column_width(const char *heading)
{
    const SacctColumn *column = sacct_column_find(heading);
    g_autofree char *lower = g_ascii_strdown(heading, -1);
    for (size_t i = 0; !column && i < G_N_ELEMENTS(OTHER_WIDTHS); i++)
        if (g_pattern_match_simple(OTHER_WIDTHS[i].pattern, lower))
            return OTHER_WIDTHS[i].width;
    return (column ? column : &SACCT_OTHER_COLUMN)->width;
}

const SacctColumn *sacct_column_find(const char *heading)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
        if (text_is_heading(heading, COLUMNS[i].name))
            return &COLUMNS[i];
    /* sacct cuts this heading to its column's width. */
    return text_is_heading(heading, "TimelimitR") ? sacct_column_find("TimelimitRaw") : NULL;
}

bool sacct_column_is_time(const SacctColumn *column)
{
    return column->kind == &TIME;
}

void sacct_row_init(SacctRow *row, DateOrder date_order, GStringChunk *strings)
{
    run_init(&row->run);
    tres_init(&row->allocated);
    tres_init(&row->asked);
    row->id = row->raw_id = JOB_ID_NONE;
    row->id_cut = row->needs_date_order = false;
    row->submit = row->eligible = row->start = row->end = (Timestamp){.seconds = UNKNOWN};
    row->uid = row->gid = row->gres = NULL;
    row->memory = (MemoryRequest){.mib = UNKNOWN};
    row->allocated_nodes = row->user_cpu_ms = row->system_cpu_ms = UNKNOWN;
    row->date_order = date_order;
    row->strings = strings;
}

bool sacct_row_read(SacctRow *row, const SacctColumn *column, const char *text)
{
    const CellKind *kind = column->kind;
    if (!*text)
        return true;
    if (kind == &TRES)
        tres_init(G_STRUCT_MEMBER_P(row, column->offset));
    return (kind->free_text || !strchr(text, '\n')) &&
           kind->read(text, G_STRUCT_MEMBER_P(row, column->offset), row);
}

bool sacct_row_read_cut(SacctRow *row, const SacctColumn *column, const char *text)
{
    if (column->kind == &ID) {
        /* Up to the dot, a step's id is whole. */
        row->id_cut |= !strchr(text, '.');
        return !strchr(text, '.') || sacct_row_read(row, column, text);
    }
    if (!column->kind->keeps_cut)
        return column->kind != &TIME;
    run_doubt(&row->run, column->fact);
    return sacct_row_read(row, column, text);
}
