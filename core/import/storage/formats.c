#include "core/import/storage/formats.h"

/* Room for a prompt, a message of the day or a tool's warnings above the header. */
enum { GLANCE_SIZE = 8192 };

/* The first that matches reads the file. BeeGFS's CSV has a column "files", and du has no header at all. */
static const StorageFormat *const FORMATS[] = {
    &XDMOD_FORMAT,        &ONDEMAND_FORMAT,    &BEEGFS_7_FORMAT,  &BEEGFS_8_FORMAT, &LFS_QUOTA_FORMAT,
    &LFS_DF_FORMAT,       &GPFS_FIELDS_FORMAT, &GPFS_TEXT_FORMAT, &REPQUOTA_FORMAT, &REPQUOTA_CSV_FORMAT,
    &REPQUOTA_XML_FORMAT, &CSV_FORMAT,         &DF_FORMAT,        &DU_FORMAT,
};

const StorageFormat *storage_format_of(const Report *report, GError **error)
{
    if (report->hints->columns)
        return &CSV_FORMAT;
    Slice start = source_peek(report->source);
    g_autofree char *text = g_strndup(start.text, MIN(start.length, GLANCE_SIZE));
    GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS;
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (g_regex_match_simple(FORMATS[i]->signature, text, flags, 0))
            return FORMATS[i];
    if (!*g_strstrip(text))
        report_fail(report, error, "it is empty; see whether the command that wrote it failed");
    else
        report_fail(report, error,
                    "it is no report that Quipu knows; quipu import storage --help lists them. A tool's "
                    "report needs its header, in English (LC_ALL=C). CSV needs a column bytes or files, or "
                    "--columns to name yours");
    return NULL;
}
