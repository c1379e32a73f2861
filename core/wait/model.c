#include "core/wait/model.h"

typedef struct {
    Tree *tree;
    guint age; /* how many trees later refits have added */
} Voter;

static void clear_voter(void *voter)
{
    tree_free(((Voter *)voter)->tree);
}

WaitModel *model_new(void)
{
    WaitModel *model = g_new0(WaitModel, 1);
    model->trees = g_array_new(FALSE, FALSE, sizeof(Voter));
    g_array_set_clear_func(model->trees, clear_voter);
    return model;
}

void model_renew(WaitModel *model, Tree **trees, guint count)
{
    GArray *voters = model->trees;
    if (voters->len + count > MODEL_TREES)
        g_array_remove_range(voters, 0, voters->len + count - MODEL_TREES);
    for (guint i = 0; i < voters->len; i++)
        g_array_index(voters, Voter, i).age += count;
    for (guint i = 0; i < count; i++)
        g_array_append_vals(voters, &(Voter){trees[i], 0}, 1);
}

void wait_model_free(WaitModel *model)
{
    g_array_unref(model->trees);
    g_free(model);
}

bool wait_model_is_trained(const WaitModel *model)
{
    return model->trees->len > 0;
}

GBytes *wait_model_freeze(const WaitModel *model)
{
    g_auto(Wire) wire = wire_writer(WIRE_MODEL);
    Calibration calibration = model->calibration;
    calibration_wire(&calibration, &wire);
    wire_small(&wire, model->trees->len, MODEL_TREES);
    for (guint i = 0; i < model->trees->len; i++) {
        const Voter *voter = &g_array_index(model->trees, Voter, i);
        wire_small(&wire, voter->age, MODEL_TREES - 1);
        tree_write(voter->tree, &wire);
    }
    return wire_seal(&wire);
}

WaitModel *wait_model_load(GBytes *bytes, GError **error)
{
    g_auto(Wire) wire = {0};
    if (!wire_open(&wire, WIRE_MODEL, bytes, error))
        return NULL;
    g_autoptr(WaitModel) model = model_new();
    calibration_wire(&model->calibration, &wire);
    for (guint left = wire_small(&wire, 0, MODEL_TREES); left && !wire.damaged; left--) {
        Voter voter = {.age = wire_small(&wire, 0, MODEL_TREES - 1)};
        voter.tree = tree_read(&wire);
        g_array_append_val(model->trees, voter);
    }
    return wire_finish(&wire, error) ? g_steal_pointer(&model) : NULL;
}

WaitEstimate model_estimate(const WaitModel *model, const Features *features, int *band)
{
    double weights[WAIT_BINS] = {0};
    for (guint i = 0; i < model->trees->len; i++) {
        const Voter *voter = &g_array_index(model->trees, Voter, i);
        double youth = 1 - (double)voter->age / MODEL_TREES;
        tree_vote(voter->tree, features, youth * youth, weights);
    }
    WaitEstimate estimate = wait_estimate_from(weights, WAIT_BASIS_MODEL);
    int applied = calibration_apply(&model->calibration, &estimate);
    if (band)
        *band = applied;
    return estimate;
}

WaitEstimate model_fallback(const QueueState *state, const Ask *ask)
{
    static const TrackKind NEAREST_FIRST[] = {BY_CLASS, BY_GPU, BY_PARTITION, BY_CLUSTER};
    double weights[WAIT_BINS] = {0};
    int wanted = TRACK_WAITS;
    for (size_t i = 0; i < G_N_ELEMENTS(NEAREST_FIRST); i++) {
        const Past *past = &tracks_find(state->tracks, NEAREST_FIRST[i], ask, state->now)->past;
        for (gint64 n = 0; n < past->started && wanted > 0; n++, wanted--)
            weights[wait_bin((double)past->waits[n])]++;
    }
    return wait_estimate_from(weights, WAIT_BASIS_RECENT);
}
