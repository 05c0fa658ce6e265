#include "io/path.h"

#include "io/string_builder.h"

#include "io/text.h"

#ifdef _WIN32
#define SEPARATORS "/\\"
#else
#define SEPARATORS "/"
#endif

bool cml_io_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && cml_io_iequals(dot, extension);
}

/* Scenes move between platforms, so either slash counts on all of them. */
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

/* The length of the parent of the folder that is `folder`'s first `length` characters. */
static size_t parent_length(const char *folder, size_t length) {
    size_t parent = length - 1;
    while (parent > 0 && folder[parent - 1] != '/') {
        parent--;
    }
    return parent > 0 ? parent : length;
}

char *cml_io_path_in(const char *folder, const char *name) {
    size_t length = cml_io_is_absolute(name) ? 0 : strlen(folder);
    /* The folder has no links, so the dots that a name starts with can be resolved as text. */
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
    cml_io_string relative = {0};
    for (const char *at = folder + shared; shared > 0 && *at; at++) {
        cml_io_append(&relative, "%s", *at == '/' ? "../" : "");
    }
    const char *rest = shared > 0 ? path + shared + strspn(path + shared, "/") : path;
    const bool needs_dot = shared > 0 && relative.length == 0 &&
                           (cml_io_is_absolute(rest) || cml_io_count_blanks(rest) > 0);
    cml_io_append(&relative, "%s%s", needs_dot ? "./" : "", rest);
    return relative.text;
}
