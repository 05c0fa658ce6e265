// How fields are stored. C and GLSL both include this.
#ifndef CML_FIELD_LAYOUT_H
#define CML_FIELD_LAYOUT_H

// Empty cells on each side of a volume in the atlas, so that no filter reads a neighbour.
#define SLOT_MARGIN 2
// Slots start and end on multiples of this, the cell size of the coarsest atlas.
#define SLOT_ALIGNMENT 4

// A volume is cut along the borders of pages; see field/pages.glsl. Each page also stores the first
// cells of the next.
#define PAGE_SIDE 16
#define PAGE_OVERLAP SLOT_ALIGNMENT
// No cloud is within this many cells of an empty page, which is about as far as light is solved.
#define PAGE_CLOUD_MARGIN 8
// A page's entry is its origin over SLOT_ALIGNMENT, with these bits for each axis. That of an empty
// page is PAGE_IS_EMPTY plus its distance from cloud, in cells.
#define PAGE_ORIGIN_BITS 9
#define PAGE_IS_EMPTY 0x8000000U

// The flags of a keyframe; see field/raw_grid.glsl.
#define RAW_IS_BYTES 1
#define RAW_HAS_DETAIL_TYPE 2
#define RAW_HAS_DENSITY_SCALE 4

#define DETAIL_NOISE_SIDE 128
#define SHAPE_NOISE_SIDE 64
#define WHITE_NOISE_SIDE 64
// How far a warp of 1 shifts the detail noise. Upward alone would leave the tile in what a thin
// layer shows from above.
#define MOST_WARP_PERIODS 1.8, 2.7, 1.8

// Cells along each side of the boxes that a generated cloud's puffs are sorted into.
#define PUFF_BIN_SIDE 8
// For a generated cloud, in ramps (a ramp is the depth over which the profile rises to 1): how far
// noise may displace a puff's surface, and how far outside that the profile starts where the cloud
// is solid and where it is decaying.
#define PUFF_NOISE_REACH 0.38
#define PUFF_SKIN 0.35
#define PUFF_FRINGE 1.2
// The highest that the profile gets in that fringe. Mesh clouds and grown clouds use it too.
#define FRINGE_PROFILE 0.62
// The width of the smooth union between two puffs, as a fraction of the later one's radius.
#define PUFF_FILLET 0.05

#endif
