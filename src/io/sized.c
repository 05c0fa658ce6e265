#include "sized.h"

#include <string.h>

/* Far above any real struct, so that most uninitialised ones are caught. */
enum { LARGEST_STRUCT = 4096 };

static uint32_t size_of(const void *sized) {
    uint32_t size;
    memcpy(&size, sized, sizeof size);
    return size;
}

static void copy_fields(void *target, const void *source) {
    size_t shared = size_of(target) < size_of(source) ? size_of(target) : size_of(source);
    memcpy((char *)target + sizeof(uint32_t), (const char *)source + sizeof(uint32_t),
           shared - sizeof(uint32_t));
}

void cml_io_sized_init(void *target, size_t size, const void *defaults) {
    if (!target || size < sizeof(uint32_t) || size > LARGEST_STRUCT) {
        return;
    }
    uint32_t struct_size = (uint32_t)size;
    memset(target, 0, size);
    memcpy(target, &struct_size, sizeof struct_size);
    copy_fields(target, defaults);
}

cumulus_result cml_io_sized_copy(cml_io_place place, const char *type, void *target,
                                 const void *source) {
    if (!target || !source) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_INVALID_ARGUMENT, "the %s is NULL", type);
    }
    const uint32_t sizes[] = {size_of(target), size_of(source)};
    for (int i = 0; i < 2; i++) {
        if (sizes[i] <= sizeof(uint32_t) || sizes[i] > LARGEST_STRUCT) {
            return CML_IO_FAIL(place, CUMULUS_ERROR_INVALID_ARGUMENT,
                               "struct_size is %u: fill the struct with %s_init first",
                               (unsigned)sizes[i], type);
        }
    }
    copy_fields(target, source);
    return CUMULUS_OK;
}
