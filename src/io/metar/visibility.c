#include "io/metar/visibility.h"

#include "io/metar/present_weather.h"

#include <math.h>

/* The range of cumulus_atmosphere_desc.visibility, short of the end that means "not set". */
static const double VISIBILITY_RANGE_M[2] = {10.0, 1e6};
/* For 0SM, which is less than the next step of 1/16 mile. */
static const double LEAST_VISIBILITY_M = 50.0;

/* Typical values, for a report that has the weather and no visibility. 0 if nothing dims the air.
 */
static double implied_by_weather(const cumulus_metar *metar) {
    static const double IN_PRECIPITATION_M[] = {0.0, 8000.0, 4000.0, 1500.0};
    const uint32_t thick = CUMULUS_METAR_PHENOMENON_FOG | CUMULUS_METAR_PHENOMENON_SANDSTORM |
                           CUMULUS_METAR_PHENOMENON_DUST_STORM;
    const uint32_t thin = CUMULUS_METAR_PHENOMENON_MIST | CUMULUS_METAR_PHENOMENON_HAZE |
                          CUMULUS_METAR_PHENOMENON_SMOKE | CUMULUS_METAR_PHENOMENON_DUST |
                          CUMULUS_METAR_PHENOMENON_SAND;
    if (cml_io_intensity_of(metar, thick, 0)) {
        return 500.0;
    }
    const cml_io_intensity falling =
        cml_io_intensity_of(metar, CML_IO_FROM_DEEP_CLOUD | CML_IO_FROM_STRATUS, 0);
    return cml_io_intensity_of(metar, thin, 0) && falling < CML_IO_MODERATE_INTENSITY
               ? 4000.0
               : IN_PRECIPITATION_M[falling];
}

double cml_io_visibility_of_metar(const cumulus_metar *metar) {
    const double implied = implied_by_weather(metar);
    if (metar->visibility_reading == CUMULUS_METAR_READING_MISSING) {
        return implied;
    }
    const double reported = fmax(metar->visibility, LEAST_VISIBILITY_M);
    if (metar->visibility_reading != CUMULUS_METAR_READING_AT_LEAST || implied > 0.0) {
        return reported;
    }
    /* Most reports say only "10 km or more". */
    return fmax(reported, cml_io_clear_air_visibility(metar));
}

/* Haze swells in damp air, so dry air is drawn clearer: from 25 km at saturation to 80 km. Set by
 * eye. */
double cml_io_clear_air_visibility(const cumulus_metar *metar) {
    return fmin(25e3 + 4e3 * cml_io_dew_point_spread(metar), 80e3);
}

/* A level ray's length, weighted by the density of matter that thins as the planet curves away. */
static double level_column(const cumulus_atmosphere_desc *air, double scale_height, double metres) {
    const double half_root_of_pi = 0.886226925;
    const double reach = sqrt(2.0 * air->planet_radius * scale_height);
    return half_root_of_pi * reach * erf(metres / reach);
}

float cml_io_sea_level_visibility(const cumulus_atmosphere_desc *air, double metres,
                                  double elevation) {
    /* The air is no denser below sea level. */
    if (elevation <= 0.0) {
        return (float)fmin(metres, VISIBILITY_RANGE_M[1]);
    }
    /* Finds the aerosol that leaves 2% of green light at the field, and then how far that lets one
     * see at sea level. */
    const double depth = CML_IO_VISIBLE_DEPTH;
    const double molecules = air->rayleigh_scattering[1];
    const double molecule_height = air->rayleigh_scale_height;
    const double aerosol_height = air->mie_scale_height;
    const double by_molecules =
        molecules * exp(-elevation / molecule_height) * level_column(air, molecule_height, metres);
    const double aerosol = (depth - by_molecules) * exp(elevation / aerosol_height) /
                           level_column(air, aerosol_height, metres);
    double seen = VISIBILITY_RANGE_M[0];
    double hidden = VISIBILITY_RANGE_M[1];
    for (int step = 0; step < 32; step++) {
        const double middle = sqrt(seen * hidden);
        const bool is_hidden = molecules * level_column(air, molecule_height, middle) +
                                   aerosol * level_column(air, aerosol_height, middle) >
                               depth;
        *(is_hidden ? &hidden : &seen) = middle;
    }
    return (float)seen;
}

cumulus_result cml_io_set_visibility(cumulus_atmosphere *atmosphere, double metres,
                                     double elevation) {
    if (!atmosphere || metres == 0.0) {
        return CUMULUS_OK;
    }
    cumulus_atmosphere_desc air;
    cumulus_atmosphere_desc_init(&air, sizeof air);
    cumulus_atmosphere_get(atmosphere, &air);
    air.visibility = cml_io_sea_level_visibility(&air, metres, elevation);
    return cumulus_atmosphere_set(atmosphere, &air);
}
