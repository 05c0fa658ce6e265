/* Copies of the API's structs, whose size is that of the release the caller was compiled with. */
#ifndef CML_IO_SIZED_H
#define CML_IO_SIZED_H

#include "io/error.h"

#include <stddef.h>

typedef struct cml_io_sized {
    const char *name;
    size_t first_size; /* in the first release that had it; nothing shorter was ever valid */
} cml_io_sized;

/* `first_last` is the struct's last field in its first release, and never changes. */
#define CML_IO_SIZED(type, first_last) \
    { #type, offsetof(type, first_last) + sizeof(((type *)0)->first_last) }

/* The body of every cumulus_NAME_init. */
void cml_io_sized_init(void *target, size_t size, const void *defaults);

/* These copy the fields that both structs have. `ours` has its struct_size set; `theirs` is refused
 * if it is NULL or was never initialised. */
cumulus_result cml_io_sized_read(cml_io_location where, const cml_io_sized *type,
                                 const void *theirs, void *ours);
cumulus_result cml_io_sized_write(cml_io_location where, const cml_io_sized *type, const void *ours,
                                  void *theirs);

#endif
