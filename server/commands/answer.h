/* A reading command's one request of the API: in this process if it can open the database, else by the
 * socket. */
#pragma once

#include "server/command.h"

/* Asks the command's route with its options, and prints the reply. `id` and `body` may be NULL. */
Reply *answer_print(const Invocation *invocation, const char *id, const GString *body, GError **error);

/* For a command that makes its own target, and prints nothing of the reply. That may be a problem document.
 */
void answer_append_parameter(GString *target, const char *name, const char *value);
Reply *answer_ask(const Settings *settings, const char *target, const GString *body, GError **error);
