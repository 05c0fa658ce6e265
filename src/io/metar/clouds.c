/* A report gives each layer's base and a range of cover. Its genus, its thickness and the wind at
 * its height are inferred here, from values that are typical of the middle latitudes. */
#include "io/metar/clouds.h"

#include "io/metar/present_weather.h"

#include <math.h>

/* Heights over the field. The last two part the WMO's low, middle and high levels. */
static const double STRATUS_BELOW_M = 300.0;
static const double RAIN_CLOUD_BELOW_M = 4500.0;
static const double LOW_BELOW_M = 2000.0;
static const double MIDDLE_BELOW_M = 6000.0;
/* NSC rules out cloud below 1,500 m, and CLR below this. */
static const double UNSEEN_FROM_M = 3700.0;
/* Espy's rule: rising air condenses this high for each kelvin between temperature and dew point. */
static const double CONDENSATION_M_PER_KELVIN = 125.0;
/* A layer ends at the base of the next, but is never thinner than this. */
static const double LEAST_THICKNESS_M = 90.0;
/* Cloud that is reported at 000 is under 100 ft, and is drawn in the middle of that range. */
static const double LEAST_HEIGHT_M = 15.0;
/* A deeper layer's base is more uneven, and must not touch the field and spoil the visibility
 * there. So stratus under this height is only so many times as thick as it is high, or as thin
 * as a layer can be. */
static const double THIN_BELOW_M = 50.0;
static const double THICKNESS_PER_HEIGHT = 3.0;
static const double THINNEST_LAYER_M = 50.0;
/* Every reported layer shows, however little the oktas leave for it. */
static const double LEAST_COVERAGE = 0.04;
/* Towers are drawn with at least the first of these coverages, below which storms lose them. What a
 * group covers beyond the second is shallow cloud at the reported base. */
static const double TOWER_COVERAGES[2] = {0.1, 0.25};
/* The towers then start this far up in it, or the two uneven bases would make a lower one. */
static const double TOWER_LIFT_M = 25.0;

/* The oktas of each cumulus_metar_cover, over 8. */
static const double COVER_RANGES[][2] = {
    [CUMULUS_METAR_COVER_FEW] = {0.125, 0.25},
    [CUMULUS_METAR_COVER_SCATTERED] = {0.375, 0.5},
    [CUMULUS_METAR_COVER_BROKEN] = {0.625, 0.875},
    [CUMULUS_METAR_COVER_OVERCAST] = {1.0, 1.0},
};

static const float THICKNESSES_M[] = {
    [CUMULUS_CLOUD_STRATUS] = 300,       [CUMULUS_CLOUD_STRATOCUMULUS] = 500,
    [CUMULUS_CLOUD_CUMULUS] = 1000,      [CUMULUS_CLOUD_TOWERING_CUMULUS] = 4000,
    [CUMULUS_CLOUD_CUMULONIMBUS] = 9500, [CUMULUS_CLOUD_CIRRUS] = 600,
    [CUMULUS_CLOUD_ALTOCUMULUS] = 300,   [CUMULUS_CLOUD_ALTOSTRATUS] = 1200,
    [CUMULUS_CLOUD_CIRROSTRATUS] = 800,
};
/* Deeper still, its cells are too tall to place the base within 50 ft. */
static const float NIMBOSTRATUS_THICKNESSES_M[] = {[CML_IO_LIGHT_INTENSITY] = 1200,
                                                   [CML_IO_MODERATE_INTENSITY] = 1500,
                                                   [CML_IO_HEAVY_INTENSITY] = 1800};

/* The report's clouds from the lowest, each with a height and a cover of few to overcast. */
typedef struct sky {
    size_t count;
    cumulus_metar_cloud clouds[CUMULUS_METAR_CLOUD_GROUPS];
    double condensation_m;
    cml_io_intensity steady_rain; /* or snow */
    bool has_drizzle;
} sky;

_Static_assert(CUMULUS_METAR_CLOUD_GROUPS <= CUMULUS_MAX_LAYERS, "a layer for each group");

static void insert(sky *seen, uint32_t cover, uint32_t convection, double height_m) {
    height_m = fmax(height_m, LEAST_HEIGHT_M);
    size_t i = seen->count++;
    for (; i > 0 && seen->clouds[i - 1].height > (float)height_m; i--) {
        seen->clouds[i] = seen->clouds[i - 1];
    }
    seen->clouds[i] = (cumulus_metar_cloud){cover, convection, 1, (float)height_m};
}

