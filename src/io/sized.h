/* Copies of the API's structs, whose size is that of the release the caller was compiled with. */
#ifndef CUMULUS_IO_SIZED_H
#define CUMULUS_IO_SIZED_H

#include "error.h"

/* The body of every cumulus_NAME_init. */
void cml_io_sized_init(void *target, size_t size, const void *defaults);

/* These copy the fields that both structs have. `ours` has its struct_size set; `theirs` is refused
 * if it is NULL or was never initialised. `type` names it in a message. */
cumulus_result cml_io_sized_read(cml_io_place place, const char *type, const void *theirs,
                                 void *ours);
cumulus_result cml_io_sized_write(cml_io_place place, const char *type, const void *ours,
                                  void *theirs);

#endif
