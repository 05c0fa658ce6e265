/* Closed meshes of known shape, wound anticlockwise. They last until the test ends. */
#ifndef TESTS_MESHES_H
#define TESTS_MESHES_H

#include "geometry.h"

#include <cumulus/volume.h>

/* Around the Y axis, with 4 * sides * sides triangles. */
cumulus_mesh mesh_torus(double ring_radius, double tube_radius, int sides);
/* Its rows of triangles run from the top to the bottom. */
cumulus_mesh mesh_ball(vector centre, double radius);
/* Of 12 triangles, centred on the origin. */
cumulus_mesh mesh_box(vector size);
cumulus_mesh mesh_join(cumulus_mesh first, cumulus_mesh second);

float *mesh_position(const cumulus_mesh *mesh, uint32_t vertex);
uint32_t *mesh_triangle(const cumulus_mesh *mesh, uint32_t triangle);
void mesh_flip(const cumulus_mesh *mesh, uint32_t triangle);

/* A cloud with the mesh's exact shape: no billows and no wisps. */
cumulus_mesh_cloud plain_mesh_cloud(double cell_size);

/* A box of 384 x 256 x 384 m in cells of 8 m, whose steps take a second: small, for speed. */
cumulus_automaton small_automaton(uint32_t seed);

#endif