static void insert_reported(sky *seen, const cumulus_metar_cloud *cloud) {
    static const double USUAL_VERTICAL_VISIBILITY_M = 60.0;
    static const double USUAL_SPACING_M = 300.0;
    if (cloud->cover == CUMULUS_METAR_COVER_OBSCURED) {
        insert(seen, CUMULUS_METAR_COVER_OVERCAST, cloud->convection,
               cloud->has_height ? cloud->height : USUAL_VERTICAL_VISIBILITY_M);
        return;
    }
    const double last_m = seen->count > 0 ? seen->clouds[seen->count - 1].height : 0.0;
    insert(seen, cloud->cover ? cloud->cover : CUMULUS_METAR_COVER_SCATTERED, cloud->convection,
           cloud->has_height ? cloud->height
                             : fmax(seen->condensation_m, last_m + USUAL_SPACING_M));
}

/* The group that has such towers, or else the fullest at a likely height, so that the cover stays
 * as reported. Returns `count` if there is none. */
static size_t group_for_towers(const sky *seen, uint32_t convection) {
    size_t fullest = seen->count;
    for (size_t i = 0; i < seen->count; i++) {
        const cumulus_metar_cloud *cloud = &seen->clouds[i];
        if (cloud->convection >= convection) {
            return i;
        }
        if (cloud->height >= STRATUS_BELOW_M && cloud->height < RAIN_CLOUD_BELOW_M &&
            (fullest == seen->count ||
             (cloud->cover > seen->clouds[fullest].cover && cloud->height < LOW_BELOW_M))) {
            fullest = i;
        }
    }
    return fullest;
}

static double height_of_towers(const sky *seen, uint32_t convection) {
    const size_t group = group_for_towers(seen, convection);
    return group < seen->count ? seen->clouds[group].height
                               : fmax(seen->condensation_m, 2.0 * STRATUS_BELOW_M);
}

/* For towers that are reported or implied, but have no height. */
static void add_towers(sky *seen, uint32_t convection) {
    const size_t group = group_for_towers(seen, convection);
    if (group < seen->count) {
        cumulus_metar_cloud *cloud = &seen->clouds[group];
        cloud->convection = cloud->convection > convection ? cloud->convection : convection;
    } else if (seen->count < CUMULUS_METAR_CLOUD_GROUPS) {
        insert(seen, CUMULUS_METAR_COVER_FEW, convection, height_of_towers(seen, convection));
    }
}

static sky sky_of(const cumulus_metar *metar) {
    const uint32_t unsteady = CUMULUS_METAR_QUALIFIER_SHOWERS | CUMULUS_METAR_QUALIFIER_THUNDER |
                              CUMULUS_METAR_QUALIFIER_BLOWING;
    sky seen = {
        .condensation_m =
            fmin(CONDENSATION_M_PER_KELVIN * cml_io_dew_point_spread(metar), RAIN_CLOUD_BELOW_M),
        .steady_rain = cml_io_intensity_of(metar, CML_IO_FROM_DEEP_CLOUD, unsteady),
        .has_drizzle = cml_io_intensity_of(metar, CML_IO_FROM_STRATUS, 0) != CML_IO_ABSENT,
    };
    uint32_t towers = cml_io_has_qualifier(metar, CUMULUS_METAR_QUALIFIER_SHOWERS)
                          ? CUMULUS_METAR_CONVECTION_TOWERING_CUMULUS
                          : CUMULUS_METAR_CONVECTION_NONE;
    for (uint32_t i = 0; i < metar->cloud_count; i++) {
        const cumulus_metar_cloud *cloud = &metar->clouds[i];
        if (cloud->cover != CUMULUS_METAR_COVER_UNKNOWN || cloud->has_height) {
            insert_reported(&seen, cloud);
        } else if (cloud->convection > towers) {
            towers = cloud->convection;
        }
    }
    if (seen.count == 0 && (seen.steady_rain || seen.has_drizzle)) {
        insert(&seen, CUMULUS_METAR_COVER_OVERCAST, CUMULUS_METAR_CONVECTION_NONE,
               fmax(seen.condensation_m, metar->is_clear ? UNSEEN_FROM_M : STRATUS_BELOW_M));
    }
    if (towers) {
        add_towers(&seen, towers);
    }
    return seen;
}

