/* An atmosphere in world(), and views of its sky. It lasts until the test ends. Angles here are in
 * degrees, and azimuths run clockwise from north. */
#ifndef TESTS_AIR_H
#define TESTS_AIR_H

#include "view.h"

typedef struct colour {
    double at[3];
} colour;

typedef struct exported {
    unsigned char *bytes;
    size_t size;
} exported;

/* The defaults, with the three wavelengths as channels. */
cumulus_atmosphere_desc earth_air(void);
/* The same with two orders of scattering, which take a third of the time to build. */
cumulus_atmosphere_desc quick_air(void);

/* With the default heavens and no tables yet. A NULL desc gives the defaults. */
cumulus_atmosphere *add_bare_air(const cumulus_atmosphere_desc *desc);
/* With its lookup tables, which each test program builds once, and plain_heavens(45, 180). */
cumulus_atmosphere *add_air(cumulus_atmosphere_desc desc);
void air_forget_tables(void);

cumulus_atmosphere_desc air_desc(const cumulus_atmosphere *air);
cumulus_heavens air_heavens(const cumulus_atmosphere *air);
cumulus_atmosphere_status air_status(const cumulus_atmosphere *air);
exported air_export(cumulus_atmosphere *air);

vector toward(double elevation, double azimuth);
void store_direction(vector direction, float values[3]);
/* A sun of irradiance 1, and no light of the night. */
cumulus_heavens plain_heavens(double sun_elevation, double sun_azimuth);
void set_heavens(cumulus_atmosphere *air, cumulus_heavens heavens);

/* At reference quality, over a black background. */
view *view_of_sky(int width, int height, double fov_y);
/* From that altitude over the origin. */
void view_face(view *camera, double altitude, vector direction);
/* As view_set_wall, with the planes placed so that the depth is exact at any distance. */
void view_set_far_wall(view *camera, double distance);
/* The mean of one frame. */
colour view_colour(view *camera);

#endif
