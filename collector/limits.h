/* The limits of a QOS or an association, by scope and resource. Each result is a new object. */
#pragma once

#include "collector/session.h"

json_t *limits_of_qos(const Session *session, const slurmdb_qos_rec_t *qos);
json_t *limits_of_association(const Session *session, const slurmdb_assoc_rec_t *association);
