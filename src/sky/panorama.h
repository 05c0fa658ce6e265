// The sky-view and aerial-perspective tables. shaders/sky/panorama.glsl has their layout.
#ifndef CML_SKY_PANORAMA_H
#define CML_SKY_PANORAMA_H

#include "sky/tables.h"

enum {
    CML_PANORAMA_HAZE_COLOUR,
    CML_PANORAMA_HAZE_EXTINCTION,
    CML_PANORAMA_SKY_VIEW,
    CML_PANORAMA_TEXTURES
};

typedef struct cml_panorama {
    cml_texture textures[CML_PANORAMA_TEXTURES];
    uint64_t key; // a hash of the inputs that they were integrated for
} cml_panorama;

cumulus_result cml_panorama_start(cml_panorama *panorama, cml_gl *gl);

// Fills in the eye's altitude and horizon, and the azimuth toward which columns crowd.
void cml_panorama_aim(const struct air_record *air, double altitude_m, const float to_light[3],
                      struct daylight_record *daylight);

// Integrates them again if the precomputed tables or the light have changed.
void cml_panorama_update(cml_panorama *panorama, cml_gl *gl, const cml_sky_resources *sky,
                         const cml_table_set *tables, const struct daylight_record *daylight);

#endif
