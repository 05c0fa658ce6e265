#include "io/file.h"

#include "io/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define seek _fseeki64
#define tell _ftelli64
#else
#define seek fseek
#define tell ftell
#endif

static cumulus_result fail_to(const char *action, cml_io_location where) {
    return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "cannot %s the file: %s", action,
                       errno == ESPIPE ? "it is a pipe or a terminal" : strerror(errno));
}

static cumulus_result measure(cml_io_file *file) {
    static const char LFS_POINTER[] = "version https://git-lfs.";
    char start[sizeof LFS_POINTER] = "";
    /* A folder opens and seeks like a huge file; only a read tells them apart. */
    const bool is_readable =
        fread(start, 1, sizeof start - 1, file->stream) > 0 || !ferror(file->stream);
    const int64_t size =
        is_readable && seek(file->stream, 0, SEEK_END) == 0 ? tell(file->stream) : -1;
    if (size < 0) {
        return fail_to("read", file->where);
    }
    if (strcmp(start, LFS_POINTER) == 0) {
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE,
                           "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    file->size = (uint64_t)size;
    return CUMULUS_OK;
}

cumulus_result cml_io_file_open(cml_io_location where, cml_io_file *file) {
    *file = (cml_io_file){where, cml_io_system_open(where.path), 0};
    if (!file->stream) {
        return fail_to("open", where);
    }
    const cumulus_result result = measure(file);
    if (result != CUMULUS_OK) {
        cml_io_file_close(file);
    }
    return result;
}

void cml_io_file_close(cml_io_file *file) {
    fclose(file->stream);
    file->stream = NULL;
}

cumulus_result cml_io_file_try(cml_io_location where) {
    cml_io_file file;
    CML_IO_TRY(cml_io_file_open(where, &file));
    cml_io_file_close(&file);
    return CUMULUS_OK;
}

cumulus_result cml_io_file_require(const cml_io_file *file, uint64_t offset, uint64_t size) {
    if (offset > file->size || size > file->size - offset) {
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE,
                           "the file is truncated: it has %llu bytes, but should hold %llu from "
                           "byte %llu on",
                           (unsigned long long)file->size, (unsigned long long)size,
                           (unsigned long long)offset);
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_file_read(const cml_io_file *file, uint64_t offset, void *bytes,
                                size_t size) {
    CML_IO_TRY(cml_io_file_require(file, offset, size));
    if (seek(file->stream, (int64_t)offset, SEEK_SET) == 0 &&
        fread(bytes, 1, size, file->stream) == size) {
        return CUMULUS_OK;
    }
    return feof(file->stream)
               ? CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE, "the file shrank while it was read")
               : fail_to("read", file->where);
}

cumulus_result cml_io_file_read_text(const cml_io_file *file, const char *advice, char **text) {
    const size_t size = (size_t)file->size;
    *text = file->size < SIZE_MAX ? calloc(size + 1, 1) : NULL;
    if (!*text) {
        return CML_IO_FAIL_MEMORY(file->where);
    }
    CML_IO_TRY(cml_io_file_read(file, 0, *text, size));
    if (strlen(*text) != size) {
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE,
                           "the file holds a zero byte, so it is UTF-16 or not text at all; %s",
                           advice);
    }
    return CUMULUS_OK;
}
