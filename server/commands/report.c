/* quipu report */
#include "handlers/report.h"

#include <errno.h>
#include <gio/gio.h>
#include <string.h>

#include "core/base/period.h"
#include "core/base/text.h"
#include "core/report/starter.h"
#include "server/commands/answer.h"
#include "server/commands/commands.h"
#include "server/output.h"

#define ROUTE API_PREFIX "/report"

static bool write_file(const char *path, const char *bytes, size_t size, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_replace_contents(file, bytes, size, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);
}

static bool write_starter(const Invocation *invocation, GError **error)
{
    const Settings *settings = invocation->settings;
    const char *asked = invocation_option(invocation, "language"), *name;
    int language;
    if (!text_choose("language", asked ? asked : settings->language, LANGUAGES, &language, error))
        return false;
    if (!settings->content)
        return fail(error, ERROR_FAILED,
                    "the files go in [site] content, which is not set; name a folder there");
    g_autoptr(json_t) files = starter_files(LANGUAGES[language]);
    json_t *text;
    json_object_foreach(files, name, text) {
        g_autofree char *path = g_build_filename(settings->content, name, NULL),
                        *folder = g_path_get_dirname(path);
        bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
        if (g_mkdir_with_parents(folder, 0755) != 0)
            return fail(error, ERROR_FAILED, "cannot create %s: %s", folder, g_strerror(errno));
        if ((!exists && !write_file(path, json_string_value(text), json_string_length(text), error)) ||
            !output_result_line(error, "%s %s", exists ? "Kept" : "Wrote", path))
            return false;
    }
    return true;
}

static const ReportFormat *choose_format(const Invocation *invocation, GError **error)
{
    const char *asked = invocation_option(invocation, "format"),
               *output = invocation_option(invocation, "output");
    const char *dot = output ? strrchr(output, '.') : NULL;
    int index;
    if (asked)
        return text_choose("format", asked, REPORT_FORMAT_NAMES, &index, error) ? report_format_named(asked)
                                                                                : NULL;
    const char *ending = dot ? dot + 1 : output ? "" : "pdf";
    const ReportFormat *format = report_format_named(g_ascii_strcasecmp(ending, "zip") == 0 ? "md" : ending);
    if (!format)
        error_set(error, ERROR_USAGE,
                  "the name \"%s\" does not tell the format; give --format pdf, html, md, xlsx or json",
                  output);
    return format;
}

/* The service names it after the period. */
static char *usual_name(const Reply *reply, const ReportFormat *format)
{
    const char *start = strstr(reply->headers->str, "filename=\"");
    start = start ? start + strlen("filename=\"") : "report";
    return g_strdup_printf("%.*s.%s", (int)strcspn(start, "./\""), start, format->name);
}

static bool save(const Reply *reply, const ReportFormat *format, const char *output, GError **error)
{
    bool is_text = g_str_equal(format->name, "json") || g_str_equal(format->name, "html");
    if (g_strcmp0(output, "-") == 0 || (is_text && !output))
        return output_result(reply->body, error);
    g_autofree char *path = output ? g_strdup(output) : usual_name(reply, format);
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    bool unpacks = g_str_equal(format->name, "md") && !g_str_has_suffix(lower, ".zip");
    if (!(unpacks ? render_unpack(reply->body, folder, name, error)
                  : write_file(path, reply->body->str, reply->body->len, error)))
        return false;
    output_message("Wrote %s", path);
    return true;
}

/* The report only counts them, since it is for other readers. Only an admin is told. */
static void warn_of_site_files(const Settings *settings)
{
    g_autoptr(Reply) reply =
        settings->content ? answer_ask(settings, API_PREFIX "/status", NULL, NULL) : NULL;
    g_autoptr(json_t) status = reply_parse(reply);
    size_t index;
    const json_t *problem;
    json_array_foreach(member(status, "problems"), index, problem) {
        int line = (int)member_int(problem, "line", 0);
        if (member_is(problem, "kind", "bad_row") || member_is(problem, "kind", "unreadable"))
            output_message("Warning: %s%s%.0d: %s", member_text(problem, "file"), line ? ":" : "", line,
                           member_text(problem, "subject"));
    }
}

static void warn_of_empty_period(const Invocation *invocation)
{
    g_autoptr(Reply) reply = answer_ask(invocation->settings, API_PREFIX "/me", NULL, NULL);
    g_autoptr(json_t) me = reply_parse(reply);
    Period period;
    Day first, last;
    if (period_parse(invocation_option(invocation, "from"), invocation_option(invocation, "to"),
                     invocation_option(invocation, "period"), &period, NULL) &&
        member_day(member(me, "data"), "first_day", &first) &&
        member_day(member(me, "data"), "last_day", &last) && !period_meets(&period, first, last))
        output_message("Warning: no job is known of this period; the data covers %s to %s",
                       day_format(first).text, day_format(last).text);
}

static bool run(Invocation *invocation, GError **error)
{
    if (invocation_option(invocation, "init"))
        return write_starter(invocation, error);
    const ReportFormat *format = choose_format(invocation, error);
    if (!format)
        return false;
    g_autoptr(GString) target = g_string_new(ROUTE);
    answer_append_parameter(target, "format", format->name);
    for (const Parameter *const *parameter = route_named(ROUTE)->parameters; *parameter; parameter++) {
        const char *name = (*parameter)->name, *value = invocation_option(invocation, name);
        if (value && !g_str_equal(name, "format"))
            answer_append_parameter(target, name, g_str_equal(name, "anonymous") ? "true" : value);
    }
    const char *output = invocation_option(invocation, "output");
    if (output && g_str_equal(format->name, "md") && !g_str_equal(output, "-")) {
        g_autofree char *stem = g_path_get_basename(output);
        char *dot = strrchr(stem, '.');
        if (dot)
            *dot = '\0';
        answer_append_parameter(target, "name", stem);
    }
    g_autoptr(Reply) reply = answer_ask(invocation->settings, target->str, NULL, error);
    if (!reply || !reply_check(reply, error) || !save(reply, format, output, error))
        return false;
    warn_of_empty_period(invocation);
    warn_of_site_files(invocation->settings);
    return true;
}

const Command REPORT_COMMAND = {
    .name = "report",
    .summary = "Write the report on a year, or any period",
    .details =
        "An admin gets the whole site's, and anybody else their own. With --group, a lead gets their "
        "group's, "
        "which opens with a page for its funder. "
        "The name of --output tells the format. Without it, JSON and HTML are printed, and the rest are "
        "saved as "
        "report-PERIOD.pdf and so on. Markdown comes with a folder of figures.",
    .examples = "quipu report --period 2023 --output report.pdf\n"
                "quipu report --period 2023-H2 --group genomics --language pt-BR --format xlsx\n"
                "quipu report --period 2023 --anonymous --output manual/usage-2023.md\n"
                "quipu report --init",
    .options = PARAMETERS(
        REPORT_PARAMETERS, TEXT("output", "FILE", "Where to write it; - prints it"),
        TEXT("anonymous", NULL, "A rank in the place of each login"),
        TEXT("init", NULL, "Only write a starting set of the site's own words into [site] content")),
    .run = run,
};
