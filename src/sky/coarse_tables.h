// Small tables of the air on the CPU, from which the sky is estimated before the GPU has answered.
// Like the GPU's, they are for a sun of irradiance 1. Skylight is worked out when first read.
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

// Starts them afresh, unless they are of that air already.
void cml_coarse_tables_use(cml_coarse_tables *tables, const struct air_record *air, uint64_t key);

// The sun's beam at an altitude, after the clear air and the planet. `aerosol_m` gets the column of
// aerosol that it has crossed.
cml_vector cml_coarse_beam(const cml_coarse_tables *tables, double altitude_m, double sun_sine,
                           double *aerosol_m);
cml_skylight cml_coarse_skylight(cml_coarse_tables *tables, double altitude_m, double sun_sine);

// One of `rows` zones of directions, with half of them under the horizon. They crowd toward it,
// where the radiance jumps and is greatest.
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

// The phase functions of molecules and of aerosol, whose peak is widened to suit so few directions.
double cml_rayleigh_phase(double cosine);
double cml_coarse_mie_phase(const struct air_record *air, double cosine);

#endif
