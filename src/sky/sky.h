// A context's sky, with or without an atmosphere: what cumulus_render asks of it.
#ifndef CML_SKY_SKY_H
#define CML_SKY_SKY_H

#include "core/site.h"
#include "sky/coarse_tables.h"
#include "sky/composite.h"
#include "sky/heavens.h"
#include "sky/overcast.h"
#include "sky/shafts.h"
#include "sky/terrain.h"
#include "sky/view_tables.h"

struct cumulus_atmosphere {
    cumulus_context *context;
    cumulus_atmosphere_desc desc;
    cumulus_heavens heavens;
    cml_tables tables;
    cml_coarse_tables coarse_tables;
    cml_view_tables view_tables;
    cml_texture shafts;
    cml_compositor compositor;
};

typedef struct cml_sky {
    cumulus_atmosphere *atmosphere; // or NULL
    cml_terrain terrain;
    // What the weather does to the air.
    cml_deck_map deck_map;
    float weather_haze_per_m;
    bool may_precipitate;
    uint64_t precipitation_key; // a hash of its settings
    cml_buffer buffer;
    cml_sky_block block; // of the frame being drawn
} cml_sky;

cumulus_result cml_sky_start(cml_sky *sky, cml_gl *gl);
void cml_sky_stop(cml_sky *sky, cml_gl *gl);

float cml_sky_planet_radius(const cml_sky *sky);

// The host's unit of light: its sun over the default one, or 1 with no atmosphere.
double cml_sky_light_unit(const cml_sky *sky);

struct planet_record cml_sky_planet(const cml_sky *sky, const cml_site *site);

// Fills in the block's sun, moon and stars, and returns the key light. There must be an atmosphere.
// `is_picture` is false for a debug view, which has no haze.
cml_key_light cml_sky_describe(cml_sky *sky, const cml_space *space, const cml_site *site,
                               double exposure, bool is_picture);

cml_sky_resources cml_sky_resources_of(const cml_sky *sky);

// Allocates what is needed to composite a viewport of that size into the target.
cumulus_result cml_sky_prepare(cml_sky *sky, cml_gl *gl, const cml_target *target,
                               const int size[2]);

// Advances any rebuild of the precomputed tables, uploads the block and updates the view tables.
void cml_sky_update(cml_sky *sky, cml_gl *gl, const cml_frame_block *frame,
                    cml_scheduler *scheduler);

// Whether the frame may need the froxel grid: for light shafts, or for precipitation.
bool cml_sky_has_shafts(const cml_sky *sky, const cml_frame_block *frame);

// Whether the frame has sky or haze, and so needs cml_sky_composite in place of the plain one.
bool cml_sky_is_drawn(const cml_sky *sky, const cml_frame_block *frame);
// `clouds` may be cml_no_texture.
void cml_sky_composite(const cml_sky *sky, cml_gl *gl, const cml_shared_sets *shared,
                       const cml_frame_block *frame, const cml_texture *clouds,
                       const cml_target *target);

#endif
