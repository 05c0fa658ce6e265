// Small CPU versions of the precomputed tables, for output/ambient_estimate.h. Like the GPU's, they
// are for a sun of irradiance 1. Each entry of skylight is computed when it is first read.
#ifndef CML_SKY_COARSE_TABLES_H
#define CML_SKY_COARSE_TABLES_H

#include "sky/air_path.h"

enum { CML_COARSE_ALTITUDES = 12, CML_COARSE_ANGLES = 40 };

// Light that the air has scattered, in each channel.
typedef struct cml_skylight {
    cml_vector mean;     // radiance, over all directions
    cml_vector on_level; // irradiance
} cml_skylight;

typedef struct cml_coarse_tables {
    struct air_record air;
    uint64_t key; // of the air; 0 until there is one
    float columns[CML_COARSE_ALTITUDES][CML_COARSE_ANGLES][3];
    // The logarithms of a cml_skylight, which interpolate well through twilight.
    float skylight[CML_COARSE_ALTITUDES][CML_COARSE_ANGLES][2][3];
    bool has_skylight[CML_COARSE_ALTITUDES][CML_COARSE_ANGLES];
} cml_coarse_tables;

// Rebuilds the tables for that air, unless they already have its key.
void cml_coarse_tables_use(cml_coarse_tables *tables, const struct air_record *air, uint64_t key);

// The clear air's transmittance to the sun, or 0 in the planet's shadow. `aerosol_m` receives the
// column density of aerosol on that path.
cml_vector cml_coarse_beam(const cml_coarse_tables *tables, double altitude_m, double sun_sine,
                           double *aerosol_m);
cml_skylight cml_coarse_skylight(cml_coarse_tables *tables, double altitude_m, double sun_sine);

// A spherical zone: one of `rows` bands of elevation, half of which are below the horizon. They are
// narrowest at the horizon, where the radiance is greatest and discontinuous.
typedef struct cml_zone {
    double sine; // of its middle
    double solid_angle;
    bool meets_ground;
} cml_zone;

cml_zone cml_zone_of(double horizon_sine, int row, int rows);
cml_vector cml_zone_direction(cml_zone zone, double azimuth);

// One of `steps` steps along a path. They are short where the air is densest.
typedef struct cml_air_step {
    cml_vector up;
    double altitude_m;
    cml_vector columns; // see cml_air_columns
} cml_air_step;

cml_air_step cml_air_step_of(const struct air_record *air, const cml_air_path *path, int step,
                             int steps);

// The phase function of one lobe, whose mean cosine is `g`.
double cml_henyey_greenstein(double cosine, double g);
// The phase functions of molecules and of aerosol, whose peak is widened to suit so few directions.
double cml_rayleigh_phase(double cosine);
double cml_coarse_mie_phase(const struct air_record *air, double cosine);

#endif
