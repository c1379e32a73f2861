/* The handlers that the route table names. On a failure they return NULL. */
#pragma once

#include "handlers/call.h"

Reply *get_health(Call *call, GError **error);
Reply *get_me(Call *call, GError **error);
Reply *get_usage(Call *call, GError **error);
Reply *get_summary(Call *call, GError **error);
Reply *get_jobs(Call *call, GError **error);
Reply *get_job(Call *call, GError **error);
Reply *get_openapi(Call *call, GError **error);