/* A reported cover includes the layers below: the summation principle. Layers overlap at random, so
 * each gets the share of the open sky that brings `total` to the middle of its oktas. Layers with
 * the same cover divide that range between them. */
static double own_coverage(const sky *seen, size_t index, double total) {
    const cumulus_metar_cloud *cloud = &seen->clouds[index];
    const double *range = COVER_RANGES[cloud->cover];
    double rank = 0.5;
    double peers = 0.0;
    for (size_t i = 0; i < seen->count; i++) {
        if (i < index && seen->clouds[i].cover > cloud->cover) {
            return range[0]; /* less than a lower layer's, so it is this one's alone */
        }
        rank += i < index && seen->clouds[i].cover == cloud->cover;
        peers += seen->clouds[i].cover == cloud->cover;
    }
    if (cloud->cover == CUMULUS_METAR_COVER_OVERCAST) {
        return 1.0;
    }
    const double wanted = range[0] + (range[1] - range[0]) * rank / peers;
    return wanted > total ? fmax((wanted - total) / (1.0 - total), LEAST_COVERAGE) : LEAST_COVERAGE;
}

/* Steady rain falls from the highest deck that is low enough. Returns `count` if there is none. */
static size_t raining_deck(const sky *seen) {
    size_t deck = seen->count;
    for (size_t i = 0; seen->steady_rain && i < seen->count; i++) {
        const cumulus_metar_cloud *cloud = &seen->clouds[i];
        if (cloud->cover >= CUMULUS_METAR_COVER_BROKEN && cloud->height < RAIN_CLOUD_BELOW_M) {
            deck = i;
        }
    }
    return deck;
}

/* The genus of a layer, apart from any towers. */
static uint32_t type_of(const sky *seen, size_t index) {
    const cumulus_metar_cloud *cloud = &seen->clouds[index];
    const bool is_deck = cloud->cover >= CUMULUS_METAR_COVER_BROKEN;
    const bool is_overcast = cloud->cover == CUMULUS_METAR_COVER_OVERCAST;
    if (cloud->height < (seen->has_drizzle ? 2.0 : 1.0) * STRATUS_BELOW_M) {
        return CUMULUS_CLOUD_STRATUS;
    }
    if (index == raining_deck(seen)) {
        return CUMULUS_CLOUD_NIMBOSTRATUS;
    }
    if (cloud->height >= MIDDLE_BELOW_M) {
        return is_overcast ? CUMULUS_CLOUD_CIRROSTRATUS : CUMULUS_CLOUD_CIRRUS;
    }
    /* In dry air, thermals make cumulus well into the middle level. */
    const bool is_thermal = index == 0 && !is_deck && cloud->height < 1.3 * seen->condensation_m;
    if (cloud->height >= LOW_BELOW_M && !is_thermal) {
        return is_overcast ? CUMULUS_CLOUD_ALTOSTRATUS : CUMULUS_CLOUD_ALTOCUMULUS;
    }
    return is_deck || seen->steady_rain || seen->has_drizzle ? CUMULUS_CLOUD_STRATOCUMULUS
                                                             : CUMULUS_CLOUD_CUMULUS;
}

/* The wind is measured at 10 m. It grows by the power law of 1/7 through the boundary layer, and
 * the air aloft moves even over a calm. One with no direction is taken for a westerly. */
void cml_io_wind_of_metar(const cumulus_metar *metar, double height_m, double wind[3]) {
    static const double BOUNDARY_LAYER_M = 600.0;
    static const double LEAST_SHEAR_PER_S = 0.002;
    static const double GREATEST_SPEED = 1000.0;
    const double measured = metar->has_wind_speed ? metar->wind_speed : 0.0;
    const double gain = pow(fmin(fmax(height_m, 10.0), BOUNDARY_LAYER_M) / 10.0, 1.0 / 7.0);
    const double speed = fmin(fmax(gain * measured, LEAST_SHEAR_PER_S * height_m), GREATEST_SPEED);
    const double from = metar->wind_direction;
    /* To the centimetre a second, so that a saved scene is easy to read. Adding 0 turns -0 to 0. */
    wind[0] = round(100.0 * speed * (metar->has_wind_direction ? -sin(from) : 1.0)) / 100.0 + 0.0;
    wind[1] = 0.0;
    wind[2] = round(100.0 * speed * (metar->has_wind_direction ? cos(from) : 0.0)) / 100.0 + 0.0;
}

typedef struct builder {
    const cumulus_metar *metar;
    const sky *seen;
    double elevation;
    cml_io_reported_layers *result;
} builder;

