#include "core/check/findings.h"

#include <string.h>

#include "core/base/calendar.h"
#include "core/base/text.h"
#include "core/guides/shelf.h"
#include "core/queues/batch_header.h"

/* More than anybody reads. A script may be one fault, or one word, from end to end. */
enum { MOST_FINDINGS = 50, MOST_CHARACTERS = 200, MOST_NAMES = 20 };

/* The first row whose text is a part of the finding's code, resource or option. */
static const char *const GUIDES[][2] = {
    {"gpu", "gpus"},
    {"gres", "gpus"},
    {"array", "arrays"},
    {"jobs", "arrays"},
    {"time", "resources"},
    {"mem", "resources"},
    {"cpu", "resources"},
    {"task", "resources"},
    {"tmp", "local-disk"},
    {"partition", "partitions"},
    {"account", "partitions"},
    {"qos", "partitions"},
    {"node", "partitions"},
    {"feature", "partitions"},
    {"reservation", "partitions"},
    {"nice", "priority"},
    {"", "checklist"},
};

static const char *const UNITS[][2] = {
    {"cpu", "unit.cpus"},          {"node", "unit.nodes"},      {"gres/gpu", "unit.gpus"},
    {"jobs", "unit.running_jobs"}, {"billing", "unit.billing"},
};

static Weight weight_of(const json_t *finding)
{
    return (Weight)member_int(finding, "weight", WEIGHT_NONE);
}

Weight findings_weight(const json_t *findings)
{
    Weight most = WEIGHT_NONE;
    for (size_t i = 0; i < json_array_size(findings); i++)
        most = MAX(most, weight_of(json_array_get(findings, i)));
    return most;
}

bool findings_are_full(const json_t *findings)
{
    return json_array_size(findings) >= MOST_FINDINGS;
}

void finding_add(json_t *findings, Weight weight, const char *code, int line, json_t *values)
{
    g_autoptr(json_t) finding = json_pack("{s:i, s:s, s:i, s:o}", "weight", weight, "code", code, "line",
                                          line, "values", values ? values : json_object());
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (json_equal(json_array_get(findings, i), finding))
            return;
    if (!findings_are_full(findings) || weight > findings_weight(findings))
        json_array_append(findings, finding);
}

void findings_merge(json_t *findings, const json_t *more, Weight most)
{
    size_t index;
    const json_t *finding;
    json_array_foreach(more, index, finding)
        finding_add(findings, MIN(weight_of(finding), most), member_text(finding, "code"),
                    (int)member_int(finding, "line", 0), member_ref(finding, "values"));
}

static json_t *shortened(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (g_utf8_strlen(valid, -1) <= MOST_CHARACTERS)
        return json_string(valid);
    g_autofree char *start = g_utf8_substring(valid, 0, MOST_CHARACTERS);
    return json_pack("s+", start, "…");
}

json_t *finding_texts(const char *name, ...)
{
    json_t *values = json_object();
    va_list pairs;
    va_start(pairs, name);
    for (; name; name = va_arg(pairs, const char *)) {
        /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start after its first file */
        const char *text = va_arg(pairs, const char *);
        if (text)
            json_object_set_new(values, name, shortened(text));
    }
    va_end(pairs);
    return values;
}

json_t *finding_delay(gint64 seconds)
{
    json_int_t rounded = (seconds + MINUTE_S - 1) / MINUTE_S * MINUTE_S;
    return json_pack("{s:I}", "delay_s", rounded);
}

char *finding_directive(const char *option, const char *value)
{
    if (!value)
        return NULL;
    GString *line = g_string_new(NULL);
    batch_add_option(line, option, "%s", value);
    return g_strchomp(g_string_free(line, FALSE));
}

static const char **texts_of(const json_t *names, size_t most)
{
    size_t count = MIN(json_array_size(names), most);
    const char **texts = g_new0(const char *, count + 2);
    for (size_t i = 0; i < count; i++)
        texts[i] = json_string_value(json_array_get(names, i));
    return texts;
}

const char *finding_nearest(const char *word, const json_t *names)
{
    g_autofree const char **texts = texts_of(names, G_MAXSIZE);
    g_autofree char *start = g_ascii_strdown(word, (gssize)MIN(strlen(word), MOST_CHARACTERS));
    return text_nearest(start, texts);
}

char *finding_list(const json_t *names)
{
    g_autofree const char **texts = texts_of(names, MOST_NAMES);
    if (json_array_size(names) > MOST_NAMES)
        texts[MOST_NAMES] = "…";
    return *texts ? g_strjoinv(", ", (char **)texts) : g_strdup("–");
}

