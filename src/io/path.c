#include "io/path.h"

#include "io/string_builder.h"
#include "io/system.h"
#include "io/text.h"

#include <errno.h>
#include <stdlib.h>

#ifdef _WIN32
#define SEPARATORS "/\\"
#else
#define SEPARATORS "/"
#endif

bool cml_io_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && cml_io_iequals(dot, extension);
}

/* Scenes travel, so either platform's spelling counts. */
static bool is_slash(char letter) {
    return letter == '/' || letter == '\\';
}

bool cml_io_is_absolute(const char *path) {
    const int drive = cml_io_lower(path[0]);
    return is_slash(path[0]) || (drive >= 'a' && drive <= 'z' && path[1] == ':');
}

const char *cml_io_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(SEPARATORS, name[-1])) {
        name--;
    }
    return name;
}

cumulus_result cml_io_folder_of(cml_io_location where, const char *path, char **folder) {
    cml_io_string given = {0};
    cml_io_append(&given, "%.*s.", (int)(cml_io_file_name(path) - path), path);
    if (!given.text) {
        return CML_IO_FAIL_MEMORY(where);
    }
    char *resolved = cml_io_system_resolve(given.text);
    const int cause = errno;
    free(given.text);
    if (!resolved) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "cannot find the folder: %s",
                           strerror(cause));
    }
    cml_io_string closed = {0};
    cml_io_append(&closed, "%s%s", resolved, *cml_io_file_name(resolved) ? "/" : "");
    free(resolved);
    *folder = closed.text;
    return *folder ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where);
}

/* The length of the folder above the one that `length` characters spell. */
static size_t parent_length(const char *folder, size_t length) {
    size_t parent = length - 1;
    while (parent > 0 && folder[parent - 1] != '/') {
        parent--;
    }
    return parent > 0 ? parent : length;
}

char *cml_io_path_in(const char *folder, const char *name) {
    size_t length = cml_io_is_absolute(name) ? 0 : strlen(folder);
    /* The folder has no links, so the dots that a name starts with can be taken at their word. */
    for (size_t dots = strspn(name, "."); dots >= 1 && dots <= 2 && is_slash(name[dots]);
         dots = strspn(name, ".")) {
        length = dots == 2 ? parent_length(folder, length) : length;
        name += dots + strspn(name + dots, "/\\");
    }
    cml_io_string path = {0};
    cml_io_append(&path, "%.*s%s", (int)length, folder, name);
    for (size_t i = length; i < path.length; i++) {
        if (is_slash(path.text[i])) {
            path.text[i] = '/';
        }
    }
    return path.text;
}

char *cml_io_path_relative(const char *folder, const char *path) {
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == path[i]; i++) {
        shared = folder[i] == '/' ? i + 1 : shared;
    }
    cml_io_string way = {0};
    for (const char *at = folder + shared; shared > 0 && *at; at++) {
        cml_io_append(&way, "%s", *at == '/' ? "../" : "");
    }
    const char *rest = shared > 0 ? path + shared + strspn(path + shared, "/") : path;
    const bool is_misleading = shared > 0 && way.length == 0 &&
                               (cml_io_is_absolute(rest) || cml_io_count_blanks(rest) > 0);
    cml_io_append(&way, "%s%s", is_misleading ? "./" : "", rest);
    return way.text;
}
