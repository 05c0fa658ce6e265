// Binding points and uniform locations. C and GLSL both include this.
#ifndef CML_BINDINGS_H
#define CML_BINDINGS_H

// Texture units of the kernels that read the field.
#define UNIT_PROFILE 0
#define UNIT_TRAITS 1
#define UNIT_NOISE 2
#define UNIT_OWN_DEPTH 3
#define UNIT_SUN_DEPTH 4
#define UNIT_DIFFUSE 5
// Texture units of the resolve.
#define UNIT_FAR_LAYER 0
#define UNIT_NOTES 1
#define UNIT_HISTORY 4
#define UNIT_HISTORY_STATE 5
// Of the march and the resolve.
#define UNIT_HOST_DEPTH 6
// Of the march and the billboards.
#define UNIT_HOST_COLOUR 17
// Of the atmosphere, bound from before the march until the frame ends.
#define UNIT_AIR_DEPTH 7
#define UNIT_AIR_IRRADIANCE 8
#define UNIT_AIR_SCATTERING 9
#define UNIT_HAZE_COLOUR 10
#define UNIT_HAZE_EXTINCTION 11
#define UNIT_SKY_VIEW 12
#define UNIT_SHAFTS 18
// The rest of the light cache, bound from before the march until the frame ends.
#define UNIT_FLUX 13
#define UNIT_LAMP_DIFFUSE 14
#define UNIT_LAMP_FLUX 15
#define UNIT_LAMP_DEPTH 16
// Of the billboards, from before the march.
#define UNIT_SHEET 19
// Of the solver, which runs before the atmosphere is bound.
#define UNIT_DRIVE 7
#define UNIT_PROBE 8
#define UNIT_COPIED 9
// Of a kernel or draw with one or two inputs.
#define UNIT_SOURCE 0
#define UNIT_SECOND_SOURCE 1
// Where the host's attachments are examined, before a frame's first kernel.
#define UNIT_ATTACHMENT 1

#define IMAGE_OUTPUT 0
#define IMAGE_SECOND_OUTPUT 1
#define IMAGE_TARGET 0
#define IMAGE_FAR_LAYER 0
#define IMAGE_NOTES 1
#define IMAGE_POINT_DISTANCES 4
#define IMAGE_POINT_WEIGHTS 5
#define IMAGE_SHEET 4
#define IMAGE_PARTS 6
#define IMAGE_DIFFUSE 0
#define IMAGE_FLUX 1
#define IMAGE_DRIVE 2
#define IMAGE_PROBE 3
#define IMAGE_LAMP_DEPTH 2
#define IMAGE_HAZE_COLOUR 0
#define IMAGE_HAZE_EXTINCTION 1
#define IMAGE_SKY_VIEW 2

// The layers of the rays' notes. They share one image, as a kernel may have only 8 images and
// storage blocks together.
#define NOTE_NEAR_LAYER 0
#define NOTE_SPANS 1
#define NOTE_MOTION 2
#define NOTE_COUNT 3

#define UNIFORM_SLOT_FRAME 0
#define UNIFORM_SLOT_CASCADE 0
#define UNIFORM_SLOT_EDIT 0
#define UNIFORM_SLOT_SKY 1
#define UNIFORM_SLOT_LAMPS 2
#define STORAGE_SLOT_VOLUMES 0
#define STORAGE_SLOT_REGIONS 1
#define STORAGE_SLOT_COUNTERS 1
#define STORAGE_SLOT_SWEPT_HULLS 0
#define STORAGE_SLOT_TILES 1
#define STORAGE_SLOT_HULLS 1
#define STORAGE_SLOT_PLANES 2
#define STORAGE_SLOT_SLABS 3
#define STORAGE_SLOT_QUADS 2
#define STORAGE_SLOT_PUFF_RANGES 0
#define STORAGE_SLOT_PUFFS 1
#define STORAGE_SLOT_TABLE 0
#define STORAGE_SLOT_QUESTIONS 1
#define STORAGE_SLOT_ANSWERS 2

#define LOCATION_SLOT_ORIGIN 0
#define LOCATION_SLOT_SIZE 1
// Which volume, axis, layer or mip level a dispatch works on.
#define LOCATION_INDEX 2
#define LOCATION_SHAPE_BOX 3
#define LOCATION_SHAPE_STYLE 4
#define LOCATION_SHAPE_NOISE 5
#define LOCATION_SCATTERING_ORDER 3
#define LOCATION_IS_IMPORT 3
#define LOCATION_COPY_SOURCE 2
#define LOCATION_REGION_COUNT 0
#define LOCATION_HAS_CLOUDS 0
#define LOCATION_IS_COLOURED 1
#define LOCATION_FIRST_PIXEL 0
#define LOCATION_TARGET 2

#endif
