// Reads a file from front to back. It throws a Refusal where the file ends too soon.
#ifndef CML_IO_VOLUME_FILE_CURSOR_HPP
#define CML_IO_VOLUME_FILE_CURSOR_HPP

#include "io/volume/sparse_grid.hpp"

#include <algorithm>
#include <streambuf>

namespace cml_io {

// A stream over it must have its exceptions on, and may only call read.
class FileCursor : public std::streambuf {
  public:
    FileCursor(const cml_io_file &file, uint64_t offset) : file_(file), fetched_(offset) {}

    cml_io_location where() const {
        return file_.where;
    }

    uint64_t offset() const {
        return fetched_ - static_cast<uint64_t>(egptr() - gptr());
    }

    void expect(uint64_t size) const {
        require(cml_io_file_require(&file_, offset(), size));
    }

    void seek(uint64_t target) {
        const auto held = static_cast<uint64_t>(egptr() - eback());
        if (target <= fetched_ && fetched_ - target <= held) {
            setg(eback(), egptr() - (fetched_ - target), egptr());
        } else {
            fetched_ = target;
            setg(nullptr, nullptr, nullptr);
        }
    }

    void skip(uint64_t size) {
        expect(size);
        seek(offset() + size);
    }

    template <typename Value> Value take() {
        Value value{};
        sgetn(reinterpret_cast<char *>(&value), sizeof value);
        return value;
    }

  protected:
    int_type underflow() override {
        expect(1);
        const auto size =
            static_cast<size_t>(std::min<uint64_t>(bytes_.size(), file_.size - fetched_));
        require(cml_io_file_read(&file_, fetched_, bytes_.data(), size));
        fetched_ += size;
        setg(bytes_.data(), bytes_.data(), bytes_.data() + size);
        return traits_type::to_int_type(bytes_[0]);
    }

  private:
    const cml_io_file &file_;
    uint64_t fetched_; // the offset after the last byte in `bytes_`
    std::array<char, 16384> bytes_{};
};

} // namespace cml_io

#endif
