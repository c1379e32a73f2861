/* jansson, with automatic cleanup and Quipu's way of writing it. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Appends compact JSON. It is ASCII, so that no control character reaches a terminal. */
void json_append(GString *out, const json_t *value);

/* A string with invalid UTF-8 replaced, or null for NULL. */
json_t *json_text(const char *text);
