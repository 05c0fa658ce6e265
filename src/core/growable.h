// Reads and writes public structs, whose struct_size lets later releases add fields at the end.
#ifndef CML_CORE_GROWABLE_H
#define CML_CORE_GROWABLE_H

#include "core/hooks.h"
#include "core/struct_size.h"

#define CML_GROWABLE(type, default_value, first_last) \
    { #type, &(default_value), sizeof(type), CML_FIRST_SIZE(type, first_last) }

// Fills `ours` with the defaults, then with the caller's fields. NULL is an error if `required`.
cumulus_result cml_growable_read(cml_hooks *hooks, const cml_growable *type, const void *theirs,
                                 bool required, void *ours);

// Writes as much of `ours` as the caller's struct holds.
cumulus_result cml_growable_write(cml_hooks *hooks, const cml_growable *type, const void *ours,
                                  void *theirs);

#endif
