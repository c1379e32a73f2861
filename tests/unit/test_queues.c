#include "tests/unit/unit.h"

#include "core/base/markdown.h"
#include "core/base/settings.h"
#include "core/base/words.h"
#include "core/cluster/mentions.h"
#include "core/cluster/reasons.h"

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

static const struct {
    const char *reason, *meaning;
} REASONS[] = {
    {NULL, "scheduling - - -"},
    {"Priority", "priority - - -"},
    {"Resources", "resources - - -"},
    {"Dependency", "dependency - - -"},
    {"DependencyNeverSatisfied", "dependency_failed - - - never"},
    {"JobHeldUser", "held_by_user - - -"},
    {"JobHeldAdmin", "held_by_admin - - -"},
    {"launch_failed_requeued_held", "launch_failed - - -"},
    {"BeginTime", "begin_time - - -"},
    {"JobArrayTaskLimit", "array_throttle - - -"},
    {"ReqNodeNotAvail, Reserved for maintenance", "maintenance - - -"},
    {"ReqNodeNotAvail, UnavailableNodes:n[1-2]", "nodes_unavailable - - -"},
    {"Reservation", "reservation - - -"},
    {"PartitionDown", "partition_down - - -"},
    {"Licenses", "licenses - - -"},
    {"BadConstraints", "impossible - - - never"},
    {"QOSNotAllowed", "not_allowed - - - never"},
    {"PartitionTimeLimit", "limit_exceeded partition job time_s never"},
    {"QOSMaxGRESPerUser", "limit_in_use qos user gres/"},
    {"QOSMaxNodePerUserLimit", "limit_in_use qos user node"},
    {"QOSMaxMemoryPerNode", "limit_exceeded qos node mem never"},
    {"QOSMaxCpuPerNode", "limit_exceeded qos node cpu never"},
    {"QOSMaxNodePerJobLimit", "limit_exceeded qos job node never"},
    {"QOSMaxSubmitJobPerUserLimit", "limit_in_use qos user submitted_jobs"},
    {"QOSMinCpuNotSatisfied", "below_minimum qos job_minimum cpu never"},
    {"QOSGrpMemoryRunMinutes", "limit_in_use qos group_running_minutes mem"},
    {"QOSResourceLimit", "limit_in_use qos - -"},
    {"job requeued in special exit state", "held_by_user - - -"},
    {"uid_1000_not_in_group_permitted_to_use_this_partition_(p)._groups_allowed:_a",
     "not_allowed - - - never"},
    {"Reservation course is invalid", "impossible - - - never"},
    {"MaxCpuRunMinsPerUser", "limit_in_use qos - cpu"},
    {"MaxCpuRunMinsPerAccount", "limit_in_use qos - cpu"},
    {"MaxJobsPerAccount", "limit_in_use qos account jobs"},
    {"AssocMaxJobsLimit", "limit_in_use association user jobs"},
    {"AssocMaxCpuMinutesPerJobLimit", "limit_exceeded association job_minutes cpu never"},
    {"AssocGrpBillingMinutes", "budget association group_minutes billing"},
    {"AssocGrpWallLimit", "budget association group_minutes time_s"},
    {"BurstBufferStageIn", "other - - -"},
};

TEST(a_reason_names_its_cause_and_its_limit)
{
    EACH(item, REASONS) {
        Reason reason = reason_explain(item->reason);
        g_autofree char *meaning =
            g_strdup_printf("%s %s %s %s%s", reason.cause, or_dash(reason.owner), or_dash(reason.scope),
                            or_dash(reason.resource), reason.never_starts ? " never" : "");
        assert_string_equal(meaning, item->meaning);
    }
}

TEST(each_cause_has_words_and_advice_in_each_language)
{
    for (const char *const *language = LANGUAGES; *language; language++) {
        g_autoptr(Words) words = words_new(*language);
        EACH(item, REASONS) {
            g_autofree char *meaning = g_strconcat("cause.", reason_explain(item->reason).cause, NULL);
            g_autofree char *advice = g_strconcat(meaning, ".advice", NULL);
            assert_string_not_equal(words_get(words, meaning), meaning);
            assert_string_not_equal(words_get(words, advice), advice);
        }
    }
}

TEST(a_duration_is_exact_and_takes_the_languages_plural)
{
    static const struct {
        const char *language;
        gint64 seconds;
        const char *text;
    } cases[] = {
        {"en", 0, "0 s"},       {"en", 88201, "1 day 30 min 1 s"}, {"pt-BR", 1296000, "15 dias"},
        {"cs", 86400, "1 den"}, {"cs", 259200, "3 dny"},           {"cs", 432000, "5 dní"},
    };
    EACH(item, cases) {
        g_autoptr(Words) words = words_new(item->language);
        assert_string_equal(words_duration(words, item->seconds), item->text);
    }
}

TEST(a_name_written_into_markdown_reads_back_as_itself)
{
    g_autoptr(GString) table = g_string_new("|h|\n|-|\n|");
    markdown_append_text(table, "*a*|<b>&amp;[c](d)`e`\\\n");
    g_autofree char *html = markdown_to_html(g_string_append(table, "|\n")->str, 1);
    assert_non_null(strstr(html, "<td>*a*|&lt;b&gt;&amp;amp;[c](d)`e`\\\\x0a</td>"));
}

static void note_mention(void *found, const char *name, int line)
{
    g_string_append_printf(found, "%s:%d ", name, line);
}

TEST(prose_names_partitions_that_do_not_exist)
{
    static const struct {
        const char *text, *found;
    } cases[] = {
        {"Use the `bigmem` or `fat` partitions.", "fat:1 bigmem:1 "},
        {"The partitions `short-cpu`,\n`fat`, and `wide` differ.", "fat:2 wide:2 "},
        {"antes de usar as filas bigmen e highmem.", "bigmen:1 highmem:1 "},
        {"Ve frontě **`obri`** se čeká.", "obri:1 "},
        {"Try short-gpu first.", "short-gpu:1 "},
        {"```\n#SBATCH --partition=fat,short-cpu\nsrun -n1 -p wide x\n```", "fat:2 wide:3 "},
        {"See [it](#/queues/fat).", "fat:1 "},
        {"Once there was `legacy`.", "legacy:1 "},
        {"A legacy of long-running jobs fills the queue, and `squeue` shows it.", ""},
        {"Use `short-cpu` or other partitions; the queue `sinfo` lists is long-gpu-big.", ""},
        {"As filas de debug e as filas cpu, como `short-cpu`, e filas especiais e `short-cpu`.", ""},
        {"A multi-gpu partition needs `--mem`; write --partition=NAME, or run mkdir -p out.", ""},
        {"## Partitions\n\n`module` loads software.", ""},
    };
    g_autoptr(GHashTable) live = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) retired = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(live, "short-cpu");
    g_hash_table_add(live, "long-gpu-big");
    g_hash_table_add(retired, "legacy");
    EACH(item, cases) {
        g_autoptr(GString) found = g_string_new(NULL);
        mentions_find_unknown(item->text, live, retired, note_mention, found);
        assert_string_equal(found->str, item->found);
    }
}

RUN_TESTS(cmocka_unit_test(a_reason_names_its_cause_and_its_limit),
          cmocka_unit_test(each_cause_has_words_and_advice_in_each_language),
          cmocka_unit_test(a_duration_is_exact_and_takes_the_languages_plural),
          cmocka_unit_test(a_name_written_into_markdown_reads_back_as_itself),
          cmocka_unit_test(prose_names_partitions_that_do_not_exist))
