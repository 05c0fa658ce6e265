/* The host's terrain and roofs, as height maps and depth maps. They last until the test ends. */
#ifndef TESTS_SUPPORT_TERRAIN_H
#define TESTS_SUPPORT_TERRAIN_H

#include "view.h"

/* A plateau of that altitude, which starts at `west_m` and is 100 km wide and 200 km long. */
cumulus_terrain plateau(double west_m, double altitude_m);
void set_terrain(cumulus_terrain terrain);

/* A GL_TEXTURE_2D with one row of depths. */
GLuint add_depth_row(const float *depths, int count);

#endif
