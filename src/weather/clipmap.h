// A layer's cascades for one focus. Usually they are nested grids around the eye, each twice as
// wide and as coarse as the one before. For a long lens they are insets, in a row along its view.
// Either way they are ordinary volumes of the field, which the wind carries whole.
#ifndef CML_WEATHER_CLIPMAP_H
#define CML_WEATHER_CLIPMAP_H

#include "field/field.h"
#include "weather/chart.h"
#include "weather/conditions.h"

enum { CML_MAX_LEVELS = 9, CML_INSETS = 8 };

// Where a cascade is to be.
typedef struct cml_cascade_aim {
    int level;        // its cells are the finest, doubled this many times
    double centre[2]; // on the chart
} cml_cascade_aim;

// What a cascade holds, or is to hold.
typedef struct cml_cascade_plan {
    int level;
    double corner[2]; // on the chart, in cells
    cml_chart chart;  // its foot is the origin of the record's level frame
    struct layer_record record;
    cml_slab slab;
    const cml_map *map;
    uint64_t map_revision;
    double time, evolved_time, heading;
} cml_cascade_plan;

typedef struct cml_cascade {
    cumulus_volume volume;
    cml_cascade_plan plan;
    bool is_built;
    uint64_t reached_frame; // the latest in which the rays of any pass could reach it
} cml_cascade;

// All zero while its focus is not in use.
typedef struct cml_clipmap {
    int count;
    cml_cascade cascades[CML_MAX_LEVELS];
    cml_chart chart; // under the focus
    cml_condition_grid conditions;
    int coarsening; // of insets: the half levels by which they fall short of their lens
} cml_clipmap;

// Gives it slots in the field. On failure it has none.
cumulus_result cml_clipmap_start(cml_clipmap *clipmap, const cml_cloud_kind *kind, cml_field *field,
                                 cml_gl *gl, uint32_t resolution, bool has_insets);
// Frees them, with no GL call.
void cml_clipmap_stop(cml_clipmap *clipmap, cml_field *field);

double cml_cell_m(const cml_cloud_kind *kind, int level);
double cml_half_width_m(const cml_clipmap *clipmap, const cml_cloud_kind *kind, int level);
// The distance from the eye to which a nested cascade serves when the eye is at its centre.
double cml_ring_radius_m(const cml_clipmap *clipmap, const cml_cloud_kind *kind, int level);
// The distance beyond which only the layer's shell is drawn, at most.
double cml_clipmap_reach_m(const cml_clipmap *clipmap, const cml_layer *layer,
                           const cml_site *site);
// Whether the layer comes near enough to an eye for rays to use that nested cascade.
bool cml_clipmap_needs(const cml_clipmap *clipmap, const cml_layer *layer, int level,
                       const cml_site *site);

// `site` is that of the clipmap's focus.
cml_cascade_plan cml_cascade_plan_for(const cml_clipmap *clipmap, const cml_cascade *cascade,
                                      cml_cascade_aim aim, const cml_mapped_layer *mapped,
                                      const cml_site *site);
// Where a built one is.
cml_cascade_aim cml_cascade_aim_of(const cml_cascade *cascade, const cml_cloud_kind *kind);
// A point's distance from a built cascade's centre along either axis, as a share of its half width.
double cml_cascade_offset(const cml_cascade *cascade, const cml_cloud_kind *kind,
                          const double point[2]);

#endif
