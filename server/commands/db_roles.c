/* quipu db roles */
#include "core/store/roles.h"
#include "server/commands/commands.h"
#include "server/output.h"

static const char *option_or(const Invocation *invocation, const char *name, const char *usual)
{
    const char *value = invocation_option(invocation, name);
    return value ? value : usual;
}

static void append_password(GString *out, const char *database, const Role *role, bool done)
{
    if (role->password)
        output_append_line(out, "*:*:%s:%s:%s", database, role->name, role->password);
    else if (done)
        output_message("The role %s was there already, and keeps its password", role->name);
}

static bool run(Invocation *invocation, GError **error)
{
    const char *database = option_or(invocation, "database", "quipu");
    Role writer = {.name = option_or(invocation, "writer", "quipu_writer")};
    Role reader = {.name = option_or(invocation, "reader", "quipu_reader")};
    writer.renews_password = reader.renews_password = invocation_option(invocation, "new_passwords") != NULL;
    bool done =
        roles_create(option_or(invocation, "url", "dbname=postgres"), database, &writer, &reader, error);
    /* Even after a failure: this is the only time that a new password is known. */
    g_autoptr(GString) lines = g_string_new(NULL);
    append_password(lines, database, &writer, done);
    append_password(lines, database, &reader, done);
    g_free(writer.password);
    g_free(reader.password);
    if (!output_result(lines, done ? error : NULL) || !done)
        return false;
    output_message("The database %s is ready. In the settings, under [database]:", database);
    output_message("  url = host=HOST dbname=%s user=%s passfile=/etc/quipu/pgpass", database, writer.name);
    output_message("On a machine that only serves, use user=%s and only its line of the password file.",
                   reader.name);
    return true;
}

static const Parameter *const OPTIONS[] = {
    &(const Parameter){
        "url", "URL",
        .description =
            "A libpq string for a role that may create roles and databases (default: dbname=postgres)"},
    &(const Parameter){"database", "NAME", .description = "The database to create (default: quipu)"},
    &(const Parameter){"writer", "NAME", .description = "The role that owns it (default: quipu_writer)"},
    &(const Parameter){"reader", "NAME",
                       .description = "The role that only reads it (default: quipu_reader)"},
    &(const Parameter){"new_passwords", .description = "Also give roles that exist a new password"},
    NULL,
};

const Command DB_ROLES_COMMAND = {
    .name = "db roles",
    .summary = "Create a database and its two roles on your own PostgreSQL",
    .details =
        "It prints the new roles' passwords, once, as the lines of a libpq password file. What exists is "
        "kept, so it can be run again.",
    .examples = "sudo -u postgres quipu db roles >> pgpass\n"
                "quipu db roles --url 'host=db.example.org user=admin dbname=postgres' >> pgpass",
    .options = OPTIONS,
    .ignores_settings = true,
    .run = run,
};
