// Copying of public structs, whose first field is their size in the release that the caller was
// compiled with. It is all inline, so that libcumulus-io can use it too.
#ifndef CML_CORE_STRUCT_SIZE_H
#define CML_CORE_STRUCT_SIZE_H

#include <cumulus/base.h>

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// Far above any struct we will have, and below most garbage.
enum { CML_MAX_STRUCT_SIZE = 4096, CML_STRUCT_MESSAGE_SIZE = 256 };

typedef struct cml_growable {
    const char *name;
    const void *defaults;
    size_t size;
    size_t first_size; // in the first release that had it; nothing shorter was ever valid
} cml_growable;

// `first_last` is the struct's last field in its first release, and never changes.
#define CML_FIRST_SIZE(type, first_last) \
    (offsetof(type, first_last) + sizeof(((type *)0)->first_last))

static inline uint32_t cml_struct_size(const void *growable) {
    uint32_t size;
    memcpy(&size, growable, sizeof size);
    return size;
}

// Copies the fields that both sides know, leaving struct_size alone.
static inline void cml_struct_copy(void *to, const void *from, size_t size, size_t other_size) {
    const size_t shared = size < other_size ? size : other_size;
    memcpy((char *)to + sizeof(uint32_t), (const char *)from + sizeof(uint32_t),
           shared - sizeof(uint32_t));
}

// Fills the caller's `size` bytes with the defaults, and with zeros where we know no field.
static inline void cml_growable_init(const cml_growable *type, void *theirs, size_t size) {
    if (theirs && size >= sizeof(uint32_t)) {
        memset(theirs, 0, size);
        memcpy(theirs, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
        cml_struct_copy(theirs, type->defaults, size, type->size);
    }
}

// Refuses a struct that is NULL or uninitialised, and an input that sets a field unknown to us.
static inline cumulus_result cml_struct_check(const cml_growable *type, const void *theirs,
                                              bool is_input,
                                              char message[CML_STRUCT_MESSAGE_SIZE]) {
    if (!theirs) {
        snprintf(message, CML_STRUCT_MESSAGE_SIZE, "the %s is NULL", type->name);
        return CUMULUS_ERROR_INVALID_ARGUMENT;
    }
    const unsigned size = cml_struct_size(theirs);
    if (size < type->first_size || size > CML_MAX_STRUCT_SIZE) {
        snprintf(message, CML_STRUCT_MESSAGE_SIZE,
                 "%s.struct_size is %u: fill the struct with %s_init(&x, sizeof x)", type->name,
                 size, type->name);
        return CUMULUS_ERROR_INVALID_ARGUMENT;
    }
    for (size_t i = type->size; is_input && i < size; i++) {
        if (((const unsigned char *)theirs)[i] != 0) {
            snprintf(message, CML_STRUCT_MESSAGE_SIZE,
                     "%s (struct_size %u) sets a field at byte %u that only a later release of "
                     "libcumulus knows",
                     type->name, size, (unsigned)i);
            return CUMULUS_ERROR_UNSUPPORTED;
        }
    }
    return CUMULUS_OK;
}

#endif
