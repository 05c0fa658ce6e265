#include "io/exceptions.hpp"

extern "C" {
#include "io/string_builder.h"
#include "io/system.h"
}

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <random>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace fs = std::filesystem;

namespace {

// Removes the file at the end of its scope, unless it has been renamed by then.
struct TemporaryFile {
    fs::path path;

    explicit TemporaryFile(fs::path beside)
        : path(beside.replace_filename(".cumulus-" + std::to_string(std::random_device()()) +
                                       ".tmp")) {}
    ~TemporaryFile() {
        std::error_code ignored;
        fs::remove(path, ignored);
    }
};

#ifdef _WIN32

void check(bool has_worked) {
    if (!has_worked) {
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    }
}

FILE *open_to_read(const fs::path &path) {
    return _wfopen(path.c_str(), L"rb");
}

// Windows takes dots out of a path before it follows any link, so links may stay.
std::string resolve(const fs::path &path) {
    std::string text = fs::absolute(path).u8string();
    std::replace(text.begin(), text.end(), '\\', '/');
    return text;
}

void replace(fs::path target, const char *bytes, size_t size) {
    HANDLE old =
        CreateFileW(target.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, 0, nullptr);
    if (old != INVALID_HANDLE_VALUE) { // follow any link
        std::wstring followed(UNICODE_STRING_MAX_CHARS, L'\0');
        target = GetFinalPathNameByHandleW(old, followed.data(), UNICODE_STRING_MAX_CHARS, 0)
                     ? followed.c_str()
                     : target;
        CloseHandle(old);
    }
    const TemporaryFile temporary(target);
    HANDLE file =
        CreateFileW(temporary.path.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, 0, nullptr);
    check(file != INVALID_HANDLE_VALUE);
    std::unique_ptr<void, decltype(&CloseHandle)> closer(file, CloseHandle);
    DWORD written = 0;
    check(WriteFile(file, bytes, static_cast<DWORD>(size), &written, nullptr) &&
          FlushFileBuffers(file));
    closer.reset();
    check(old != INVALID_HANDLE_VALUE
              ? ReplaceFileW(target.c_str(), temporary.path.c_str(), nullptr, 0, nullptr, nullptr)
              : MoveFileExW(temporary.path.c_str(), target.c_str(), MOVEFILE_WRITE_THROUGH));
}

#else

void check(bool has_worked, int cause = 0) {
    if (!has_worked) {
        throw std::system_error(cause ? cause : errno, std::generic_category());
    }
}

FILE *open_stream(const fs::path &path, int flags, mode_t permissions, const char *mode) {
    const int file = open(path.c_str(), flags | O_NOCTTY | O_CLOEXEC, permissions);
    FILE *stream = file >= 0 ? fdopen(file, mode) : nullptr;
    if (file >= 0 && !stream) {
        close(file);
    }
    return stream;
}

// Without O_NONBLOCK, a pipe or a terminal would wait for ever to be opened or read.
FILE *open_to_read(const fs::path &path) {
    return open_stream(path, O_RDONLY | O_NONBLOCK, 0, "rb");
}

std::string resolve(const fs::path &path) {
    return fs::canonical(path).string();
}

void replace(fs::path target, const char *bytes, size_t size) {
    const bool exists = fs::exists(target); // it throws on a loop of links
    while (fs::is_symlink(target)) { // unlike canonical, also to a file that is not there yet
        target = target.parent_path() / fs::read_symlink(target);
    }
    struct stat old {};
    check(!exists || (stat(target.c_str(), &old) == 0 && access(target.c_str(), W_OK) == 0));
    check(!exists || S_ISREG(old.st_mode), S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP);
    const TemporaryFile temporary(target);
    std::unique_ptr<FILE, int (*)(FILE *)> stream(
        open_stream(temporary.path, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666, "wb"),
        std::fclose);
    check(stream != nullptr);
    const int file = fileno(stream.get());
    if (exists) { // only root can give a file away, and some file systems have no permissions
        const bool has_group =
            fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, -1, old.st_gid) == 0;
        fchmod(file, old.st_mode & (has_group ? 07777U : 0777U));
    }
    check(std::fwrite(bytes, 1, size, stream.get()) == size && std::fflush(stream.get()) == 0 &&
          fsync(file) == 0 && std::fclose(stream.release()) == 0);
    fs::rename(temporary.path, target);
}

#endif

} // namespace

FILE *cml_io_system_open(const char *path) {
    FILE *stream = nullptr;
    errno = EINVAL; // stays if the path is not UTF-8
    cml_io::guarded({}, "", [&] { stream = open_to_read(fs::u8path(path)); });
    return stream;
}

cumulus_result cml_io_folder_of(cml_io_location where, const char *path, char **folder) {
    return cml_io::guarded(where, "cannot find the folder", [&] {
        const std::string text = resolve(fs::u8path(path).replace_filename("."));
        *folder = cml_io_strdup((text.back() == '/' ? text : text + "/").c_str());
        cml_io::require(*folder ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where));
    });
}

cumulus_result cml_io_replace_file(cml_io_location where, const char *bytes, size_t size) {
    return cml_io::guarded(where, "cannot write the file",
                           [&] { replace(fs::u8path(where.path), bytes, size); });
}

bool cml_io_is_same_file(const char *path, const char *other) {
    bool is_same = false;
    cml_io::guarded({}, "", [&] { is_same = fs::equivalent(fs::u8path(path), fs::u8path(other)); });
    return is_same;
}
