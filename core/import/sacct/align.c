#include "core/import/sacct/align.h"

#include <string.h>

/* Bounds on the search, far above a batch script in SubmitLine or the node list of a large job. */
enum { MAX_EXTRA_CELLS = 20000, MAX_LIST_ITEMS = 1000, MAX_STEPS = 2000000 };

/* A reading is sought that is as sacct would have printed it, and then ones that are less and less so. */
typedef enum { ONLY_ESSENTIALS_READ, ALL_READ, ALL_READ_AND_FILLED } Rigour;

typedef struct {
    const Layout *layout;
    char **cells;
    guint extra; /* cells beyond one per column */
    Rigour rigour;
    bool greedy;  /* earlier columns take the extra cells first */
    guint8 *dead; /* for each column and count of extra cells used before it: known not to fit */
    guint *taken; /* the result: the extra cells that each column takes */
    gint64 steps;
    GString *joined;
    SacctRow row;
} Search;

static const char *join(Search *search, guint first, guint more)
{
    g_string_assign(search->joined, search->cells[first]);
    for (guint i = 1; i <= more; i++)
        g_string_append(g_string_append(search->joined, search->layout->delimiter), search->cells[first + i]);
    search->steps += (gint64)search->joined->len / 16;
    return g_strstrip(search->joined->str);
}

static guint most_taken(const Search *search, const CellKind *kind, guint left)
{
    const char *delimiter = search->layout->delimiter;
    if (kind->free_text)
        return left;
    return !delimiter[1] && kind->inner && strchr(kind->inner, *delimiter) ? MIN(left, MAX_LIST_ITEMS) : 0;
}

static bool fits(Search *search, const SacctColumn *column, guint first, guint more)
{
    if (column->kind->free_text)
        return true;
    const char *text = join(search, first, more);
    /* No name that Slurm accepts has a space, which tells a login from a piece of a job's name. */
    if (search->rigour >= ALL_READ && column->kind->essential && !column->kind->inner && strchr(text, ' '))
        return false;
    if (search->rigour == ALL_READ_AND_FILLED && column->kind->always_filled && !*text)
        return false;
    if (more > 0 && !*search->cells[first] && column->kind->essential)
        return false;
    return sacct_row_read(&search->row, column, text) ||
           (search->rigour < ALL_READ && !more && !column->kind->essential);
}

static bool place(Search *search, guint index, guint used)
{
    if (index == layout_width(search->layout))
        return used == search->extra;
    guint8 *dead = &search->dead[index * (search->extra + 1) + used];
    const SacctColumn *column = layout_column(search->layout, index);
    guint most = most_taken(search, column->kind, search->extra - used);
    for (guint i = 0; !*dead && i <= most && ++search->steps < MAX_STEPS; i++) {
        guint more = search->greedy ? most - i : i;
        if (fits(search, column, index + used, more) && place(search, index + 1, used + more)) {
            search->taken[index] = more;
            return true;
        }
    }
    *dead = true;
    return false;
}

static bool find(Search *search, bool greedy, guint *taken)
{
    g_autofree guint8 *dead = g_new0(guint8, (gsize)layout_width(search->layout) * (search->extra + 1));
    search->dead = dead;
    search->greedy = greedy;
    search->taken = taken;
    search->steps = 0;
    return place(search, 0, 0);
}

static bool agree(Search *search, const guint *one, const guint *other)
{
    for (guint i = 0, a = 0, b = 0; i < layout_width(search->layout);
         a += one[i] + 1, b += other[i] + 1, i++) {
        const SacctColumn *column = layout_column(search->layout, i);
        if (!column->kind->essential && column->need == NEED_NOTHING)
            continue;
        g_autofree char *first = g_strdup(join(search, a, one[i]));
        if (strcmp(first, join(search, b, other[i])) != 0)
            return false;
    }
    return true;
}

static void mend(GPtrArray *cells, const Layout *layout, const guint *taken)
{
    char **cell = (char **)cells->pdata;
    for (guint i = 0, from = 0; i < layout_width(layout); i++) {
        cell[i] = cell[from++];
        for (guint more = 0; more < taken[i]; more++)
            *(cell[from++] - strlen(layout->delimiter)) = *layout->delimiter;
    }
    g_ptr_array_set_size(cells, (int)layout_width(layout));
}

Alignment align_cells(const Layout *layout, GPtrArray *cells, DateOrder date_order, GStringChunk *strings)
{
    guint width = layout_width(layout);
    if (cells->len - width > MAX_EXTRA_CELLS)
        return ALIGN_NONE;
    g_autoptr(GString) joined = g_string_new(NULL);
    g_autofree guint *early = g_new0(guint, width), *late = g_new0(guint, width);
    Search search = {layout, (char **)cells->pdata, cells->len - width, .rigour = ALL_READ_AND_FILLED,
                     .joined = joined};
    sacct_row_init(&search.row, date_order, strings);

    for (; !find(&search, false, late); search.rigour--)
        if (search.rigour == ONLY_ESSENTIALS_READ)
            return ALIGN_NONE;
    if (!find(&search, true, early) || !agree(&search, early, late))
        return ALIGN_AMBIGUOUS;
    mend(cells, layout, late);
    return ALIGN_FOUND;
}
