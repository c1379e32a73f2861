/* The OpenAPI document: its paths come from the route table, and the rest from the files in schemas/. */
#include "handlers/resources.h"

#include <string.h>

#include "core/base/embedded.h"
#include "core/report/render/render.h"

#define SCHEMAS "handlers/schemas"

static json_t *schema_of(const Parameter *parameter)
{
    if (parameter->maximum)
        return json_pack("{s:s, s:i, s:I}", "type", "integer", "minimum", 1, "maximum",
                         (json_int_t)parameter->maximum);
    json_t *schema = json_pack("{s:s}", "type", "string");
    if (parameter->choices)
        json_object_set_new(schema, "enum", json_array());
    for (const char *const *choice = parameter->choices; choice && *choice; choice++)
        json_array_append_new(json_object_get(schema, "enum"), json_string(*choice));
    return schema;
}

static json_t *content_of(const char *media_type, const char *schema)
{
    return json_pack("{s:{s:{s:s+}}}", media_type, "schema", "$ref", "#/components/schemas/", schema);
}

static void add_report_types(json_t *content)
{
    for (const char *const *name = REPORT_FORMAT_NAMES; *name; name++) {
        const char *type = report_format_named(*name)->content_type;
        g_autofree char *bare = g_strndup(type, strcspn(type, ";"));
        if (!json_object_get(content, bare))
            json_object_set_new(content, bare, json_object());
    }
}

static json_t *describe(const Route *route)
{
    json_t *parameters = json_array(), *content = route->schema
                                                      ? content_of("application/json", route->schema)
                                                      : json_pack("{s:{}}", "text/plain");
    if (g_str_has_suffix(route->path, ID_SEGMENT))
        json_array_append_new(parameters, json_pack("{s:s, s:s, s:b, s:{s:s}}", "name", "id", "in", "path",
                                                    "required", true, "schema", "type", "string"));
    for (const Parameter *const *item = route->parameters; *item; item++) {
        json_array_append_new(parameters,
                              json_pack("{s:s, s:s, s:s, s:o}", "name", (*item)->name, "in", "query",
                                        "description", (*item)->description, "schema", schema_of(*item)));
        if ((*item)->choices == REPORT_FORMAT_NAMES) {
            add_report_types(content);
        } else if (strcmp((*item)->name, "format") == 0) {
            if (g_strv_contains((*item)->choices, "csv"))
                json_object_set_new(content, "text/csv", json_object());
            json_object_set_new(content, "text/plain", json_object());
            if (g_strv_contains((*item)->choices, "md"))
                json_object_set_new(content, "text/markdown", json_object());
        }
    }
    const char *body = route_body(route), *method = body ? "post" : "get";
    json_t *operation = json_pack("{s:s+, s:s, s:o, s:{s:{s:s, s:o}, s:{s:s, s:o}}}", "operationId", method,
                                  route->schema ? route->schema : route->path + 1, "summary", route->summary,
                                  "parameters", parameters, "responses", "200", "description", route->summary,
                                  "content", content, "default", "description", "A problem", "content",
                                  content_of("application/problem+json", "Problem"));
    if (body)
        json_object_set_new(operation, "requestBody",
                            json_pack("{s:s, s:b, s:{s:{}}}", "description", body, "required", true,
                                      "content", "text/plain"));
    return json_pack("{s:o}", method, operation);
}

static json_t *load_schemas(void)
{
    json_t *schemas = json_object();
    g_auto(GStrv) files = embedded_list(SCHEMAS);
    for (char **file = files; *file; file++) {
        g_autoptr(json_t) some = json_loads(embedded_file(SCHEMAS, *file, NULL), 0, NULL);
        json_object_update(schemas, some);
    }
    return schemas;
}

Reply *get_openapi(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED GError **error)
{
    json_t *paths = json_object();
    for (const Route *route = ROUTES; route->path; route++)
        json_object_set_new(paths, route->path, describe(route));
    /* The server's address is relative to this document's, which differs from site to site. */
    g_autoptr(json_t) document =
        json_pack("{s:s, s:{s:s, s:s}, s:[{s:s}], s:o, s:{s:o}}", "openapi", "3.1.0", "info", "title",
                  "Quipu", "version", QUIPU_VERSION, "servers", "url", "../..", "paths", paths, "components",
                  "schemas", load_schemas());
    return reply_json(document);
}
