/* Under PrivateData, Slurm answers with short lists and no error. So what it hides is found out first. */
#pragma once

#include "collector/session.h"

/* Fails if Slurm hides anything from this account. `users` are slurmdbd's, which always show the caller. */
bool access_check(Session *session, list_t *users, GError **error);
