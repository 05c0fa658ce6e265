// Structs that start with struct_size, and so cross the API between releases of any age.
#ifndef CML_CORE_GROWABLE_H
#define CML_CORE_GROWABLE_H

#include "core/hooks.h"

#include <stdbool.h>

typedef struct cml_growable {
    const char *name;
    const void *defaults;
    size_t size;
    size_t first_size; // in the first release that had it; nothing shorter was ever valid
} cml_growable;

// `first_last` is the struct's last field in its first release, and never changes.
#define CML_GROWABLE(type, default_value, first_last)                    \
    {                                                                    \
#type, &(default_value), sizeof(type),                           \
            offsetof(type, first_last) + sizeof(((type *)0)->first_last) \
    }

// Fills the caller's `size` bytes with the defaults, and with zeros where we know no field.
void cml_growable_init(const cml_growable *type, void *theirs, size_t size);

// Overlays the caller's bytes on the defaults. NULL gives the defaults unless `required`.
cumulus_result cml_growable_read(cml_hooks *hooks, const cml_growable *type, const void *theirs,
                                 bool required, void *ours);

// Writes as much of `ours` as the caller's struct holds.
cumulus_result cml_growable_write(cml_hooks *hooks, const cml_growable *type, const void *ours,
                                  void *theirs);

#endif
