// A context's sky, with or without an atmosphere: what cumulus_render asks of it.
#ifndef CML_SKY_SKY_H
#define CML_SKY_SKY_H

#include "sky/coarse_tables.h"
#include "sky/heavens.h"
#include "sky/overcast.h"
#include "sky/overlay.h"
#include "sky/panorama.h"
#include "sky/shafts.h"

#include "render/frame_record.h"

struct cumulus_atmosphere {
    cumulus_context *context;
    cumulus_atmosphere_desc desc;
    cumulus_heavens heavens;
    cml_tables tables;
    cml_coarse_tables coarse_tables;
    cml_panorama panorama;
    cml_shafts shafts;
    cml_overlay overlay;
};

typedef struct cml_sky {
    cumulus_atmosphere *atmosphere; // or NULL
    cml_overcast overcast;
    cml_buffer buffer;
    // A 2D and a 3D texel, for the march's samplers while there is no atmosphere.
    cml_texture blanks[2];
    // Of the frame being drawn, as shaders/sky/medium.glsl declares it.
    struct {
        struct air_record air;
        struct daylight_record daylight;
        struct display_record display;
    } block;
} cml_sky;

cumulus_result cml_sky_start(cml_sky *sky, cml_gl *gl);
void cml_sky_stop(cml_sky *sky, cml_gl *gl);

float cml_sky_planet_radius(const cml_sky *sky);

// Fills in the record's planet, and with an atmosphere its key light.
void cml_sky_describe(cml_sky *sky, const cml_space *space, cml_vector eye, double exposure,
                      struct frame_record *record);

// Makes sure that there is room to draw a viewport of that size into the target.
cumulus_result cml_sky_prepare(cml_sky *sky, cml_gl *gl, const cml_target *target,
                               const int size[2]);

// Carries on any rebuild, brings the panorama up to date, and binds all that sky/air.glsl reads.
// It replaces UNIT_SOURCE and the images.
void cml_sky_update(cml_sky *sky, cml_gl *gl, const struct frame_record *record,
                    cml_scheduler *scheduler);

// Whether the frame shows what clouds and lamps do to the air, if it has either.
bool cml_sky_has_shafts(const cml_sky *sky, const struct frame_record *record);

// Whether the frame has sky or haze, and so takes the call below in place of the plain composite.
bool cml_sky_is_drawn(const cml_sky *sky, const struct frame_record *record);
// `clouds` is NULL if there are none.
void cml_sky_composite(cml_sky *sky, cml_gl *gl, const struct frame_record *record,
                       const cml_texture *clouds, const cml_target *target);

#endif
