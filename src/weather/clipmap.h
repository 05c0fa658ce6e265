// One layer of the weather: nested grids around the camera, each twice as wide and as coarse as the
// one before. They are ordinary volumes of the field, which the wind carries whole.
#ifndef CML_WEATHER_CLIPMAP_H
#define CML_WEATHER_CLIPMAP_H

#include "field/field.h"
#include "weather/layer.h"

#include <cglm/types.h>

#include "weather/cascade_record.h"

enum { CML_MAX_LEVELS = 9 };

// What a cascade holds, or is to hold.
typedef struct cml_cascade_plan {
    struct cascade_record record;
    double corner[2]; // east and south, in cells, before they wrap
    const cml_map *map;
    uint64_t map_revision;
} cml_cascade_plan;

typedef struct cml_cascade {
    cumulus_volume volume;
    cml_cascade_plan plan;
    bool is_built;
    uint64_t reached_frame; // the latest in which the rays of any pass could reach it
} cml_cascade;

typedef struct cml_clipmap {
    int level_count;
    cml_cascade cascades[CML_MAX_LEVELS];
} cml_clipmap;

// What all layers share at one moment.
typedef struct cml_weather_moment {
    double time;
    double evolved_time;
    cml_vector eye; // of the primary pass
    const cml_map *shared_map;
} cml_weather_moment;

// Gives it slots in the field. After a failure it can only be destroyed.
cumulus_result cml_layer_add_cascades(cml_layer *layer, cml_field *field, cml_gl *gl,
                                      uint32_t resolution);
// What a cascade should hold.
cml_cascade_plan cml_layer_plan(const cml_layer *layer, int level,
                                const cml_weather_moment *moment);
// Whether the layer comes near enough to an eye for rays to use that cascade.
bool cml_layer_is_in_reach(const cml_layer *layer, int level, cml_vector eye);
// The eye's distance from a built cascade's centre, as a share of its half width.
double cml_layer_eye_offset(const cml_layer *layer, int level, const cml_weather_moment *moment);
// The share of the sky that it covers, and the share of diffuse light that gets through that.
float cml_layer_cover(const cml_layer *layer);
float cml_layer_diffuse_transmittance(const cml_layer *layer);
// Brings the cascades' volumes up to date with their plans, the wind and the eye.
void cml_layer_place(cml_layer *layer, const cml_weather_moment *moment);

#endif
