#include "core/cluster/prose.h"

#include <glib/gstdio.h>
#include <string.h>

#include "core/base/markdown.h"
#include "core/parse/sheet.h"

#define FOLDER "partitions"
#define SUFFIX ".md"

/* Below the page's own title and its cards'. */
enum { TOP_HEADING = 3 };

static void prose_file_free(void *data)
{
    ProseFile *file = data;
    g_free(file->path);
    g_free(file->cluster);
    g_free(file->partition);
    g_free(file->guide);
    g_free(file);
}

/* Cuts a language such as .pt-BR off the end of `stem`. A file without one is in the site's. */
static const char *take_language(char *stem, const Settings *settings)
{
    char *dot = strrchr(stem, '.');
    g_autofree char *tag = dot ? g_strdelimit(g_strdup(dot + 1), "_", '-') : NULL;
    const char *const *language = LANGUAGES;
    while (*language && (!tag || g_ascii_strcasecmp(tag, *language) != 0))
        language++;
    if (!*language || !dot)
        return settings->language;
    *dot = '\0';
    return *language;
}

static void add_file(GPtrArray *files, const Settings *settings, const char *folder, const char *cluster,
                     const char *name)
{
    size_t length = strlen(name);
    if (length <= strlen(SUFFIX) || g_ascii_strcasecmp(name + length - strlen(SUFFIX), SUFFIX) != 0)
        return;
    g_autofree char *stem = g_strndup(name, length - strlen(SUFFIX));
    const char *language = take_language(stem, settings);
    if (*folder ? strcmp(stem, "README") == 0 : g_ascii_strcasecmp(stem, FOLDER) != 0)
        return;
    ProseFile *file = g_new(ProseFile, 1);
    *file = (ProseFile){g_build_filename(folder, name, NULL), g_strdup(cluster), .language = language};
    if (strcmp(folder, GUIDES_FOLDER) == 0)
        file->guide = g_steal_pointer(&stem);
    else if (*folder)
        file->partition = g_steal_pointer(&stem);
    g_ptr_array_add(files, file);
}

/* Adds the folder's files, and returns the names of all that is in it. */
static GPtrArray *add_folder(GPtrArray *files, const Settings *settings, const char *folder,
                             const char *cluster)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = g_build_filename(settings->content, folder, NULL);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (*name == '.')
            continue;
        add_file(files, settings, folder, cluster, name);
        g_ptr_array_add(names, g_strdup(name));
    }
    return names;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp((*(ProseFile *const *)a)->path, (*(ProseFile *const *)b)->path);
}

GPtrArray *prose_list(const Settings *settings)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(prose_file_free);
    if (!settings->content)
        return files;
    g_ptr_array_unref(add_folder(files, settings, "", NULL));
    g_ptr_array_unref(add_folder(files, settings, GUIDES_FOLDER, NULL));
    g_autoptr(GPtrArray) clusters = add_folder(files, settings, FOLDER, NULL);
    for (guint i = 0; i < clusters->len; i++) {
        g_autofree char *folder = g_build_filename(FOLDER, clusters->pdata[i], NULL);
        g_ptr_array_unref(add_folder(files, settings, folder, clusters->pdata[i]));
    }
    g_ptr_array_sort(files, compare_paths);
    return files;
}

char *prose_read(const Settings *settings, const ProseFile *file, GError **error)
{
    g_autofree char *path = g_build_filename(settings->content, file->path, NULL);
    g_autofree char *bytes = NULL;
    GStatBuf status;
    gsize size;
    if (g_stat(path, &status) == 0 && status.st_size > PROSE_SIZE_LIMIT)
        error_set(error, ERROR_INPUT, "it passes the limit of %d KiB", PROSE_SIZE_LIMIT / 1024);
    else if (g_file_get_contents(path, &bytes, &size, error) && !g_utf8_validate(bytes, (gssize)size, NULL))
        error_set(error, ERROR_INPUT, "it is not UTF-8; save it in that encoding");
    else
        return g_steal_pointer(&bytes);
    return NULL;
}

/* A cluster's own text may say something else than the common one, so that counts before its language. */
static int fitness(const ProseFile *file, const Settings *settings, const char *cluster,
                   const char *partition, const char *language)
{
    bool is_about = partition && file->partition ? g_ascii_strcasecmp(file->partition, partition) == 0
                                                 : partition == file->partition;
    if (!is_about || file->guide || (file->cluster && g_strcmp0(file->cluster, cluster) != 0))
        return 0;
    return 1 + (g_strcmp0(file->partition, partition) == 0) +
           2 * (strcmp(file->language, settings->language) == 0) +
           4 * (strcmp(file->language, language) == 0) + 8 * (file->cluster != NULL);
}

json_t *prose_render(const Settings *settings, const char *cluster, const char *partition,
                     const char *language)
{
    g_autoptr(GPtrArray) files = prose_list(settings);
    const ProseFile *best = NULL;
    for (int i = 0, most = 0; i < (int)files->len; i++) {
        int score = fitness(files->pdata[i], settings, cluster, partition, language);
        best = score > most ? files->pdata[i] : best;
        most = MAX(most, score);
    }
    g_autofree char *text = best ? prose_read(settings, best, NULL) : NULL;
    if (!text)
        return json_null();
    g_autofree char *html = markdown_to_html(text, TOP_HEADING);
    return json_pack("{s:o, s:s}", "html", json_text(html), "language", best->language);
}

json_t *prose_gpu_labels(const Settings *settings, GError **error)
{
    static const char *const columns[] = {"type", "label", NULL};
    g_autofree char *path =
        settings->content ? g_build_filename(settings->content, GPU_LABELS_FILE, NULL) : NULL;
    json_t *labels = json_object();
    g_autoptr(Sheet) sheet = path && g_file_test(path, G_FILE_TEST_EXISTS)
                                 ? sheet_read(path, &(SheetLayout){.columns = columns, .required = 2}, error)
                                 : NULL;
    for (guint i = 0; sheet && i < sheet->rows->len; i++) {
        const SheetRow *row = sheet->rows->pdata[i];
        /* Slurm's accounting has types in lower case, and spreadsheets like a capital. */
        g_autofree char *lower = row->cells[0] ? g_ascii_strdown(row->cells[0], -1) : NULL;
        if (lower && row->cells[1]) {
            json_object_set_new(labels, row->cells[0], json_text(row->cells[1]));
            json_object_set_new(labels, lower, json_text(row->cells[1]));
        }
    }
    return labels;
}
