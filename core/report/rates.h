/* The site's prices, from rates.csv. docs/reference/report.md describes it. */
#pragma once

#include "core/base/json.h"
#include "core/base/settings.h"

/*
 * A new list of objects: resource (cpu, gpu, node, billing or storage), price, currency, type and cluster
 * (null for any), and the Days first and last. Faults of the file are appended to the list `problems`.
 */
json_t *rates_read(const Settings *settings, json_t *problems);

/* The rate that holds: one that names the type before one that names the cluster, and else the last. May be
 * NULL. */
json_t *rates_find(const json_t *rates, const char *resource, const char *type, const char *cluster,
                   gint64 day);
