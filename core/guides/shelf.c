#include "core/guides/shelf.h"

#include <string.h>

#include "core/base/embedded.h"
#include "core/base/template.h"
#include "core/cluster/prose.h"
#include "core/guides/order.h"
#include "core/guides/page.h"
#include "core/parse/site_sheet.h"

static const char *const BUILT_IN[] = {"partitions", "resources",   "gpus",      "scaling",
                                       "arrays",     "interactive", "debugging", "small-files",
                                       "local-disk", "priority",    "sacct",     "checklist"};

static void guide_free(void *data)
{
    Guide *guide = data;
    g_free(guide->id);
    g_free(guide->source);
    g_free(guide);
}

const Guide *shelf_find(const GPtrArray *shelf, const char *id)
{
    for (guint i = 0; i < shelf->len; i++)
        if (g_ascii_strcasecmp(((Guide *)shelf->pdata[i])->id, id) == 0)
            return shelf->pdata[i];
    return NULL;
}

static bool is_id(const char *id)
{
    return id && *id && !id[strspn(id, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_")];
}

/* NULL if it cannot be read, which problems.h reports as it does for all prose. */
static char *read_file(const Settings *settings, const ProseFile *file)
{
    g_autofree char *text = prose_read(settings, file, NULL);
    if (!text)
        return NULL;
    /* Windows' editors add a byte order mark and carriage returns, which would get in the way of a title and
     * of code. */
    g_auto(GStrv) lines = g_strsplit(text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0), "\r\n", -1);
    return g_strjoinv("\n", lines);
}

static int fitness(const Settings *settings, const char *wanted, const char *language)
{
    return 4 * (strcmp(language, wanted) == 0) + 2 * (strcmp(language, settings->language) == 0) +
           (strcmp(language, LANGUAGES[0]) == 0);
}

/* The site's text may contradict the built-in one, so it replaces that in every language. */
static void add_site_files(GPtrArray *shelf, const Settings *settings, const char *language)
{
    g_autoptr(GPtrArray) files = prose_list(settings);
    g_autoptr(GHashTable) replaced = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < files->len; i++) {
        const ProseFile *file = files->pdata[i];
        if (!is_id(file->guide))
            continue;
        Guide *guide = (Guide *)shelf_find(shelf, file->guide);
        bool is_better =
            !g_hash_table_contains(replaced, guide) ||
            fitness(settings, language, file->language) > fitness(settings, language, guide->language);
        char *source = is_better ? read_file(settings, file) : NULL;
        if (!source)
            continue;
        if (!guide) {
            guide = g_new0(Guide, 1);
            guide->id = g_ascii_strdown(file->guide, -1);
            g_ptr_array_add(shelf, guide);
        }
        g_free(guide->source);
        guide->source = source;
        guide->language = file->language;
        g_hash_table_add(replaced, guide);
    }
}

static GPtrArray *load(const Settings *settings, const char *language, json_t *problems)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(guide_free);
    g_autofree char *folder = g_strconcat("static/guides/", language, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(BUILT_IN); i++) {
        g_autofree char *name = g_strconcat(BUILT_IN[i], ".md", NULL);
        Guide *guide = g_new(Guide, 1);
        *guide = (Guide){g_strdup(BUILT_IN[i]), g_strdup(embedded_file(folder, name, NULL)), language};
        g_ptr_array_add(all, guide);
    }
    add_site_files(all, settings, language);

    g_autofree const char **ids = g_new0(const char *, all->len + 1);
    for (guint i = 0; i < all->len; i++)
        ids[i] = ((Guide *)all->pdata[i])->id;
    g_autoptr(GArray) order = order_read(settings, ids, problems);
    GPtrArray *shelf = g_ptr_array_new_with_free_func(guide_free);
    for (guint i = 0; i < order->len; i++) {
        Guide *guide = g_new(Guide, 1), *from = all->pdata[g_array_index(order, guint, i)];
        *guide = (Guide){g_steal_pointer(&from->id), g_steal_pointer(&from->source), from->language};
        g_ptr_array_add(shelf, guide);
    }
    return shelf;
}

GPtrArray *shelf_load(const Settings *settings, const char *language)
{
    g_autoptr(json_t) ignored = json_array();
    return load(settings, language, ignored);
}

static void check_file(const Settings *settings, const ProseFile *file, const json_t *facts, json_t *problems)
{
    if (file->guide && !is_id(file->guide))
        site_problem_add(problems, file->path, 0,
                         "it is left out; name it ID.md, ID.en.md, ID.pt-BR.md or ID.cs.md, with only a-z, "
                         "digits, - and _ in the ID");
    g_autofree char *source = is_id(file->guide) ? read_file(settings, file) : NULL;
    if (!source)
        return;
    g_autoptr(Page) page = page_new(source, facts, "");
    if (!page->title)
        site_problem_add(problems, file->path, 1, "it has no title; begin it with a line such as # Software");
    g_autoptr(json_t) faults = template_faults(source, facts);
    size_t index;
    const json_t *fault;
    json_array_foreach(faults, index, fault)
        site_problem_add(problems, file->path, member_int(fault, "line", 0), member_text(fault, "message"));
}

/* The built-in guides have a folder for each language, which whoever copies one may well imitate. */
static void check_folders(const Settings *settings, json_t *problems)
{
    for (const char *const *language = LANGUAGES; *language; language++) {
        g_autofree char *folder = g_build_filename(GUIDES_FOLDER, *language, NULL);
        g_autofree char *path = g_build_filename(settings->content, folder, NULL);
        g_autofree char *message = g_strdup_printf(
            "guides are not looked for here; name each " GUIDES_FOLDER "/ID.%s.md", *language);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            site_problem_add(problems, folder, 0, message);
    }
}

void shelf_check(const Settings *settings, const json_t *facts, json_t *problems)
{
    g_autoptr(GPtrArray) files = prose_list(settings);
    for (guint i = 0; i < files->len; i++)
        check_file(settings, files->pdata[i], facts, problems);
    check_folders(settings, problems);
    g_ptr_array_unref(load(settings, settings->language, problems));
}