static void add_layer(const builder *build, uint32_t type, double coverage, double height_m,
                      double room_m) {
    const double usual_m = type == CUMULUS_CLOUD_NIMBOSTRATUS
                               ? NIMBOSTRATUS_THICKNESSES_M[build->seen->steady_rain]
                               : THICKNESSES_M[type];
    cumulus_layer *layer = &build->result->layers[build->result->count++];
    cumulus_layer_init(layer, sizeof *layer);
    layer->type = type;
    layer->coverage = (float)coverage;
    layer->base = (float)(build->elevation + height_m);
    const double most_m = type == CUMULUS_CLOUD_STRATUS && height_m < THIN_BELOW_M
                              ? fmax(round(THICKNESS_PER_HEIGHT * height_m), THINNEST_LAYER_M)
                              : INFINITY;
    layer->thickness = (float)fmin(fmax(fmin(usual_m, room_m), LEAST_THICKNESS_M), most_m);
    cml_io_wind_of_metar(build->metar, height_m, layer->wind);
}

/* Up to the next group that has no towers. Those rise through a deck, and leave it whole. */
static double room_above(const sky *seen, size_t index) {
    for (size_t i = index + 1; i < seen->count; i++) {
        if (!seen->clouds[i].convection) {
            return seen->clouds[i].height - seen->clouds[index].height;
        }
    }
    return INFINITY;
}

/* Adds one layer for a group, or two if there are enough to spare. Returns what they cover. */
static double add_group(const builder *build, size_t index, double coverage) {
    const sky *seen = build->seen;
    const cumulus_metar_cloud *cloud = &seen->clouds[index];
    /* One is left for fog. */
    const bool may_split = build->result->count + (seen->count - index) + 1 < CUMULUS_MAX_LAYERS;
    const double room_m = room_above(seen, index);
    const uint32_t type = type_of(seen, index);
    if (cloud->convection) {
        coverage = fmax(coverage, TOWER_COVERAGES[0]);
        const bool is_split = may_split && coverage > TOWER_COVERAGES[1] + LEAST_COVERAGE;
        const double towers = is_split ? TOWER_COVERAGES[1] : coverage;
        if (is_split) {
            add_layer(build, type, (coverage - towers) / (1.0 - towers), cloud->height, room_m);
        }
        add_layer(build,
                  cloud->convection == CUMULUS_METAR_CONVECTION_CUMULONIMBUS
                      ? CUMULUS_CLOUD_CUMULONIMBUS
                      : CUMULUS_CLOUD_TOWERING_CUMULUS,
                  towers, cloud->height + (is_split ? TOWER_LIFT_M : 0.0), INFINITY);
        return coverage;
    }
    add_layer(build, type, coverage, cloud->height, room_m);
    /* The ragged base of nimbostratus would reach the ground from so low, so it is further up. */
    const double stratus_m = THICKNESSES_M[CUMULUS_CLOUD_STRATUS];
    if (may_split && type == CUMULUS_CLOUD_STRATUS && coverage == 1.0 &&
        index == raining_deck(seen) && room_m > stratus_m) {
        add_layer(build, CUMULUS_CLOUD_NIMBOSTRATUS, 1.0, cloud->height + stratus_m,
                  room_m - stratus_m);
    }
    return coverage;
}

cml_io_reported_layers cml_io_layers_of_metar(const cumulus_metar *metar, double elevation) {
    const sky seen = sky_of(metar);
    const uint32_t towers = cml_io_has_qualifier(metar, CUMULUS_METAR_QUALIFIER_THUNDER)
                                ? CUMULUS_METAR_CONVECTION_CUMULONIMBUS
                                : CUMULUS_METAR_CONVECTION_TOWERING_CUMULUS;
    cml_io_reported_layers result = {.is_known = metar->is_clear || seen.count > 0,
                                     .storm_base = elevation + height_of_towers(&seen, towers)};
    const builder build = {metar, &seen, elevation, &result};
    double total = 0.0;
    bool has_ceiling = false;
    for (size_t i = 0; i < seen.count; i++) {
        total += (1.0 - total) * add_group(&build, i, own_coverage(&seen, i, total));
        has_ceiling = has_ceiling || seen.clouds[i].cover >= CUMULUS_METAR_COVER_BROKEN;
        result.ceiling = has_ceiling ? result.ceiling : result.count;
    }
    return result;
}
