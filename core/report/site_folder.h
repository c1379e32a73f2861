/* The folder report/ in [site] content, with the site's own words for its reports. docs/reference/report.md
 * describes it. */
#pragma once

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/settings.h"

#define REPORT_FOLDER "report"

/* Within it, for the reports on a group, an account or some users. */
#define GROUP_FOLDER "group"

typedef struct {
    const Settings *settings;
    bool is_of_site;
    const char *period; /* as timeframe_name() spells it. Its folder goes before the common one */
    const char *language;
} SiteFolder;

/*
 * A new object of paths within [site] content: under "storage", "storage.before" or "storage.after", the file
 * that suits best. It fails on a Markdown file that is named after no section.
 */
json_t *site_folder_prose(const SiteFolder *folder, GError **error);

/* The path of another file, within [site] content; it need not exist. The caller frees it. */
char *site_folder_file(const SiteFolder *folder, const char *name);
