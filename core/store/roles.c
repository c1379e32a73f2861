#include "core/store/roles.h"

#include <string.h>
#include <sys/random.h>

#include "core/store/query.h"

enum { PASSWORD_BYTES = 24, OLDEST_SERVER = 130000 };

/* Names cannot travel as parameters here, so only those that are plainly names get into the SQL. */
static bool check_name(const char *name, GError **error)
{
    return g_regex_match_simple("^[a-z_][a-z0-9_]{0,62}\\z", name, G_REGEX_RAW, 0) ||
           fail(error, ERROR_USAGE, "\"%s\" cannot name a role or a database; use a-z, 0-9 and _", name);
}

G_GNUC_PRINTF(3, 4) static bool run(Db *db, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sql = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return db_run(db, sql, error);
}

static bool settle_role(Db *db, Role *role, bool exists, GError **error)
{
    if (exists && !role->renews_password)
        return true;
    guchar bytes[PASSWORD_BYTES];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        return fail(error, ERROR_FAILED, "the kernel gave no random bytes for a password");
    g_autofree char *password = g_base64_encode(bytes, sizeof bytes);
    g_autofree char *hashed = db_hash_password(db, role->name, password, error);
    if (!hashed || !run(db, error, "%s ROLE \"%s\" LOGIN PASSWORD '%s'", exists ? "ALTER" : "CREATE",
                        role->name, hashed))
        return false;
    role->password = g_steal_pointer(&password);
    return true;
}

static bool create_missing(Db *db, const char *database, Role *writer, Role *reader, GError **error)
{
    g_autoptr(Query) query = query_new("roles_existing");
    query_text(query, "database", database);
    query_text(query, "writer", writer->name);
    query_text(query, "reader", reader->name);
    g_autoptr(json_t) found = query_object(query, db, error);
    if (!found)
        return false;
    if (member_int(found, "server", 0) < OLDEST_SERVER)
        return fail(error, ERROR_FAILED, "this server is older than PostgreSQL 13; use a newer one");
    const char *owner = member_text(found, "owner");
    if (owner && strcmp(owner, writer->name) != 0)
        return fail(error, ERROR_FAILED,
                    "the database %s exists, and belongs to %s; choose another with --database", database,
                    owner);
    /* Short of a superuser, only a member of a role may give it a database and grant in its name. */
    return settle_role(db, writer, member_is_true(found, "has_writer"), error) &&
           settle_role(db, reader, member_is_true(found, "has_reader"), error) &&
           (member_is_true(found, "acts_as_writer") ||
            run(db, error, "GRANT \"%s\" TO CURRENT_USER", writer->name)) &&
           (owner || run(db, error,
                         "CREATE DATABASE \"%s\" OWNER \"%s\" TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'",
                         database, writer->name));
}

static bool grant(Db *db, const char *database, const Role *writer, const Role *reader, GError **error)
{
    g_autoptr(Query) query = query_new("roles_grant");
    query_add(query, "database", "\"%s\"", database);
    query_add(query, "writer", "\"%s\"", writer->name);
    query_add(query, "reader", "\"%s\"", reader->name);
    return query_run(query, db, error);
}

bool roles_create(const char *url, const char *database, Role *writer, Role *reader, GError **error)
{
    if (!check_name(database, error) || !check_name(writer->name, error) || !check_name(reader->name, error))
        return false;
    if (strcmp(writer->name, reader->name) == 0)
        return fail(error, ERROR_USAGE, "the writer and the reader need different names");
    g_autoptr(Db) server = db_connect(url, "UTC", DB_WRITER, error);
    if (!server || !create_missing(server, database, writer, reader, error))
        return false;
    g_autoptr(Db) db = db_connect_beside(url, database, error);
    return db && grant(db, database, writer, reader, error);
}
