/* Finds out from a file's content what it is, and has it read. */
#pragma once

#include "core/import/cluster/saved_file.h"

/*
 * Sets the file's format and reads its records. A file is of one kind throughout, so that text which a
 * user controls, such as a job's name, can never pass for another command's output.
 */
bool recognise_and_read(SavedFile *file, GError **error);
