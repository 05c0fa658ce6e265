#define _POSIX_C_SOURCE 200809L

#include "files.h"

#include "support/cleanup.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static char own_folder[4096];

void files_use_folder(const char *name) {
    snprintf(own_folder, sizeof own_folder, "%s/%s.files", BUILD_FOLDER, name);
    mkdir(own_folder, 0777);
}

const char *files_join(const char *folder, const char *name) {
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = scratch(size, 1);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

static void remove_file(void *path) {
    remove(path);
}

const char *files_reserve(const char *name) {
    char *path = (char *)files_join(own_folder, name);
    cleanup_add(remove_file, path);
    return path;
}

const char *files_write(const char *name, const void *data, size_t size) {
    const char *path = files_reserve(name);
    FILE *stream = fopen(path, "wb");
    ck_assert_msg(stream != NULL, "cannot write %s", path);
    const size_t written = fwrite(data, 1, size, stream);
    ck_assert_int_eq(fclose(stream), 0);
    ck_assert_uint_eq(written, size);
    return path;
}

const char *files_write_text(const char *name, const char *text) {
    return files_write(name, text, strlen(text));
}

const char *files_make_folder(const char *name) {
    const char *path = files_reserve(name);
    ck_assert(mkdir(path, 0777) == 0 || errno == EEXIST);
    return path;
}

const char *files_read_text(const char *path) {
    enum { SIZE = 1 << 16 };
    char *text = scratch(SIZE, 1);
    FILE *stream = fopen(path, "rb");
    ck_assert_msg(stream != NULL, "cannot read %s", path);
    const size_t size = fread(text, 1, SIZE, stream);
    fclose(stream);
    ck_assert_uint_lt(size, SIZE);
    return text;
}

bytes files_concatenate(bytes first, bytes second) {
    const bytes both = {scratch(first.size + second.size, 1), first.size + second.size};
    memcpy(both.data, first.data, first.size);
    memcpy(both.data + first.size, second.data, second.size);
    return both;
}

unsigned char *files_find(bytes file, const char *text) {
    const size_t length = strlen(text);
    size_t offset = 0;
    while (offset + length <= file.size && memcmp(file.data + offset, text, length) != 0) {
        offset++;
    }
    ck_assert_uint_le(offset + length, file.size);
    return file.data + offset;
}

static void destroy_grid_file(void *file) {
    cumulus_grid_file_destroy(file);
}

cumulus_grid files_read_grid(const char *path, const cumulus_grid_file_desc *desc) {
    cumulus_io_error error = {""};
    cumulus_grid_file *file = NULL;
    const cumulus_result result = cumulus_grid_file_read(path, desc, &file, &error);
    ck_assert_msg(result == CUMULUS_OK, "%s", error.message);
    cleanup_add(destroy_grid_file, file);
    cumulus_grid grid;
    cumulus_grid_init(&grid, sizeof grid);
    ck_assert_int_eq(cumulus_grid_file_get(file, &grid, NULL), CUMULUS_OK);
    return grid;
}

void files_assert_grid_refused(const char *path, const cumulus_grid_file_desc *desc,
                               cumulus_result result, const char *cause) {
    cumulus_io_error error = {""};
    cumulus_grid_file *file = NULL;
    const cumulus_result got = cumulus_grid_file_read(path, desc, &file, &error);
    ck_assert_msg(got == result, "result %d, not %d: %s", got, result, error.message);
    ck_assert_ptr_null(file);
    assert_mentions(error.message, path);
    assert_mentions(error.message, cause);
    ck_assert_int_eq(cumulus_grid_file_read(path, desc, &file, NULL), result);
}

void files_assert_truncations_refused(const char *name, bytes whole) {
    for (size_t size = 0; size < whole.size; size += 1 + size / 3) {
        files_assert_grid_refused(files_write(name, whole.data, size), NULL, CUMULUS_ERROR_FILE,
                                  "truncated");
    }
    files_assert_grid_refused(files_write(name, whole.data, whole.size - 1), NULL,
                              CUMULUS_ERROR_FILE, "truncated");
}

bool files_is_damage_refused(const char *name, bytes file, size_t offset) {
    file.data[offset] ^= 0xE1U;
    const char *path = files_write(name, file.data, file.size);
    file.data[offset] ^= 0xE1U;
    cumulus_io_error error = {""};
    cumulus_grid_file *read = NULL;
    const bool is_refused = cumulus_grid_file_read(path, NULL, &read, &error) != CUMULUS_OK;
    cumulus_grid_file_destroy(read);
    assert_mentions(is_refused ? error.message : path, path);
    return is_refused;
}

cumulus_grid_file_desc *files_choose(const char *grid) {
    cumulus_grid_file_desc *desc = scratch(1, sizeof *desc);
    cumulus_grid_file_desc_init(desc, sizeof *desc);
    desc->grid = grid;
    return desc;
}
