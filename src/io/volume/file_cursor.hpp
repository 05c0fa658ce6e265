// Reads a file from front to back, and throws a Failure where it ends too soon.
#ifndef CML_IO_VOLUME_FILE_CURSOR_HPP
#define CML_IO_VOLUME_FILE_CURSOR_HPP

#include "io/volume/sparse_grid.hpp"

namespace cml_io {

struct FileCursor {
    const cml_io_file &file;
    uint64_t offset;

    void expect(uint64_t size) const {
        require(cml_io_file_require(&file, offset, size));
    }

    void skip(uint64_t size) {
        expect(size);
        offset += size;
    }

    void read(void *bytes, size_t size) {
        require(cml_io_file_read(&file, offset, bytes, size));
        offset += size;
    }

    template <typename Value> Value take() {
        Value value{};
        read(&value, sizeof value);
        return value;
    }

    std::string take_string(uint64_t size) {
        expect(size);
        std::string text(size, '\0');
        read(text.data(), size);
        return text;
    }
};

} // namespace cml_io

#endif
