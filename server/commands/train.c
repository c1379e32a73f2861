/* quipu train */
#include "core/estimator/training.h"
#include "core/store/database.h"
#include "server/commands/commands.h"
#include "server/commands/training_options.h"
#include "server/output.h"

static bool run(Invocation *invocation, GError **error)
{
    WaitOptions options;
    int as_json;
    if (!training_options_read(invocation, &options, &as_json, error))
        return false;
    g_autoptr(Db) db = database_open_writer(invocation->settings, NULL, error);
    g_autoptr(json_t) clusters =
        db ? training_clusters(db, invocation_option(invocation, "cluster"), error) : NULL;
    if (!clusters)
        return false;
    g_autoptr(json_t) rows = json_array();
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(clusters); i++) {
        json_t *trained = training_train(db, json_array_get(clusters, i), options, error);
        if (!trained)
            return false;
        json_array_append_new(rows, trained);
        g_autofree char *line = training_describe(trained);
        g_string_append_printf(text, "%s\n", line);
    }
    if (as_json) {
        g_autoptr(json_t) answer = json_pack("{s:O}", "rows", rows);
        json_append(g_string_truncate(text, 0), answer);
        g_string_append_c(text, '\n');
    }
    output_summary(text);
    return true;
}

static const Parameter *const OPTIONS[] = {
    &(const Parameter){"cluster", "NAME", .description = "Only this cluster"},
    &SEED_OPTION,
    &THREADS_OPTION,
    &TABLE_OR_JSON_OPTION,
    NULL,
};

const Command TRAIN_COMMAND = {
    .name = "train",
    .summary = "Learn the estimates of queue waits from the stored jobs",
    .details =
        "The collector does this daily, so it is for a site that only imports. It also renews the track "
        "record. The model is used while the queue's last reading is at most 15 minutes old.",
    .examples = "quipu train\n"
                "quipu train --cluster marvin --threads 2",
    .options = OPTIONS,
    .run = run,
};
