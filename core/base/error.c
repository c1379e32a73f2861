#include "core/base/error.h"

GQuark quipu_error_quark(void)
{
    return g_quark_from_static_string("quipu-error");
}

void error_set(GError **error, ErrorCode code, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(QUIPU_ERROR, (int)code, format, arguments));
    va_end(arguments);
}
