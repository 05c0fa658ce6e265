// How a mesh reaches its kernels. C and GLSL both include this.
#ifndef CML_FIELD_MESH_LAYOUT_H
#define CML_FIELD_MESH_LAYOUT_H

// Vertices are in fixed point, with this many subcells to a cell, so that edge tests are exact. In
// the largest box, products of coordinates still fit 31 bits.
#define MESH_SUBCELLS 32
// The longest offset to a closest point that can be stored, in cells.
#define MESH_MAX_DEPTH 15
// A work group scans one triangle, with a square of invocations of this side.
#define MESH_GROUP_SIDE 8

#endif
