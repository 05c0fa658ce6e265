// A layer at one moment, as its function takes it.
#ifndef CML_WEATHER_DESCRIBE_H
#define CML_WEATHER_DESCRIBE_H

#include "weather/layer.h"

#include <cglm/types.h>

#include "weather/layer_record.h"

// What all layers share.
typedef struct cml_weather_moment {
    double time;
    double evolved_time;
    uint32_t seed;
    float variety;
} cml_weather_moment;

// A layer with the map that applies to it, which may be NULL.
typedef struct cml_mapped_layer {
    const cml_layer *layer;
    const cml_map *map;
    const cml_weather_moment *moment;
} cml_mapped_layer;

// The heights that a layer's cascades span, in metres from its base.
typedef struct cml_slab {
    double bottom_m, top_m;
    double floor_m; // cloud is cut off below this
} cml_slab;

cml_slab cml_layer_slab(const cml_layer *layer);
float cml_layer_extinction(const cml_layer *layer);

// How far its controls have moved from those of a record, as a change of coverage that would show
// as much.
float cml_change_of_form(const cumulus_layer *layer, const struct layer_record *record);

// From the site's level frame to that in which the layer's clouds stand still.
cml_matrix cml_layer_from_level(const cml_mapped_layer *mapped, const cml_site *site);

// The period of the detail noise in cells of that width, and the shift of the lattice that warps
// it.
double cml_detail_size_m(const cml_cloud_kind *kind, double cell_m);
int cml_warp_shift(const cml_cloud_kind *kind, double cell_m);
// From a level frame, with the height over the base for Y, to that noise's periods.
cml_matrix cml_noise_from_level(const cml_mapped_layer *mapped, const cml_site *site,
                                cml_matrix layer_from_level, double cell_m);

// For any level frame near the site.
struct layer_record cml_describe_layer(const cml_mapped_layer *mapped, const cml_site *site,
                                       cml_matrix layer_from_level);

#endif
