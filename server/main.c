/* The quipu program: finds the command that the arguments name, and runs it. */
#include <signal.h>
#include <string.h>

#include "core/base/text.h"
#include "server/commands/commands.h"
#include "server/help.h"
#include "server/output.h"

/* The arguments on their way to a command. */
typedef struct {
    char **arguments; /* the first is spent */
    GString *family;  /* the words so far, each followed by a space */
    gboolean wants_version;
} Line;

static void line_clear(Line *line)
{
    g_strfreev(line->arguments);
    g_string_free(line->family, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_clear)

/* Takes the options that stand before the next word out of the line. */
static bool read_leading_options(Line *line, Invocation *invocation, GError **error)
{
    gboolean help = FALSE;
    g_autofree char *config = NULL;
    GOptionEntry entries[] = {{"config", 0, 0, G_OPTION_ARG_FILENAME, &config, NULL, NULL},
                              {"help", 'h', 0, G_OPTION_ARG_NONE, &help, NULL, NULL},
                              {"version", 0, 0, G_OPTION_ARG_NONE, &line->wants_version, NULL, NULL},
                              {NULL}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) cause = NULL;
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_strict_posix(context, TRUE);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse_strv(context, &line->arguments, &cause))
        return fail(error, ERROR_USAGE, "%s; see quipu %s--help", cause->message, line->family->str);
    invocation->wants_help |= help;
    invocation_set_config(invocation, config);
    return true;
}

static bool refuse_unknown(const char *family, const char *word, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GStringChunk) words = g_string_chunk_new(64);
    for (size_t i = 0; COMMANDS[i]; i++) {
        if (!g_str_has_prefix(COMMANDS[i]->name, family))
            continue;
        const char *rest = COMMANDS[i]->name + strlen(family);
        g_ptr_array_add(names, g_string_chunk_insert_len(words, rest, (gssize)strcspn(rest, " ")));
    }
    g_ptr_array_add(names, NULL);
    if (g_str_equal(family, "import ") && strpbrk(word, "./"))
        return fail(error, ERROR_USAGE, "say what %s holds: quipu import jobs, cluster, people or storage",
                    word);
    return fail(error, ERROR_USAGE, "unknown command \"%s%s\"; did you mean %s%s? See quipu %s--help", family,
                word, family, text_nearest(word, (const char *const *)names->pdata), family);
}

/* The next word either completes a command's name or names a family. */
static bool read_word(Line *line, Invocation *invocation, GError **error)
{
    g_autofree char *name = g_strconcat(line->family->str, line->arguments[1], NULL);
    g_autofree char *family = g_strconcat(name, " ", NULL);
    bool is_family = g_str_equal(line->arguments[1], "help");
    invocation->wants_help |= is_family;
    for (const Command *const *command = COMMANDS; *command; command++) {
        is_family |= g_str_has_prefix((*command)->name, family);
        if (strcmp((*command)->name, name) == 0)
            invocation->command = *command;
    }
    if (!invocation->command && !is_family)
        return refuse_unknown(line->family->str, line->arguments[1], error);
    if (!g_str_equal(line->arguments[1], "help"))
        g_string_assign(line->family, family);
    char **rest = g_strdupv(line->arguments + 1);
    g_strfreev(line->arguments);
    line->arguments = rest;
    return true;
}

/* Leaves `invocation->command` NULL if the words run out first. */
static bool find_command(Line *line, Invocation *invocation, GError **error)
{
    while (!invocation->command) {
        if (!read_leading_options(line, invocation, error))
            return false;
        if (g_strv_length(line->arguments) < 2)
            break;
        if (!read_word(line, invocation, error))
            return false;
    }
    return true;
}

static bool show_commands(const Line *line, const Invocation *invocation, GError **error)
{
    g_autoptr(GString) help = help_for_family(COMMANDS, line->family->str);
    if (invocation->wants_help)
        return output_result(help, error);
    return fail(error, ERROR_USAGE, "a command is missing\n\n%s", g_strchomp(help->str));
}

static bool run(Line *line, Invocation *invocation, GError **error)
{
    if (!find_command(line, invocation, error))
        return false;
    if (line->wants_version)
        return output_result_line(error, "quipu " QUIPU_VERSION);
    const Command *command = invocation->command;
    if (!command)
        return show_commands(line, invocation, error);
    if (!invocation_parse(invocation, &line->arguments, error))
        return false;
    if (invocation->wants_help) {
        g_autoptr(GString) help = help_for_command(command);
        return output_result(help, error);
    }
    if (!command->ignores_settings && !command->loads_own_settings) {
        invocation->settings = settings_load(invocation->config, error);
        if (!invocation->settings)
            return false;
    }
    return command->run(invocation, error);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    /* A reader that has gone away is a failed write, which must not cut short what follows it. */
    (void)signal(SIGPIPE, SIG_IGN);

    g_auto(Line) line = {.arguments = g_strdupv(argv), .family = g_string_new(NULL)};
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    if (run(&line, &invocation, &error))
        return (int)invocation.status;
    output_error(error);
    return (int)command_status_for(error);
}
