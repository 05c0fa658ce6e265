#include "io/exceptions.hpp"

#include <cstring>
#include <filesystem>
#include <set>

extern "C" {
#include "io/path.h"
#include "io/text.h"
#include "io/volume/numbered_files.h"
}

namespace fs = std::filesystem;

namespace {

// A file's name, split around the last run of digits before its extension.
struct NumberedName {
    std::string prefix, digits, suffix;

    explicit NumberedName(const std::string &name) {
        const size_t end = name.find_last_of(CML_IO_DIGITS, name.rfind('.')) + 1; // npos + 1 is 0
        const size_t start = name.substr(0, end).find_last_not_of(CML_IO_DIGITS) + 1;
        prefix = name.substr(0, start);
        digits = name.substr(start, end - start);
        suffix = name.substr(end);
    }

    bool is_like(const NumberedName &other) const {
        return !digits.empty() && !other.digits.empty() &&
               cml_io_iequals(prefix.c_str(), other.prefix.c_str()) &&
               cml_io_iequals(suffix.c_str(), other.suffix.c_str());
    }
};

void find_files(cml_io_location where, cml_io_string *paths, size_t *count) {
    const NumberedName pattern(cml_io_file_name(where.path));
    if (pattern.digits.empty()) {
        return;
    }
    const std::string folder(where.path, cml_io_file_name(where.path));
    std::set<std::pair<unsigned long long, std::string>> files;
    for (const auto &entry : fs::directory_iterator(fs::u8path(folder + "."))) {
        const std::string name = entry.path().filename().u8string();
        if (const NumberedName parts(name); parts.is_like(pattern)) {
            files.emplace(std::strtoull(parts.digits.c_str(), nullptr, 10), name);
        }
    }
    for (auto file = files.begin(), before = file; file != files.end(); before = file++) {
        if (file != before && file->first != before->first + 1) {
            const bool is_repeated = file->first == before->first;
            throw cml_io::Failure{CML_IO_FAIL(
                where, CUMULUS_ERROR_FILE, "number %llu is %s: %.200s is followed by %.200s",
                before->first + !is_repeated, is_repeated ? "there twice" : "missing",
                before->second.c_str(), file->second.c_str())};
        }
        cml_io_append(paths, "%s%s%c", folder.c_str(), file->second.c_str(), '\0');
    }
    cml_io::require(paths->has_failed ? CML_IO_FAIL_MEMORY(where) : CUMULUS_OK);
    *count = files.size();
}

bool is_numbered_like(fs::path path, fs::path pattern) {
    return NumberedName(path.filename().u8string())
               .is_like(NumberedName(pattern.filename().u8string())) &&
           fs::equivalent(path.replace_filename("."), pattern.replace_filename("."));
}

} // namespace

cumulus_result cml_io_find_numbered_files(cml_io_location where, cml_io_string *paths,
                                          size_t *count) {
    return cml_io::guarded(where, "cannot list the folder",
                           [&] { find_files(where, paths, count); });
}

bool cml_io_is_numbered_like(const char *path, const char *pattern) {
    bool is_like = false;
    cml_io::guarded({}, "", [&] { // a path that leads nowhere is like none
        is_like = is_numbered_like(fs::u8path(path), fs::u8path(pattern)) ||
                  is_numbered_like(fs::canonical(fs::u8path(path)), fs::u8path(pattern));
    });
    return is_like;
}
