#include "file.h"

#include "text.h"

#include <errno.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

#define SEPARATORS "/\\"
#define seek _fseeki64
#define tell _ftelli64

static FILE *open_stream(const char *path) {
    int length = MultiByteToWideChar(CP_UTF8, 0, path, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)length + 1, sizeof *wide);
    if (!wide) {
        return NULL;
    }
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    FILE *stream = _wfopen(wide, L"rb");
    free(wide);
    return stream;
}
#else
#define SEPARATORS "/"
#define seek fseek
#define tell ftell

static FILE *open_stream(const char *path) {
    return fopen(path, "rb");
}
#endif

static cumulus_result fail_to(const char *action, cml_io_place place) {
    return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "cannot %s the file: %s", action,
                       strerror(errno));
}

/* Negative on failure. A folder opens and seeks like a huge file; only a read tells them apart. */
static int64_t measure(FILE *stream) {
    if ((fgetc(stream) == EOF && ferror(stream)) || seek(stream, 0, SEEK_END) != 0) {
        return -1;
    }
    return tell(stream);
}

cumulus_result cml_io_file_open(cml_io_place place, cml_io_file *file) {
    FILE *stream = open_stream(place.path);
    if (!stream) {
        return fail_to("open", place);
    }
    int64_t size = measure(stream);
    if (size < 0) {
        cumulus_result result = fail_to("read", place);
        fclose(stream);
        return result;
    }
    *file = (cml_io_file){place, stream, (uint64_t)size};
    return CUMULUS_OK;
}

void cml_io_file_close(cml_io_file *file) {
    fclose(file->stream);
    file->stream = NULL;
}

cumulus_result cml_io_file_require(const cml_io_file *file, uint64_t offset, uint64_t size) {
    if (offset > file->size || size > file->size - offset) {
        return CML_IO_FAIL(file->place, CUMULUS_ERROR_FILE,
                           "the file is truncated: it has %llu bytes, but should hold %llu from "
                           "byte %llu on",
                           (unsigned long long)file->size, (unsigned long long)size,
                           (unsigned long long)offset);
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_file_read(const cml_io_file *file, uint64_t offset, void *bytes,
                                size_t size) {
    cumulus_result result = cml_io_file_require(file, offset, size);
    if (result != CUMULUS_OK) {
        return result;
    }
    if (seek(file->stream, (int64_t)offset, SEEK_SET) == 0 &&
        fread(bytes, 1, size, file->stream) == size) {
        return CUMULUS_OK;
    }
    return feof(file->stream)
               ? CML_IO_FAIL(file->place, CUMULUS_ERROR_FILE, "the file shrank while it was read")
               : fail_to("read", file->place);
}

bool cml_io_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && cml_io_same_word(dot, extension);
}

static bool is_absolute(const char *path) {
    int drive = cml_io_lower(path[0]);
    return path[0] == '/' || path[0] == '\\' || (drive >= 'a' && drive <= 'z' && path[1] == ':');
}

char *cml_io_path_from(const char *origin, const char *name) {
    size_t folder_length = is_absolute(name) ? 0 : strlen(origin);
    while (folder_length > 0 && !strchr(SEPARATORS, origin[folder_length - 1])) {
        folder_length--;
    }
    size_t size = folder_length + strlen(name) + 1;
    char *path = malloc(size);
    if (!path) {
        return NULL;
    }
    snprintf(path, size, "%.*s%s", (int)folder_length, origin, name);
    for (char *at = strchr(path + folder_length, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    return path;
}
