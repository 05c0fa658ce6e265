// Gives a volume back its empty pages and some of the cells that were cropped off, for as long as
// ripples may move cloud into them.
#ifndef CML_FIELD_ROOM_H
#define CML_FIELD_ROOM_H

#include "field/field.h"

// Whether it has that many on each side, as far as the host's box goes. For 0, whether it has none.
bool cml_room_suits(const cumulus_volume *volume, int cells);

// Makes it so. The cloud stays as it is, but loses its cached light. Failure changes nothing.
cumulus_result cml_room_set(cml_field *field, cml_gl *gl, cumulus_volume *volume, int cells);

#endif
