#include "core/wait/snapshot.h"

#include "core/wait/playback.h"
#include "core/wait/recent.h"

struct WaitSnapshot {
    QueueState *state;
    bool live;
    GHashTable *outlooks; /* by partition */
};

static GBytes *freeze_state(const QueueState *state, bool live)
{
    g_auto(Wire) wire = wire_writer(WIRE_SNAPSHOT);
    wire_small(&wire, live, true);
    queue_state_wire((QueueState *)state, &wire);
    return wire_seal(&wire);
}

GBytes *wait_snapshot_freeze(const WaitHistory *history, gint64 now, bool live)
{
    g_auto(Playback) playback = playback_new(history, now);
    while (playback_peek(&playback))
        playback_step(&playback);
    playback.state->now = wait_in_range(now);
    return freeze_state(playback.state, live);
}

static void drop_outlook(void *outlook)
{
    outlook_free(outlook);
}

static void prepare(WaitSnapshot *snapshot, Key partition)
{
    if (g_hash_table_contains(snapshot->outlooks, &partition))
        return;
    Outlook *outlook = outlook_new(snapshot->state, partition);
    g_hash_table_insert(snapshot->outlooks, &outlook->partition, outlook);
}

static void prepare_all(WaitSnapshot *snapshot)
{
    g_autoptr(GList) described = machine_partitions(snapshot->state->machine);
    for (const GList *link = described; link; link = link->next)
        prepare(snapshot, *(const Key *)link->data);
    const Track *all = snapshot->state->cluster;
    const GList *lists[] = {all->pending.jobs.head, all->running.jobs.head};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const GList *link = lists[i]; link; link = link->next)
            prepare(snapshot, ((const Queued *)link->data)->ask.partition);
}

WaitSnapshot *wait_snapshot_load(GBytes *bytes, GError **error)
{
    g_auto(Wire) wire = {0};
    if (!wire_open(&wire, WIRE_SNAPSHOT, bytes, error))
        return NULL;
    g_autoptr(WaitSnapshot) snapshot = g_new(WaitSnapshot, 1);
    *snapshot = (WaitSnapshot){queue_state_new(NULL, 0), wire_small(&wire, 0, true),
                               g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, drop_outlook)};
    queue_state_wire(snapshot->state, &wire);
    if (!wire_finish(&wire, error))
        return NULL;
    prepare_all(snapshot);
    return g_steal_pointer(&snapshot);
}

void wait_snapshot_free(WaitSnapshot *snapshot)
{
    g_hash_table_unref(snapshot->outlooks);
    queue_state_free(snapshot->state);
    g_free(snapshot);
}

gint64 wait_snapshot_time(const WaitSnapshot *snapshot)
{
    return snapshot->state->now;
}

bool wait_snapshot_is_live(const WaitSnapshot *snapshot)
{
    return snapshot->live;
}

static bool is_current(const WaitSnapshot *snapshot, gint64 now)
{
    return snapshot->live && now <= snapshot->state->now + WAIT_SNAPSHOT_FRESH_S;
}

/* Of a partition that has neither nodes nor jobs it is made now, and is the caller's to free through `idle`.
 */
static const Outlook *outlook_for(const WaitSnapshot *snapshot, Key partition, Outlook **idle)
{
    const Outlook *prepared = g_hash_table_lookup(snapshot->outlooks, &partition);
    return prepared ? prepared : (*idle = outlook_new(snapshot->state, partition));
}

WaitEstimate wait_estimate(const WaitModel *model, const WaitSnapshot *snapshot, const WaitRequest *request,
                           gint64 now)
{
    Ask ask = ask_of(request);
    if (!is_current(snapshot, now))
        return recent_waits(snapshot->state, &ask);
    g_autoptr(Outlook) idle = NULL;
    Place place = place_of_arrival(snapshot->state, outlook_for(snapshot, ask.partition, &idle), &ask);
    Sight sight = sight_of_arrival(&place);
    return model_estimate(model, &place, &sight, NULL);
}

WaitEstimate wait_estimate_pending(const WaitModel *model, const WaitSnapshot *snapshot,
                                   const WaitRequest *request, gint64 eligible, gint64 now)
{
    const QueueState *state = snapshot->state;
    eligible = wait_in_range(eligible);
    now = wait_in_range(now);
    if (!is_current(snapshot, now) || eligible > state->now) {
        WaitEstimate whole = wait_estimate(model, snapshot, request, now);
        return wait_remaining(&whole, now - eligible);
    }
    Ask ask = ask_of(request);
    g_autoptr(Outlook) idle = NULL;
    g_auto(Place) place =
        place_of_pending(state, outlook_for(snapshot, ask.partition, &idle), &ask, eligible);
    Sight sight = sight_of_pending(&place);
    WaitEstimate then = model_estimate(model, &place, &sight, NULL);
    /* That it is pending is known from the same reading as the snapshot, so the time since is no news. */
    return wait_count_down(&then, now - state->now);
}
