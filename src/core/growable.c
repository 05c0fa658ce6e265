#include "core/growable.h"

#include <string.h>

// Far above any struct we will have, and below most garbage.
enum { LARGEST_STRUCT = 4096 };

// Copies the fields that both sides know, leaving struct_size alone.
static void copy_fields(void *to, const void *from, size_t size, size_t other_size) {
    const size_t shared = size < other_size ? size : other_size;
    memcpy((char *)to + sizeof(uint32_t), (const char *)from + sizeof(uint32_t),
           shared - sizeof(uint32_t));
}

void cml_growable_init(const cml_growable *type, void *theirs, size_t size) {
    if (!theirs || size < sizeof(uint32_t)) {
        return;
    }
    const uint32_t struct_size = (uint32_t)size;
    memset(theirs, 0, size);
    memcpy(theirs, &struct_size, sizeof struct_size);
    copy_fields(theirs, type->defaults, size, type->size);
}

static cumulus_result size_of(cml_hooks *hooks, const cml_growable *type, const void *theirs,
                              uint32_t *size) {
    if (!theirs) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "the %s is NULL", type->name);
    }
    memcpy(size, theirs, sizeof *size);
    if (*size < type->first_size || *size > LARGEST_STRUCT) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "%s.struct_size is %u: fill the struct with %s_init(&x, sizeof x)",
                        type->name, (unsigned)*size, type->name);
    }
    return CUMULUS_OK;
}

cumulus_result cml_growable_read(cml_hooks *hooks, const cml_growable *type, const void *theirs,
                                 bool required, void *ours) {
    cml_growable_init(type, ours, type->size);
    if (!theirs && !required) {
        return CUMULUS_OK;
    }
    uint32_t size = 0;
    CML_TRY(size_of(hooks, type, theirs, &size));
    for (size_t i = type->size; i < size; i++) {
        if (((const unsigned char *)theirs)[i] != 0) {
            return CML_FAIL(hooks, CUMULUS_ERROR_UNSUPPORTED,
                            "%s (struct_size %u) sets a field at byte %u that only a later "
                            "release of libcumulus knows",
                            type->name, (unsigned)size, (unsigned)i);
        }
    }
    copy_fields(ours, theirs, size, type->size);
    return CUMULUS_OK;
}

cumulus_result cml_growable_write(cml_hooks *hooks, const cml_growable *type, const void *ours,
                                  void *theirs) {
    uint32_t size = 0;
    CML_TRY(size_of(hooks, type, theirs, &size));
    copy_fields(theirs, ours, size, type->size);
    return CUMULUS_OK;
}
