#include "handlers/resources.h"

Reply *get_health(Call *call, GError **error)
{
    call->db = pool_take(call->api->pool, error);
    g_autoptr(json_t) health = json_pack("{s:s, s:s}", "status", "ok", "version", QUIPU_VERSION);
    return call->db ? reply_json(health) : NULL;
}
