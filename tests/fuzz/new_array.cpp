// OpenVDB allocates a compressed block at whatever size the file claims, and expects a false one to
// throw. AddressSanitizer's own operator would end the run instead.
#include <cstdlib>
#include <new>

void *operator new[](std::size_t size) {
    constexpr std::size_t limit = std::size_t{1} << 30U;
    void *memory = size < limit ? std::malloc(size) : nullptr;
    return memory ? memory : throw std::bad_alloc();
}

void operator delete[](void *memory) noexcept {
    std::free(memory);
}

void operator delete[](void *memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
