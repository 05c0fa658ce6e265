// What other public calls share with those on lights.
#ifndef CML_API_LIGHT_H
#define CML_API_LIGHT_H

#include "core/hooks.h"

#include <cumulus/light.h>

// Writes as much of `ours` as the caller's struct holds.
cumulus_result cml_write_light_desc(cml_hooks *hooks, const cumulus_light_desc *ours,
                                    cumulus_light_desc *theirs);

#endif
