#include "server/collector_path.h"

char *collector_path(GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    g_autofree char *folder = self ? g_path_get_dirname(self) : NULL;
    return folder ? g_build_filename(folder, COLLECTOR_NAME, NULL) : NULL;
}
