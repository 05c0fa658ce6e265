/* All that C leaves to the operating system. Paths are UTF-8, and failures set errno. */
#ifndef CML_IO_SYSTEM_H
#define CML_IO_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* For reading bytes. */
FILE *cml_io_system_open(const char *path);

/* The absolute path of a file or a folder, with slashes and with no links or dots. The caller frees
 * it. */
char *cml_io_system_resolve(const char *path);

/* Gives the file that `path` leads to this content, or else leaves it and its folder as they were.
 * It keeps its permissions. */
bool cml_io_system_replace(const char *path, const void *bytes, size_t size);

/* Calls `visit` with each name in a folder. */
bool cml_io_system_list(const char *folder, void (*visit)(void *user, const char *name),
                        void *user);

#endif
