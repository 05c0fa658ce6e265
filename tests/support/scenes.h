/* Clouds and lights that many tests put in the world. They last until the test ends. */
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "grids.h"
#include "world.h"

static const vector ORIGIN = {0, 0, 0};
static const double SLAB_THICKNESS = 128.0;

/* With no detail, so that a grid is drawn as it is, and one Henyey-Greenstein lobe of 0.8. */
cumulus_volume_desc plain_medium(double extinction, matrix transform);
cumulus_volume_desc volume_desc_of(const cumulus_volume *volume);
void place_volume(cumulus_volume *volume, matrix transform);

cumulus_volume *add_grid(cumulus_grid grid, cumulus_volume_desc medium);
cumulus_volume *add_ball(vector centre, double radius, double extinction);
/* Centred on the origin, facing south, and wide enough to fill a new view. */
cumulus_volume *add_slab(double extinction);

/* A Nubis field that is cloud throughout, and hidden. */
cumulus_volume *add_hidden_block(int cells_x, int cells_y, int cells_z);

/* A box of 384 x 256 x 384 m: small, for speed. */
cumulus_shape small_shape(uint32_t seed);
/* With the default medium, and the middle of its box at the origin. */
cumulus_volume *add_shape(cumulus_shape shape);

/* Red, with an irradiance of 1. */
cumulus_light_desc red_sun(vector to_light);
cumulus_light *add_sun(vector to_light);
void move_sun(cumulus_light *sun, vector to_light);
void set_green_ambient(double sky, double ground);
/* A red sun high to one side, and a green sky over darker ground. Returns the sun. */
cumulus_light *add_daylight(void);
/* Sets the gains of in-scattered and ambient light. With 0 the light solver does not run, which
 * speeds up a test of transmittance. The default is 1. */
void scale_solved_light(float gain);
/* For tests that are not about light, but would notice it going stale: the solver is slow. */
void solve_light_in_a_full_run(void);

/* grid_lumps in daylight, translucent at its edges and nearly opaque in its middle. */
cumulus_volume *add_lit_lumps(void);

#endif
