#include "server/collector.h"

#include <string.h>

#include "core/base/settings.h"

char *collector_path(GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    g_autofree char *folder = self ? g_path_get_dirname(self) : NULL;
    return folder ? g_build_filename(folder, COLLECTOR_NAME, NULL) : NULL;
}

bool collector_is_told_of_slurm(void)
{
    return g_getenv("SLURM_CONF") || g_getenv("SLURM_CONF_SERVER");
}

static bool export_variables(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    /* To systemd, a CR ends a line too, and a line that starts with a semicolon is a comment. */
    g_autoptr(GString) section = g_string_new("[all]\n");
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++)
        if (*g_strchug(*line) != ';')
            g_string_append_printf(section, "%s\n", *line);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_data(file, section->str, section->len, G_KEY_FILE_NONE, error))
        return false;
    g_auto(GStrv) names = g_key_file_get_keys(file, "all", NULL, NULL);
    for (char **name = names; *name; name++) {
        g_autofree char *quoted = g_key_file_get_value(file, "all", *name, NULL);
        g_autofree char *value = g_shell_unquote(g_strchomp(quoted), error);
        if (!value)
            return false;
        if (strchr(*name, ' '))
            return fail(error, ERROR_INPUT, "\"%s\" is no variable's name", *name);
        g_setenv(*name, value, FALSE);
    }
    return true;
}

bool collector_read_environment(const char *config, GError **error)
{
    const char *settings = settings_path(config);
    if (!settings || collector_is_told_of_slurm())
        return true;
    g_autofree char *folder = g_path_get_dirname(settings);
    g_autofree char *path = g_build_filename(folder, "collect.env", NULL);
    g_autoptr(GError) cause = NULL;
    return !g_file_test(path, G_FILE_TEST_EXISTS) || export_variables(path, &cause) ||
           fail(error, ERROR_INPUT, "%s: %s; it must be readable, and hold lines of NAME=VALUE", path,
                cause->message);
}
