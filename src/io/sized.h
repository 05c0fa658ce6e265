/* Copies of the API's structs, whose size is that of the release the caller was compiled with. */
#ifndef CUMULUS_IO_SIZED_H
#define CUMULUS_IO_SIZED_H

#include "error.h"

/* The body of every cumulus_NAME_init. */
void cml_io_sized_init(void *target, size_t size, const void *defaults);

/* Copies the fields that both structs have, and keeps the target's struct_size. Either may be the
 * caller's, and is refused if it is NULL or was never initialised. `type` names its init. */
cumulus_result cml_io_sized_copy(cml_io_place place, const char *type, void *target,
                                 const void *source);

#endif
