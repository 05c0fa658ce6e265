#include "io/sized.h"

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
    if (!target || size < sizeof(uint32_t)) {
        return;
    }
    uint32_t struct_size = (uint32_t)size;
    memset(target, 0, size);
    memcpy(target, &struct_size, sizeof struct_size);
    copy_fields(target, defaults);
}

static cumulus_result check(cml_io_location where, const cml_io_sized *type, const void *theirs) {
    if (!theirs) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT, "the %s is NULL", type->name);
    }
    if (size_of(theirs) < type->first_size || size_of(theirs) > LARGEST_STRUCT) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "%s.struct_size is %u: fill the struct with %s_init(&x, sizeof x)",
                           type->name, (unsigned)size_of(theirs), type->name);
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_sized_read(cml_io_location where, const cml_io_sized *type,
                                 const void *theirs, void *ours) {
    cumulus_result result = check(where, type, theirs);
    if (result != CUMULUS_OK) {
        return result;
    }
    for (uint32_t i = size_of(ours); i < size_of(theirs); i++) {
        if (((const unsigned char *)theirs)[i] != 0) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_UNSUPPORTED,
                               "%s sets a field at byte %u that only a later release knows",
                               type->name, (unsigned)i);
        }
    }
    copy_fields(ours, theirs);
    return CUMULUS_OK;
}

cumulus_result cml_io_sized_write(cml_io_location where, const cml_io_sized *type, const void *ours,
                                  void *theirs) {
    cumulus_result result = check(where, type, theirs);
    if (result == CUMULUS_OK) {
        copy_fields(theirs, ours);
    }
    return result;
}
