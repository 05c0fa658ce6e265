// How a mesh reaches its kernels. C and GLSL both include this.
#ifndef CML_FIELD_MESH_LAYOUT_H
#define CML_FIELD_MESH_LAYOUT_H

// Vertices are snapped to this fraction of a cell, so that the tests of which side of an edge a
// line passes are exact. In the largest box, their products still fit 31 bits.
#define MESH_SUBCELLS 32
// The farthest that a cell can keep its nearest point of the surface, in cells along each axis.
#define MESH_MOST_REACH 15
// A work group takes a triangle, as a square of this side.
#define MESH_GROUP_SIDE 8

#endif
