#include "packaging/manual/manual.h"
#include "server/help.h"

/* What roff would take for markup, or turn into a character that no shell accepts. */
static const char *const ESCAPES[128] = {
    ['\\'] = "\\e", ['-'] = "\\-", ['\''] = "\\(aq", ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti"};

/* Appends `markup` as it is, and then `text` as a line of plain words. */
static void append(GString *out, const char *markup, const char *text)
{
    g_string_append(out, markup);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '.' && out->str[out->len - 1] == '\n')
            g_string_append(out, "\\&");
        if (letter >= G_N_ELEMENTS(ESCAPES))
            g_string_append_printf(out, "\\[u%04X]", letter);
        else if (ESCAPES[letter])
            g_string_append(out, ESCAPES[letter]);
        else
            g_string_append_c(out, *at);
    }
    g_string_append_c(out, '\n');
}

static GString *begin_page(const char *name, const char *summary, const char *synopsis)
{
    GString *out = g_string_new(NULL);
    g_autofree char *title = g_ascii_strup(name, -1);
    g_string_append_printf(out, ".TH %s 1 \"\" \"Quipu " QUIPU_VERSION "\" \"Quipu Manual\"\n", title);
    g_string_append_printf(out, ".nh\n.ad l\n.SH NAME\n%s", name);
    append(out, " \\- ", summary);
    append(out, ".SH SYNOPSIS\n.B quipu\n", synopsis);
    return out;
}

static void append_option(GString *out, const Parameter *option)
{
    g_autofree char *spelling = command_option_spelling(option);
    g_autofree char *term = g_strjoin(" ", spelling, option->placeholder, NULL);
    append(out, ".TP\n.B \\-\\-", term);
    append(out, "", option->description);
}

char *man_name(const Command *command)
{
    return g_strdelimit(g_strconcat("quipu ", command->name, NULL), " ", '-');
}

GString *man_overview(const Command *const *commands)
{
    GString *out = begin_page("quipu", HELP_PURPOSE, "COMMAND [OPTION...]");
    g_string_append(out, ".SH COMMANDS\n");
    for (; *commands; commands++) {
        g_autofree char *term = help_synopsis(*commands, "");
        g_autofree char *page = man_name(*commands);
        g_autofree char *text = g_strdup_printf("%s. See %s(1).", (*commands)->summary, page);
        append(out, ".TP\n.B ", term);
        append(out, "", text);
    }
    g_string_append(out, ".SH OPTIONS\n");
    append_option(out, &CONFIG_OPTION);
    append_option(out, &HELP_OPTION);
    append_option(out, &VERSION_OPTION);
    append(out, ".SH EXIT STATUS\n", HELP_EXIT_STATUS);
    append(out, ".SH SEE ALSO\n", "The manual in " QUIPU_DOCS ", from using.md on.");
    return out;
}

GString *man_page(const Command *command)
{
    g_autofree char *name = man_name(command);
    g_autofree char *synopsis = help_synopsis(command, " [OPTION...]");
    GString *out = begin_page(name, command->summary, synopsis);
    append(out, ".SH DESCRIPTION\n", command->details ? command->details : command->summary);
    g_string_append(out, ".SH OPTIONS\n");
    for (const Parameter *const *option = command_options(command); *option; option++)
        append_option(out, *option);
    if (!command->ignores_settings)
        append_option(out, &CONFIG_OPTION);
    append_option(out, &HELP_OPTION);
    append(out, ".SH EXAMPLES\n.nf\n", command->examples);
    g_string_append(out, ".fi\n.SH SEE ALSO\n.BR quipu (1)\n");
    return out;
}
