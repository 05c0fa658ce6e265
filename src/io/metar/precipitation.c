/* Turns a report's present weather into rates of precipitation, a freezing level and a storm. */
#include "io/metar/present_weather.h"
#include "io/metar/sky.h"

#include <math.h>

/* In mm/h of water, for each cml_io_intensity: within the bounds of the US FMH-1 for rain, and
 * those of SAE ARP5485 for snow. Each is far enough within them that most streaks are too. */
typedef double rate_table[CML_IO_HEAVY_INTENSITY + 1];
static const rate_table DRIZZLE_RATES = {0.0, 0.15, 0.4, 0.8};
static const rate_table RAIN_RATES = {0.0, 1.5, 5.0, 12.0};
static const rate_table SHOWER_RATES = {0.0, 1.5, 5.0, 30.0};
static const rate_table SNOW_RATES = {0.0, 0.6, 1.7, 3.5};

enum {
    SNOW = CUMULUS_METAR_PHENOMENON_SNOW | CUMULUS_METAR_PHENOMENON_SNOW_GRAINS,
    RAIN = CUMULUS_METAR_PHENOMENON_RAIN | CUMULUS_METAR_PHENOMENON_DRIZZLE |
           CUMULUS_METAR_PHENOMENON_ICE_PELLETS,
};

/* Of the standard atmosphere. */
static const double LAPSE_KELVIN_PER_M = 0.0065;
static const double USUAL_FREEZING_LEVEL_M = 2300.0;
/* As the weather has it. */
static const double MELTING_DEPTH_M = 300.0;

/* Of a thunderstorm and of a shower's cell, which has no lightning. */
static const float STORM_RADIUS_M = 6000.0F;
static const float SHOWER_RADIUS_M = 3000.0F;
static const float SHOWER_THICKNESS_M = 4500.0F;
static const float SHOWER_STRENGTH = 0.15F;
static const double HIGHEST_STORM_BASE_M = 8000.0;
/* A storm whose rain misses the field is this far upwind: for TS, and for VCTS. */
static const double STORM_DISTANCES_M[2] = {7000.0, 12000.0};

/* The temperature gives it, as far as that agrees with what falls at the field. */
static double freezing_level_of(const cumulus_metar *metar, double elevation) {
    const double height_m = metar->has_temperature ? metar->temperature / LAPSE_KELVIN_PER_M
                                                   : USUAL_FREEZING_LEVEL_M - elevation;
    const bool has_snow = cml_io_intensity_of(metar, SNOW, CUMULUS_METAR_QUALIFIER_BLOWING);
    const bool has_rain = cml_io_intensity_of(metar, RAIN, 0);
    const double margin_m = 100.0;
    const double least_m = !has_rain  ? CML_IO_LOWEST_FREEZING_LEVEL - elevation
                           : has_snow ? 0.5 * MELTING_DEPTH_M
                                      : MELTING_DEPTH_M + margin_m;
    const double most_m = !has_snow ? INFINITY : has_rain ? 0.5 * MELTING_DEPTH_M : -margin_m;
    return round(elevation + fmin(fmax(height_m, least_m), most_m)) + 0.0;
}

/* What falls on the field, in mm/h. */
typedef struct fall {
    double melted; /* the share that is rain */
    double steady;
    double storm; /* in its core, which is overhead */
    double storm_radius_m;
    double visibility;
} fall;

/* Per metre, by the weather's own laws in shaders/weather/fall.glsl. */
static double extinction_of(const fall *here, double rate) {
    return 3e-4 * pow(here->melted * rate, 0.67) + 3e-3 * pow((1.0 - here->melted) * rate, 0.8);
}

/* The mean from the field out to the visibility. The rate falls off from the core as in
 * shaders/weather/storm.glsl. */
static double storm_extinction(const fall *here, double rate) {
    enum { STEPS = 16 };
    const double reach_m = fmin(here->visibility, here->storm_radius_m);
    double sum = 0.0;
    for (int step = 0; rate > 0.0 && step < STEPS; step++) {
        const double nearness = 1.0 - (step + 0.5) / STEPS * reach_m / here->storm_radius_m;
        const double ramp = fmin(fmax((nearness - 0.1) / 0.65, 0.0), 1.0);
        sum += extinction_of(here, rate * pow(ramp * ramp * (3.0 - 2.0 * ramp), 2.0));
    }
    return sum > 0.0 ? sum / STEPS * reach_m / here->visibility : 0.0;
}

/* Lowers both rates until they have no more than this extinction. */
static void limit_rates(fall *here, double most_extinction) {
    double gains[2] = {0.0, 1.0};
    double gain = 1.0;
    for (int step = 0; step < 20 && gains[0] < 1.0; step++) {
        const double extinction =
            extinction_of(here, gain * here->steady) + storm_extinction(here, gain * here->storm);
        gains[extinction > most_extinction] = gain;
        gain = 0.5 * (gains[0] + gains[1]);
    }
    here->steady *= gains[0];
    here->storm *= gains[0];
}

static bool is_tower(const cumulus_layer *layer) {
    return layer->type == CUMULUS_CLOUD_TOWERING_CUMULUS ||
           layer->type == CUMULUS_CLOUD_CUMULONIMBUS;
}

