/* The two commands of Slurm's multifactor priority: sshare and sprio. */
#include <math.h>
#include <string.h>

#include "core/import/cluster/readers.h"
#include "core/import/cluster/resources.h"

/* `sprio -l` cuts a partition's name to this, with no mark. */
enum { PARTITION_WIDTH = 9 };

static const struct {
    const char *heading, *factor;
} FACTORS[] = {
    {"AGE", "age"},          {"ASSOC", "association"},   {"FAIRSHARE", "fair_share"},
    {"JOBSIZE", "job_size"}, {"PARTITION", "partition"}, {"QOS", "qos"},
    {"SITE", "site"},        {"NICE", "nice"},
};

void sshare_read_share(Record *record)
{
    json_t *row = json_object();
    json_object_set_new(row, "account", record_name(record, "Account", true));
    json_object_set_new(row, "login", record_name(record, "User", false));
    json_object_set_new(row, "partition", record_name(record, "Partition", false));
    if (record_text(record, "User"))
        json_object_set_new(row, "factor", record_fraction(record, "FairShare"));
    json_object_set_new(row, "share", record_fraction(record, "NormShares"));
    if (json_real_value(json_object_get(row, "share")) > 1)
        record_misfit(record, "NormShares", "a fraction");
    json_object_set_new(row, "usage", record_fraction(record, "EffectvUsage"));
    if (record_text(record, "GrpTRESRaw"))
        json_object_set_new(row, "used_minutes", resources_read(record, "GrpTRESRaw"));
    record_emit(record, PART_FAIR_SHARES, row)->depth = record_field(record, "Account", 0)->indent;
}

static bool read_points(const char *text, gint64 *points)
{
    char *end;
    double value = g_ascii_strtod(text, &end);
    if (end == text || *end || value != floor(value) || fabs(value) > G_MAXUINT32)
        return false;
    *points = (gint64)value;
    return true;
}

/* A partition's name and its points have one heading. The name comes first, and is rarely a number. */
static const Field *partition_name(Record *record)
{
    const Field *first = record_field(record, "PARTITION", 0), *second = record_field(record, "PARTITION", 1);
    gint64 points;
    if (first && !read_points(first->value, &points))
        return first;
    return second && read_points(second->value, &points) ? first : second;
}

static json_t *read_factors(Record *record, const Field *partition)
{
    json_t *factors = json_object(), *value;
    for (size_t i = 0; i < G_N_ELEMENTS(FACTORS); i++) {
        const Field *field = record_field(record, FACTORS[i].heading, 0);
        gint64 points;
        if (field == partition)
            field = record_field(record, FACTORS[i].heading, 1);
        if (field && read_points(field->value, &points))
            json_object_set_new(factors, FACTORS[i].factor, json_integer(points));
        else if (field)
            record_fault(record, "%s is \"%.80s\", which is not a whole number of points", field->name,
                         field->value);
    }
    g_autoptr(json_t) resources = resources_read(record, "TRES");
    const char *resource;
    gint64 sum = 0;
    json_object_foreach(resources, resource, value)
        sum += MIN(json_integer_value(value), G_MAXUINT32);
    if (record_field(record, "TRES", 0))
        json_object_set_new(factors, "tres", json_integer(sum));
    return factors;
}

void sprio_read_job(Record *record)
{
    const Field *partition = partition_name(record);
    json_t *row = json_object(), *number = record_count(record, "JOBID");
    if (json_is_null(number))
        record_misfit(record, "JOBID", "a job's id");
    json_object_set_new(row, "raw_number", number);
    json_object_set_new(row, "factors", read_factors(record, partition));
    if (partition)
        json_object_set_new(row, "partition", json_text(partition->value));
    if (partition && record->is_padded && strlen(partition->value) == PARTITION_WIDTH)
        json_object_set_new(row, KEY_PARTITION_IS_CUT, json_true());
    record_emit(record, PART_PRIORITIES, row);
}
