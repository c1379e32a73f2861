/* The readers of requests, scripts, single values and Markdown. */
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/brand.h"
#include "core/base/markdown.h"
#include "core/base/number.h"
#include "core/base/period.h"
#include "core/base/template.h"
#include "core/base/timestamp.h"
#include "core/check/job.h"
#include "core/import/job_id.h"
#include "core/import/resource_list.h"
#include "core/import/task_set.h"
#include "core/parse/host_list.h"
#include "core/parse/quantity.h"
#include "core/utilisation/node_pattern.h"
#include "server/http/response.h"
#include "server/service/link.h"
#include "tests/fuzz/targets.h"

/* The target goes on to civetweb in a line of the gate's making. */
static void check_request(const HttpRequest *request)
{
    for (const char *at = request->target; *at; at++)
        if (!g_ascii_isgraph(*at))
            g_error("a target holds the byte %d", *at);
    Link link;
    Caller caller = {0};
    if (!link_init(&link, true, NULL))
        g_error("cannot make a link");
    g_autoptr(Reply) refusal = link_admit(&link, request, &caller);
    if (!refusal)
        g_error("a request got in without the link's secrets");
    g_free(link_public_target(&link, request->target));
    g_free(head_cookie(request->head, "quipu"));
}

void fuzz_gate(G_GNUC_UNUSED Rig *rig, const GString *input)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 || write(ends[0], input->str, input->len) < 0 ||
        shutdown(ends[0], SHUT_WR) != 0)
        g_error("cannot pass the input on");
    g_autoptr(GSocket) socket = g_socket_new_from_fd(ends[1], NULL);
    Wire wire = wire_for(socket, 1, NULL);
    HttpRequest request = {0};
    g_autoptr(Reply) refusal = NULL;
    if (request_read(&wire, &request, &refusal))
        check_request(&request);
    request_clear(&request);
    close(ends[0]);
    g_autoptr(Reply) reply = response_parse(input);
}

void fuzz_script(G_GNUC_UNUSED Rig *rig, const GString *input)
{
    static const int RELEASES[] = {0, 2205, 2505};
    int release = RELEASES[input->len % G_N_ELEMENTS(RELEASES)];
    g_autoptr(json_t) findings = json_array();
    g_autoptr(json_t) parts = script_read(input, release, findings);
    for (size_t i = 0; i < json_array_size(parts); i++) {
        g_auto(ScriptJob) job = {0};
        script_job_read(json_array_get(parts, i), release, &job, findings);
    }
}

static void read_tasks(const char *text)
{
    g_autoptr(TaskSet) tasks = task_set_new(), again = task_set_new();
    if (!task_set_add(tasks, text))
        return;
    g_autofree char *spelling = task_set_format(tasks);
    if (!task_set_add(again, spelling) || task_set_count(again) != task_set_count(tasks))
        g_error("tasks do not read back as %s", spelling);
}

static void read_nodes(const char *text)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(64);
    g_autoptr(GPtrArray) names = host_list_expand(text, 100, strings);
    host_list_has(text, names->len ? names->pdata[names->len - 1] : "n1");
    g_autoptr(NodePattern) pattern = g_utf8_validate(text, -1, NULL) ? node_pattern_new(text, NULL) : NULL;
    if (pattern)
        node_pattern_globs(pattern, "n1.example.org");
}

void fuzz_values(G_GNUC_UNUSED Rig *rig, const GString *input)
{
    const char *text = input->str;
    static const DecimalMark MARKS[] = {MARK_UNKNOWN, MARK_POINT, MARK_COMMA};
    gint64 whole;
    double amount;
    for (int way = 0; way < 3; way++) {
        timestamp_parse(text, way, &(Timestamp){0});
        if ((number_parse(text, MARKS[way], &amount, NULL) && !(amount >= 0)) ||
            (number_parse_count(text, MARKS[way], &whole, NULL) && whole < 0) ||
            (number_parse_size(text, MARKS[way], &whole, NULL) && whole < 0))
            g_error("a number is negative");
    }
    if ((quantity_parse_count(text, &whole) && whole < 0) ||
        (quantity_parse_duration(text, &whole) && whole < 0))
        g_error("a quantity is negative");
    quantity_parse_time_limit(text, &whole);
    timestamp_proven_order(text);
    number_proven_mark(text);
    period_parse(NULL, NULL, text, &(Period){0}, NULL);
    period_parse(text, NULL, NULL, &(Period){0}, NULL);
    job_id_parse(text, &(JobId){0});
    g_free(brand_parse_colour(text));
    g_autoptr(json_t) resources = json_object(), gpus = json_object();
    resource_list_read(text, resources);
    resource_list_read_gpus(text, gpus);
    read_tasks(text);
    read_nodes(text);
}

void fuzz_markdown(G_GNUC_UNUSED Rig *rig, const GString *input)
{
    if (!g_utf8_validate(input->str, (gssize)input->len, NULL))
        return;
    g_autoptr(json_t) values = json_pack("{s:s, s:n, s:b, s:{s:s, s:b}}", "name", "`*<script>", "none", "yes",
                                         true, "limit", "text", "No limit", "unset", true);
    json_decref(template_faults(input->str, values));
    g_autofree char *filled = template_fill(input->str, values, "?"), *html = markdown_to_html(filled, 2);
    if (strstr(html, "<script") || strstr(html, "href=\"javascript:"))
        g_error("a script got into %s", html);
}