/* Nimbostratus, or else the fullest sheet of water cloud. NULL if there is none. */
static cumulus_layer *raining_sheet(cml_io_reported_layers *cloud) {
    cumulus_layer *fullest = NULL;
    for (cumulus_layer *layer = cloud->layers; layer < cloud->layers + cloud->count; layer++) {
        if (layer->type == CUMULUS_CLOUD_NIMBOSTRATUS) {
            return layer;
        }
        const bool is_sheet =
            layer->type == CUMULUS_CLOUD_STRATUS || layer->type == CUMULUS_CLOUD_STRATOCUMULUS ||
            layer->type == CUMULUS_CLOUD_ALTOSTRATUS || layer->type == CUMULUS_CLOUD_ALTOCUMULUS;
        fullest = is_sheet && (!fullest || layer->coverage > fullest->coverage) ? layer : fullest;
    }
    return fullest;
}

static void place_storm(const cumulus_metar *metar, double elevation, const fall *here,
                        cml_io_reported_sky *sky) {
    const double rate = here->storm;
    const bool is_at_field = cml_io_has_at_field(metar, CUMULUS_METAR_QUALIFIER_THUNDER);
    const bool is_heavy = cml_io_has_at_field(metar, CUMULUS_METAR_QUALIFIER_HEAVY);
    cumulus_storm *storm = &sky->storm;
    cumulus_storm_init(storm, sizeof *storm);
    for (size_t i = 0; i < sizeof metar->station && metar->station[i]; i++) {
        storm->seed = 31 * storm->seed + (unsigned char)metar->station[i];
    }
    const double distance_m = rate > 0.0 ? 0.0 : STORM_DISTANCES_M[!is_at_field];
    double wind[3];
    cml_io_wind_of_metar(metar, 1000.0, wind); /* which is never calm */
    for (int axis = 0; axis < 3; axis += 2) {
        storm->position[axis] = round(-distance_m * wind[axis] / hypot(wind[0], wind[2])) + 0.0;
    }
    storm->position[1] = elevation;
    storm->radius = (float)here->storm_radius_m;
    storm->base = (float)fmin(sky->cloud.storm_base, HIGHEST_STORM_BASE_M);
    storm->precipitation = rate > 0.0 ? (float)rate : storm->precipitation;
    if (cml_io_has_qualifier(metar, CUMULUS_METAR_QUALIFIER_THUNDER)) {
        storm->strength = is_heavy ? 0.9F : 0.6F;
        storm->lightning = is_heavy ? 12.0F : 6.0F;
    } else {
        storm->thickness = SHOWER_THICKNESS_M;
        storm->strength = SHOWER_STRENGTH;
        storm->lightning = 0.0F;
    }
}

double cml_io_add_precipitation(const cumulus_metar *metar, double elevation, double visibility,
                                double most_extinction, cml_io_reported_sky *sky) {
    sky->freezing_level = freezing_level_of(metar, elevation);
    const bool has_thunder = cml_io_has_qualifier(metar, CUMULUS_METAR_QUALIFIER_THUNDER);
    fall here = {.melted =
                     fmin(fmax((sky->freezing_level - elevation) / MELTING_DEPTH_M, 0.0), 1.0),
                 .storm_radius_m = has_thunder ? STORM_RADIUS_M : SHOWER_RADIUS_M,
                 .visibility = visibility};
    const double *steady_rates = here.melted < 1.0 ? SNOW_RATES : RAIN_RATES;
    const double *shower_rates = here.melted < 1.0 ? SNOW_RATES : SHOWER_RATES;
#define INTENSITY(unless) \
    cml_io_intensity_of(metar, CML_IO_FROM_DEEP_CLOUD, CUMULUS_METAR_QUALIFIER_BLOWING | (unless))
    const double steady = fmax(
        steady_rates[INTENSITY(CUMULUS_METAR_QUALIFIER_SHOWERS | CUMULUS_METAR_QUALIFIER_THUNDER)],
        DRIZZLE_RATES[cml_io_intensity_of(metar, CML_IO_FROM_STRATUS, 0)]);
    const double convective = shower_rates[INTENSITY(0)];
#undef INTENSITY

    /* A layer's towers are wherever the seed puts them, so showers or thunder with precipitation at
     * the field put a storm overhead. Only a closed sheet is sure to do its work. */
    cumulus_layer *sheet = raining_sheet(&sky->cloud);
    here.steady = sheet ? steady : 0.0;
    const double assured = sheet && sheet->coverage == 1.0F ? steady : 0.0;
    const bool is_overhead =
        convective > assured && cml_io_has_at_field(metar, CUMULUS_METAR_QUALIFIER_SHOWERS |
                                                               CUMULUS_METAR_QUALIFIER_THUNDER);
    here.storm = is_overhead ? convective : 0.0;
    limit_rates(&here, most_extinction);
    sky->has_storm = has_thunder || is_overhead;
    if (sky->has_storm) {
        place_storm(metar, elevation, &here, sky);
    }

    /* Other showers fall wherever the towers are, which is seldom on the field. */
    fall shower = here;
    shower.steady = fmax(convective, steady);
    shower.storm = 0.0;
    limit_rates(&shower, most_extinction);
    if (shower.steady == 0.0 && cml_io_has_qualifier(metar, CUMULUS_METAR_QUALIFIER_SHOWERS |
                                                                CUMULUS_METAR_QUALIFIER_THUNDER)) {
        shower.steady = shower_rates[CML_IO_MODERATE_INTENSITY];
    }
    for (size_t i = 0; i < sky->cloud.count; i++) {
        cumulus_layer *layer = &sky->cloud.layers[i];
        layer->precipitation = (float)(layer == sheet    ? here.steady
                                       : is_tower(layer) ? shower.steady
                                                         : 0.0);
    }
    /* A broken sheet is dry at its edges too. The metar_samples test checks this estimate. */
    const double wet_share = sheet ? pow(sheet->coverage, 1.8) : 0.0;
    return wet_share * extinction_of(&here, here.steady) + storm_extinction(&here, here.storm);
}
