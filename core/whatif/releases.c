#include "core/whatif/releases.h"

#include "core/base/order.h"

/*
 * One answer is usually near the last, so the search goes on from there. From the front, it would pass every
 * running job at each event for as long as a job of the whole pool's size waits.
 */
struct Releases {
    GSequence *instants; /* of Release, by time */
    GSequenceIter *edge;
    gint64 before_edge; /* the sum of the units */
};

Releases *releases_new(void)
{
    Releases *releases = g_new0(Releases, 1);
    releases->instants = g_sequence_new(g_free);
    releases->edge = g_sequence_get_end_iter(releases->instants);
    return releases;
}

void releases_free(Releases *releases)
{
    g_sequence_free(releases->instants);
    g_free(releases);
}

static Release *release_at(GSequenceIter *place)
{
    return g_sequence_get(place);
}

static int by_time(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    gint64 left = ((const Release *)a)->at, right = ((const Release *)b)->at;
    return COMPARE(left, right);
}

static GSequenceIter *find_or_insert(GSequence *instants, gint64 at)
{
    GSequenceIter *after = g_sequence_search(instants, &(Release){at, 0}, by_time, NULL);
    GSequenceIter *before = g_sequence_iter_prev(after);
    if (before != after && release_at(before)->at == at)
        return before;
    Release *release = g_new(Release, 1);
    *release = (Release){at, 0};
    return g_sequence_insert_before(after, release);
}

void releases_add(Releases *releases, gint64 at, gint64 units)
{
    GSequenceIter *place = find_or_insert(releases->instants, at);
    if (g_sequence_iter_is_end(releases->edge) || at < release_at(releases->edge)->at)
        releases->before_edge += units;
    release_at(place)->units += units;
    if (release_at(place)->units > 0)
        return;
    if (place == releases->edge)
        releases->edge = g_sequence_iter_next(place);
    g_sequence_remove(place);
}

Release releases_reach(Releases *releases, gint64 units)
{
    while (releases->before_edge >= units) {
        releases->edge = g_sequence_iter_prev(releases->edge);
        releases->before_edge -= release_at(releases->edge)->units;
    }
    while (releases->before_edge + release_at(releases->edge)->units < units) {
        releases->before_edge += release_at(releases->edge)->units;
        releases->edge = g_sequence_iter_next(releases->edge);
    }
    const Release *last = release_at(releases->edge);
    return (Release){last->at, releases->before_edge + last->units};
}
