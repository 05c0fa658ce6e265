/* Files that last until the test ends, in the build folder, and what loading them should say. */
#ifndef TESTS_IO_FILES_H
#define TESTS_IO_FILES_H

#include <cumulus/io.h>

#include <check.h>
#include <stdbool.h>
#include <string.h>

#define assert_mentions(text, part) \
    ck_assert_msg(strstr(text, part) != NULL, "\"%s\" is not in: %s", part, text)

typedef struct bytes {
    unsigned char *data;
    size_t size;
} bytes;

/* Each program has its own folder, so that they can run side by side. */
void files_use_folder(const char *name);

const char *files_join(const char *folder, const char *name);

/* These return the path. */
const char *files_write(const char *name, const void *data, size_t size);
const char *files_write_text(const char *name, const char *text);
const char *files_make_folder(const char *name);

/* For a file that something else will write. */
const char *files_reserve(const char *name);

const char *files_read_text(const char *path);

/* Both, one after the other. */
bytes files_concatenate(bytes first, bytes second);

/* Where the text first stands in the bytes, which it must. */
unsigned char *files_find(bytes file, const char *text);

/* The grid in a volume file, which must read. */
cumulus_grid files_read_grid(const char *path, const cumulus_grid_file_desc *desc);
/* The file must be refused with `result`, in a message that has its path and `cause`. */
void files_assert_grid_refused(const char *path, const cumulus_grid_file_desc *desc,
                               cumulus_result result, const char *cause);
/* The same for the file cut short, at many lengths. */
void files_assert_truncations_refused(const char *name, bytes whole);
/* With one byte changed, the file must read or be refused in a message that names it. */
bool files_is_damage_refused(const char *name, bytes file, size_t offset);

/* What a clone holds in place of a large file, until Git LFS fetches it. */
#define LFS_POINTER \
    "version https://git-lfs.github.com/spec/v1\noid sha256:0123456789abcdef\nsize 12345\n"

/* The defaults, but for the grid's name. */
cumulus_grid_file_desc *files_choose(const char *grid);

#endif
