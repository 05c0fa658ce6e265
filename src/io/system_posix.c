#define _XOPEN_SOURCE 700

#include "io/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_SIZE = 4096, MAX_LINKS = 40, MAX_ATTEMPTS = 1000 };

/* Without O_NONBLOCK, a pipe or a terminal would wait for ever to be opened or read. */
FILE *cml_io_system_open(const char *path) {
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    FILE *stream = file >= 0 ? fdopen(file, "rb") : NULL;
    if (file >= 0 && !stream) {
        const int cause = errno;
        close(file);
        errno = cause;
    }
    return stream;
}

char *cml_io_system_resolve(const char *path) {
    return realpath(path, NULL);
}

static bool fail_with(int cause) {
    errno = cause;
    return false;
}

/* Puts `name` in place of the last part of `path`, or of all of it if `name` is absolute. */
static bool step_to(char path[PATH_SIZE], const char *name) {
    const char *slash = strrchr(path, '/');
    const size_t kept = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    if (kept + strlen(name) >= PATH_SIZE) {
        return fail_with(ENAMETOOLONG);
    }
    memcpy(path + kept, name, strlen(name) + 1);
    return true;
}

/* Unlike realpath, this follows a link to a file that is not there yet. */
static bool follow_links(char path[PATH_SIZE]) {
    for (int i = 0; i < MAX_LINKS; i++) {
        char next[PATH_SIZE] = "";
        if (readlink(path, next, sizeof next - 1) < 0) {
            return true;
        }
        if (!step_to(path, next)) {
            return false;
        }
    }
    return fail_with(ELOOP);
}

/* Makes a new file beside `path`, and turns `path` into its name. mkstemp would ignore the umask.
 */
static int create_beside(char path[PATH_SIZE], mode_t mode) {
    int file = -1;
    errno = EEXIST;
    for (int i = 0; i < MAX_ATTEMPTS && file < 0 && errno == EEXIST; i++) {
        char name[64];
        snprintf(name, sizeof name, ".cumulus-%ld-%d.tmp", (long)getpid(), i);
        file = step_to(path, name) ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode) : -1;
    }
    return file;
}

/* Only a privileged user can give a file away, and some file systems have no permissions. */
static void inherit(int file, const struct stat *old) {
    const bool is_owned_alike =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    fchmod(file, old->st_mode & (is_owned_alike ? 07777U : 0777U));
}

static bool write_and_close(int file, const char *bytes, size_t size) {
    while (size > 0) {
        const ssize_t count = write(file, bytes, size);
        if (count < 0 && errno != EINTR) {
            break;
        }
        bytes += count > 0 ? count : 0;
        size -= count > 0 ? (size_t)count : 0;
    }
    const int cause = size == 0 && fsync(file) == 0 ? 0 : errno;
    const bool is_closed = close(file) == 0;
    return cause ? fail_with(cause) : is_closed;
}

bool cml_io_system_replace(const char *path, const void *bytes, size_t size) {
    char target[PATH_SIZE] = "";
    if (!step_to(target, path) || !follow_links(target)) {
        return false;
    }
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return fail_with(S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP);
    }
    if (exists && access(target, W_OK) != 0) {
        return false;
    }
    char temporary[PATH_SIZE];
    memcpy(temporary, target, sizeof temporary);
    const int file = create_beside(temporary, exists ? 0600 : 0666);
    if (file < 0) {
        return false;
    }
    if (exists) {
        inherit(file, &old);
    }
    if (write_and_close(file, bytes, size) && rename(temporary, target) == 0) {
        return true;
    }
    const int cause = errno;
    unlink(temporary);
    return fail_with(cause);
}

bool cml_io_system_list(const char *folder, void (*visit)(void *user, const char *name),
                        void *user) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        visit(user, entry->d_name);
    }
    closedir(listing);
    return true;
}
