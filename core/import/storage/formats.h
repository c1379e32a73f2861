/* The formats of storage reports. A new one is a file in this folder and a row in formats.c. */
#pragma once

#include "core/import/storage/report.h"

typedef struct {
    const char
        *signature; /* a regular expression that the start of such a file matches, in any letter case */
    bool (*read)(Report *report, GError **error);
    bool keeps_names; /* its file systems have the names that the site chose, not a tool's */
} StorageFormat;

extern const StorageFormat CSV_FORMAT, XDMOD_FORMAT, ONDEMAND_FORMAT, LFS_QUOTA_FORMAT, LFS_DF_FORMAT,
    GPFS_FIELDS_FORMAT, GPFS_TEXT_FORMAT, BEEGFS_7_FORMAT, BEEGFS_8_FORMAT, REPQUOTA_FORMAT,
    REPQUOTA_CSV_FORMAT, REPQUOTA_XML_FORMAT, DF_FORMAT, DU_FORMAT;

/* Takes no line from the report. It fails if there is no such format. */
const StorageFormat *storage_format_of(const Report *report, GError **error);
