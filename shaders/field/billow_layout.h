// The surface that mesh clouds and grown clouds share. C and GLSL both include this.
#ifndef CML_FIELD_BILLOW_LAYOUT_H
#define CML_FIELD_BILLOW_LAYOUT_H

// As shares of the ramp (the depth over which the profile rises to 1): how far outside the body the
// profile starts where the cloud is firm, and where it decays.
#define BILLOW_SKIN 0.35
#define BILLOW_FRINGE 1.1

// As shares of the spacing of a generation of buds: how far from the surface a seed can be and
// still bud, and the largest radius.
#define BUD_CATCH 0.6
#define BUD_RADIUS 0.85
// Seeds repeat after this many along each axis.
#define BUD_PERIOD 1024

#endif
