// Binding points and uniform locations. C and GLSL both include this.
#ifndef CML_BINDINGS_H
#define CML_BINDINGS_H

// Texture units of the kernels that read the field.
#define UNIT_PROFILE 0
#define UNIT_TRAITS 1
#define UNIT_NOISE 2
#define UNIT_OWN_DEPTH 3
#define UNIT_SUN_DEPTH 4
#define UNIT_SURROUND 5
// Texture units of the resolve.
#define UNIT_FAR_LAYER 0
#define UNIT_NEAR_LAYER 1
#define UNIT_SPANS 2
#define UNIT_MOTION 3
#define UNIT_HISTORY 4
#define UNIT_HISTORY_STATE 5
// Of the march and the resolve.
#define UNIT_HOST_DEPTH 6
// Of a kernel or draw with one input.
#define UNIT_SOURCE 0

#define IMAGE_OUTPUT 0
#define IMAGE_SECOND_OUTPUT 1
#define IMAGE_FAR_LAYER 0
#define IMAGE_NEAR_LAYER 1
#define IMAGE_SPANS 2
#define IMAGE_MOTION 3

#define UNIFORM_SLOT_FRAME 0
#define UNIFORM_SLOT_CASCADE 0
#define STORAGE_SLOT_VOLUMES 0
#define STORAGE_SLOT_COUNTERS 1
#define STORAGE_SLOT_PUFF_RANGES 0
#define STORAGE_SLOT_PUFFS 1

#define LOCATION_SLOT_ORIGIN 0
#define LOCATION_SLOT_SIZE 1
// Which volume, axis, layer or mip level a dispatch works on.
#define LOCATION_INDEX 2
#define LOCATION_SHAPE_BOX 3
#define LOCATION_SHAPE_STYLE 4
#define LOCATION_SHAPE_NOISE 5

#endif
