// The surface that mesh clouds and grown clouds share. C and GLSL both include this.
#ifndef CML_FIELD_BILLOW_LAYOUT_H
#define CML_FIELD_BILLOW_LAYOUT_H

// How far outside the body the profile starts, in ramps (a ramp is the depth over which it rises to
// 1): where the cloud is solid, and where it is decaying into wisps.
#define BILLOW_SKIN 0.35
#define BILLOW_FRINGE 1.1

// In units of the lattice's spacing: how near the surface a lattice point must be to make a bud,
// and the largest radius of a bud.
#define BUD_CAPTURE 0.6
#define BUD_RADIUS 0.85
// The lattice's random numbers repeat after this many points along each axis.
#define BUD_PERIOD 1024
// The cells along each side of a work group's tile.
#define BUD_TILE_SIDE 8

#endif
