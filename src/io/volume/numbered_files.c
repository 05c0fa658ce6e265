#include "io/volume/numbered_files.h"

#include "io/path.h"
#include "io/string_builder.h"
#include "io/system.h"
#include "io/text.h"

#include <errno.h>
#include <stdlib.h>

#define DIGITS "0123456789"

/* The pattern is a path with a run of digits in its name. */
typedef struct search {
    const char *path;
    const char *name;
    size_t prefix_length; /* of the name, up to its number */
    const char *suffix;
    cml_io_numbered_files *found;
    bool has_failed;
} search;

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool starts_alike(const char *left, const char *right, size_t length) {
    size_t same = 0;
    while (same < length && cml_io_lower(left[same]) == cml_io_lower(right[same])) {
        same++;
    }
    return same == length;
}

/* False if the name has no number. */
static bool start_search(const char *path, search *state) {
    *state = (search){.path = path, .name = cml_io_file_name(path)};
    state->suffix = state->name + strlen(state->name);
    while (state->suffix > state->name && !is_digit(state->suffix[-1])) {
        state->suffix--;
    }
    state->prefix_length = (size_t)(state->suffix - state->name);
    while (state->prefix_length > 0 && is_digit(state->name[state->prefix_length - 1])) {
        state->prefix_length--;
    }
    return state->suffix > state->name;
}

static bool matches(const search *state, const char *name) {
    if (!starts_alike(name, state->name, state->prefix_length)) {
        return false;
    }
    const char *digits = name + state->prefix_length;
    return is_digit(*digits) && cml_io_iequals(digits + strspn(digits, DIGITS), state->suffix);
}

bool cml_io_is_numbered_like(const char *path, const char *pattern) {
    search state;
    const char *name = cml_io_file_name(path);
    return start_search(pattern, &state) && name - path == state.name - pattern &&
           strncmp(path, pattern, (size_t)(name - path)) == 0 && matches(&state, name);
}

static void consider(void *user, const char *name) {
    search *state = user;
    if (state->has_failed || !matches(state, name)) {
        return;
    }
    const char *digits = name + state->prefix_length;
    cml_io_numbered_files *found = state->found;
    cml_io_numbered_file *files = realloc(found->files, (found->count + 1) * sizeof *files);
    if (!files) {
        state->has_failed = true;
        return;
    }
    cml_io_string path = {0};
    cml_io_append(&path, "%.*s%s", (int)(state->name - state->path), state->path, name);
    found->files = files;
    files[found->count++] = (cml_io_numbered_file){strtoull(digits, NULL, 10), path.text};
    state->has_failed = !path.text;
}

static int by_number(const void *left, const void *right) {
    const cml_io_numbered_file *first = left;
    const cml_io_numbered_file *second = right;
    if (first->number == second->number) {
        return strcmp(first->path, second->path);
    }
    return first->number < second->number ? -1 : 1;
}

static cumulus_result check_consecutive(cml_io_location where, const cml_io_numbered_files *found) {
    for (size_t i = 1; i < found->count; i++) {
        const cml_io_numbered_file *before = &found->files[i - 1];
        const cml_io_numbered_file *file = &found->files[i];
        if (file->number != before->number + 1) {
            const bool is_repeated = file->number == before->number;
            return CML_IO_FAIL(
                where, CUMULUS_ERROR_FILE, "slice %llu is %s: %.200s is followed by %.200s",
                before->number + !is_repeated, is_repeated ? "there twice" : "missing",
                cml_io_file_name(before->path), cml_io_file_name(file->path));
        }
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_find_numbered_files(cml_io_location where, cml_io_numbered_files *found) {
    search state;
    if (!start_search(where.path, &state)) {
        return CUMULUS_OK;
    }
    state.found = found;
    char *folder = NULL;
    CML_IO_TRY(cml_io_folder_of(where, where.path, &folder));
    const int cause = cml_io_system_list(folder, consider, &state) ? 0 : errno;
    free(folder);
    if (cause) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "cannot list the folder: %s",
                           strerror(cause));
    }
    if (state.has_failed) {
        return CML_IO_FAIL_MEMORY(where);
    }
    if (found->count > 1) {
        qsort(found->files, found->count, sizeof *found->files, by_number);
    }
    return check_consecutive(where, found);
}

void cml_io_numbered_files_release(cml_io_numbered_files *found) {
    for (size_t i = 0; i < found->count; i++) {
        free(found->files[i].path);
    }
    free(found->files);
}
