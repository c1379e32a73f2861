/* The table that completion.bash works from. */
#include <string.h>

#include "packaging/manual/manual.h"
#include "server/help.h"

static void append_row(GString *out, const char *key, const char *value)
{
    g_autofree char *quoted_key = g_shell_quote(key);
    g_autofree char *quoted_value = g_shell_quote(value);
    g_string_append_printf(out, "  [%s]=%s\n", quoted_key, quoted_value);
}

static char *values_of(const char *placeholder, const char *const *choices)
{
    if (choices)
        return g_strjoinv(" ", (char **)choices);
    bool is_path = placeholder && (strcmp(placeholder, "FILE") == 0 || strcmp(placeholder, "DIR") == 0);
    return g_strdup(is_path ? placeholder : "");
}

static void append_option(GString *out, const char *line, const Parameter *option)
{
    g_autofree char *spelling = command_option_spelling(option);
    g_autofree char *key = g_strdup_printf("%s --%s", line, spelling);
    g_autofree char *values = values_of(option->placeholder, option->choices);
    append_row(out, key, option->placeholder ? values : "FLAG");
}

static void append_command(GString *out, const Command *command)
{
    g_autofree char *line = g_strconcat("quipu ", command->name, NULL);
    g_autofree char *operands = values_of(command->operand, NULL);
    append_row(out, line, operands);
    for (const Parameter *const *option = command_options(command); *option; option++)
        append_option(out, line, *option);
    if (!command->ignores_settings)
        append_option(out, line, &CONFIG_OPTION);
    append_option(out, line, &HELP_OPTION);
}

GString *completion_table(const Command *const *commands)
{
    GString *out = g_string_new("declare -gA _quipu_table=(\n");
    append_option(out, "quipu", &CONFIG_OPTION);
    append_option(out, "quipu", &HELP_OPTION);
    append_option(out, "quipu", &VERSION_OPTION);
    for (; *commands; commands++)
        append_command(out, *commands);
    return g_string_append(out, ")\n");
}
