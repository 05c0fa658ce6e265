/* Divides a report's visibility between precipitation, fog and the air. */
#include "io/metar/sky.h"

#include "io/metar/visibility.h"
#include "io/scene/host_space.h"

#include <math.h>
#include <string.h>

/* The air has no top, so it takes no visibility under this: it would whiten the sky aloft. */
static const double LEAST_AIR_VISIBILITY_M = 8000.0;
/* Precipitation may take this share of the extinction, even if that leaves the air very clear. */
static const double PRECIPITATION_SHARE = 0.8;

/* Fog reaches this far under the field, for the ground around it. */
static const double FOG_FOOTING_M = 100.0;
/* Its top over the field is this share of the visibility in it, so that the sky shows through, and
 * within the range of ground fog to the haze of a boundary layer. */
static const double FOG_TOP_PER_VISIBILITY = 0.25;
static const double FOG_TOPS_M[2] = {90.0, 1000.0};
/* It goes this far into a ceiling, to leave no clear gap under it. */
static const double FOG_OVERLAP_M = 30.0;
static const double FOG_DENSITIES[2] = {0.01, 10.0}; /* the range of a layer's */

/* The mean top of a layer of fog is at 0.86 of its thickness, and at most 70 m under its own. */
static double thickness_for(double depth_m) {
    return fmin(depth_m / 0.86, depth_m + 70.0);
}

static cumulus_layer fog_of(const cumulus_metar *metar, const cml_io_reported_layers *cloud,
                            double elevation, double metres) {
    const double ceiling_m = cloud->ceiling < cloud->count
                                 ? cloud->layers[cloud->ceiling].base - elevation + FOG_OVERLAP_M
                                 : INFINITY;
    bool is_obscured = false;
    for (uint32_t i = 0; i < metar->cloud_count; i++) {
        is_obscured = is_obscured || metar->clouds[i].cover == CUMULUS_METAR_COVER_OBSCURED;
    }
    const double usual_m = is_obscured ? ceiling_m : FOG_TOP_PER_VISIBILITY * metres;
    const double top_m = fmax(fmin(fmin(usual_m, ceiling_m), FOG_TOPS_M[1]), FOG_TOPS_M[0]);
    cumulus_layer fog;
    cumulus_layer_init(&fog, sizeof fog);
    fog.type = CUMULUS_CLOUD_FOG;
    fog.coverage = 1.0F;
    fog.base = (float)(elevation - FOG_FOOTING_M);
    fog.thickness = (float)round(thickness_for(FOG_FOOTING_M + top_m));
    fog.density =
        (float)fmin(fmax(CUMULUS_FOG_VISIBILITY / metres, FOG_DENSITIES[0]), FOG_DENSITIES[1]);
    cml_io_wind_of_metar(metar, 0.0, fog.wind);
    return fog;
}

cml_io_reported_sky cml_io_sky_of_metar(const cumulus_metar *metar, double elevation) {
    cml_io_reported_sky sky = {.cloud = cml_io_layers_of_metar(metar, elevation)};
    const double visibility = cml_io_visibility_of_metar(metar);
    if (visibility == 0.0) {
        cml_io_add_precipitation(metar, elevation, 0.0, INFINITY, &sky);
        return sky;
    }
    const double clear_air_m = cml_io_clear_air_visibility(metar);
    const double total = CML_IO_VISIBLE_DEPTH / visibility;
    const double beyond_air = total - CML_IO_VISIBLE_DEPTH / clear_air_m;
    const double falling = cml_io_add_precipitation(
        metar, elevation, visibility, fmax(beyond_air, PRECIPITATION_SHARE * total), &sky);
    sky.air_visibility = visibility / (1.0 - falling / total);
    sky.has_fog = sky.air_visibility < LEAST_AIR_VISIBILITY_M;
    if (sky.has_fog) {
        sky.air_visibility = clear_air_m;
        sky.fog =
            fog_of(metar, &sky.cloud, elevation, CML_IO_VISIBLE_DEPTH / (beyond_air - falling));
    }
    return sky;
}

size_t cml_io_list_layers(const cml_io_reported_sky *sky,
                          cumulus_layer layers[CUMULUS_MAX_LAYERS]) {
    size_t count = sky->cloud.count;
    memcpy(layers, sky->cloud.layers, count * sizeof *layers);
    if (sky->has_fog) {
        count -= count == CUMULUS_MAX_LAYERS;
        layers[count++] = sky->fog;
    }
    return count;
}

cumulus_storm cml_io_storm_at(const cumulus_context *context, const cml_io_reported_sky *sky,
                              const cumulus_place *field) {
    const double metres_per_unit = cml_io_space_of(context).metres_per_unit;
    const double *offset = sky->storm.position;
    cumulus_storm storm = sky->storm;
    for (int axis = 0; axis < 3; axis++) {
        storm.position[axis] =
            field->position[axis] +
            (offset[0] * field->east[axis] - offset[2] * field->north[axis]) / metres_per_unit;
    }
    return storm;
}
