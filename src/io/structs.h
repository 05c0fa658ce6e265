/* core/struct_size.h, with its errors reported as this library's are. */
#ifndef CML_IO_STRUCTS_H
#define CML_IO_STRUCTS_H

#include "core/struct_size.h"
#include "io/error.h"

#define CML_IO_STRUCT(type, first_last) \
    { #type, NULL, sizeof(type), CML_FIRST_SIZE(type, first_last) }

/* One of `to` and `from` is the caller's struct: `from` if `is_input`. */
static inline cumulus_result cml_io_copy_struct(cml_io_location where, const cml_growable *type,
                                                bool is_input, void *to, const void *from) {
    const void *theirs = is_input ? from : to;
    char message[CML_STRUCT_MESSAGE_SIZE];
    const cumulus_result result = cml_struct_check(type, theirs, is_input, message);
    if (result != CUMULUS_OK) {
        return CML_IO_FAIL(where, result, "%s", message);
    }
    cml_struct_copy(to, from, cml_struct_size(theirs), type->size);
    return CUMULUS_OK;
}

#define CML_IO_READ_STRUCT(where, type, theirs, ours) \
    cml_io_copy_struct(where, type, true, ours, theirs)
#define CML_IO_WRITE_STRUCT(where, type, ours, theirs) \
    cml_io_copy_struct(where, type, false, theirs, ours)

#endif