static const char *guide_of(const json_t *finding)
{
    const json_t *values = member(finding, "values");
    const char *subject = member_text(values, member(values, "resource") ? "resource" : "option");
    g_autofree char *text = g_strconcat(member_text(finding, "code"), " ", subject, NULL);
    size_t i = 0;
    while (!strstr(text, GUIDES[i][0]))
        i++;
    return GUIDES[i][1];
}

static const char *say_amount(Words *words, const json_t *values, gint64 amount)
{
    const char *resource = member_text(values, "resource"), *scope = member_text(values, "variant");
    g_autoptr(json_t) count = json_pack("{s:I, s:I, s:s}", "count", (json_int_t)amount, "size_mib",
                                        (json_int_t)amount, "name", resource);
    if (strcmp(resource, "time_s") == 0)
        return amount == G_MAXINT32 ? words_get(words, "check.amount.endless")
                                    : words_duration(words, amount);
    if (scope && g_str_has_suffix(scope, "minutes"))
        return words_say(words, "check.amount.minutes", count);
    if (member(values, "gpu_type")) {
        json_object_set_new(count, "gpus", json_string(words_count(words, "unit.gpus", amount)));
        json_object_set(count, "type", member(values, "gpu_type"));
        return words_say(words, "check.amount.typed_gpus", count);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
        if (strcmp(resource, UNITS[i][0]) == 0)
            return words_say(words, UNITS[i][1], count);
    return words_say(words, strcmp(resource, "mem") == 0 ? "check.amount.memory" : "check.amount.other",
                     count);
}

static json_t *values_in_words(const json_t *given, Words *words)
{
    static const char *const AMOUNTS[] = {"asked", "allowed"};
    json_t *values = json_deep_copy(given);
    for (size_t i = 0; member(given, "resource") && i < G_N_ELEMENTS(AMOUNTS); i++)
        json_object_set_new(values, AMOUNTS[i],
                            json_string(say_amount(words, given, member_int(given, AMOUNTS[i], 0))));
    /* Rounded, two sizes can read the same, and the sentence would contradict itself. */
    if (member_is(given, "resource", "mem") && json_equal(member(values, "asked"), member(values, "allowed")))
        for (size_t i = 0; i < G_N_ELEMENTS(AMOUNTS); i++) {
            g_autoptr(json_t) exact =
                json_pack("{s:o}", "size_mib",
                          json_sprintf("%" G_GINT64_FORMAT " MiB", member_int(given, AMOUNTS[i], 0)));
            json_object_set_new(values, AMOUNTS[i],
                                json_string(words_say(words, "check.amount.memory", exact)));
        }
    if (member(given, "source")) {
        g_autofree char *key = g_strconcat("check.owner.", member_text(given, "source"), NULL);
        json_object_set_new(values, "owner", json_string(words_say(words, key, given)));
    }
    return values;
}

static json_t *say(const json_t *finding, Words *words, const GPtrArray *shelf)
{
    Weight weight = weight_of(finding);
    const char *code = member_text(finding, "code");
    const char *severity = weight >= WEIGHT_STUCK ? "error" : weight == WEIGHT_WARNING ? "warning" : "note";
    g_autoptr(json_t) values = values_in_words(member(finding, "values"), words);
    g_autofree char *message = g_strjoin(".", "check", code, member_text(values, "variant"), NULL);
    g_autofree char *fix = member(values, "runs_elsewhere") ? g_strdup("check.drop_partition")
                           : member(values, "directive")    ? g_strdup("check.write")
                                                            : g_strconcat("check.", code, ".fix", NULL);
    return json_pack("{s:o, s:s, s:s, s:s, s:s, s:o, s:s?}", "line",
                     member_int(finding, "line", 0) ? member_ref(finding, "line") : json_null(), "code", code,
                     "severity", severity, "message", words_say(words, message, values), "fix",
                     words_say(words, fix, values), "directive", member_ref(values, "directive"), "guide",
                     shelf_find(shelf, guide_of(finding)) ? guide_of(finding) : NULL);
}

static int compare_findings(const json_t *a, const json_t *b)
{
    int order = (int)MIN(weight_of(b), WEIGHT_STUCK) - (int)MIN(weight_of(a), WEIGHT_STUCK);
    return order ? order : member_compare(a, b, "line");
}

json_t *findings_say(const json_t *findings, Words *words, const GPtrArray *shelf)
{
    g_autoptr(json_t) sorted = json_deep_copy(findings);
    json_sort(sorted, compare_findings);
    json_t *said = json_array();
    for (size_t i = 0; i < json_array_size(sorted); i++)
        json_array_append_new(said, say(json_array_get(sorted, i), words, shelf));
    return said;
}
