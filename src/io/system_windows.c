#include "io/system.h"

#ifdef _WIN32
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum { PATH_SIZE = 4096, SUFFIX_SIZE = 32 };

static bool fail(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_INSUFFICIENT_BUFFER:
        errno = ENAMETOOLONG;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static bool widen(const char *path, wchar_t wide[PATH_SIZE]) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_SIZE) > 0 || fail();
}

static char *narrow(const wchar_t *wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = calloc((size_t)size + 1, 1);
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    }
    return text;
}

FILE *cml_io_system_open(const char *path) {
    wchar_t wide[PATH_SIZE];
    return widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

/* Windows takes dots out of a path before it follows any link, so links may stay. */
char *cml_io_system_resolve(const char *path) {
    wchar_t wide[PATH_SIZE];
    wchar_t full[PATH_SIZE];
    char *found = widen(path, wide) && _wfullpath(full, wide, PATH_SIZE) ? narrow(full) : NULL;
    for (char *at = found; at && *at; at++) {
        *at = *at == '\\' ? '/' : *at;
    }
    return found;
}

/* False if there is no such file. */
static bool follow_links(wchar_t path[PATH_SIZE]) {
    HANDLE file = CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    GetFinalPathNameByHandleW(file, path, PATH_SIZE, 0);
    CloseHandle(file);
    return true;
}

bool cml_io_system_replace(const char *path, const void *bytes, size_t size) {
    wchar_t target[PATH_SIZE];
    wchar_t temporary[PATH_SIZE + SUFFIX_SIZE];
    if (!widen(path, target)) {
        return false;
    }
    const bool exists = follow_links(target);
    swprintf(temporary, PATH_SIZE + SUFFIX_SIZE, L"%ls.%lu.tmp", target, GetCurrentThreadId());
    HANDLE file = CreateFileW(temporary, GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return fail();
    }
    DWORD written = 0;
    bool is_done =
        (WriteFile(file, bytes, (DWORD)size, &written, NULL) && FlushFileBuffers(file)) || fail();
    CloseHandle(file);
    if (is_done) {
        is_done = (exists ? ReplaceFileW(target, temporary, NULL, 0, NULL, NULL)
                          : MoveFileExW(temporary, target, MOVEFILE_WRITE_THROUGH)) ||
                  fail();
    }
    if (!is_done) {
        DeleteFileW(temporary);
    }
    return is_done;
}

bool cml_io_system_list(const char *folder, void (*visit)(void *user, const char *name),
                        void *user) {
    wchar_t pattern[PATH_SIZE + SUFFIX_SIZE];
    if (!widen(folder, pattern)) {
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wcscat(pattern, L"\\*"), &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return fail();
    }
    char *name = NULL;
    do {
        free(name);
        name = narrow(entry.cFileName);
        if (name) {
            visit(user, name);
        }
    } while (name && FindNextFileW(listing, &entry));
    const bool is_whole = name != NULL;
    free(name);
    FindClose(listing);
    return is_whole;
}
#endif
