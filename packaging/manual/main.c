/* quipu-manual FOLDER: run by the build, it writes FOLDER/man1/ and FOLDER/bash/table. */
#include "packaging/manual/manual.h"
#include "server/commands/commands.h"
#include "server/output.h"

/* Frees `text`. */
static bool save(const char *root, const char *folder, const char *name, GString *text, GError **error)
{
    g_autofree char *contents = g_string_free(text, FALSE);
    g_autofree char *parent = g_build_filename(root, folder, NULL);
    g_autofree char *path = g_build_filename(parent, name, NULL);
    g_mkdir_with_parents(parent, 0755);
    return g_file_set_contents(path, contents, -1, error);
}

static bool save_all(const char *root, GError **error)
{
    for (const Command *const *command = COMMANDS; *command; command++) {
        g_autofree char *name = man_name(*command);
        g_autofree char *file = g_strconcat(name, ".1", NULL);
        if (!save(root, "man1", file, man_page(*command), error))
            return false;
    }
    return save(root, "man1", "quipu.1", man_overview(COMMANDS), error) &&
           save(root, "bash", "table", completion_table(COMMANDS), error);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (argc == 2 ? save_all(argv[1], &error) : fail(&error, ERROR_USAGE, "usage: quipu-manual FOLDER"))
        return STATUS_DONE;
    output_error(error);
    return (int)command_status_for(error);
}
