// The textures that passes make for the host.
#ifndef CML_OUTPUT_OUTPUTS_H
#define CML_OUTPUT_OUTPUTS_H

#include "core/matrix.h"
#include "gl/kernel.h"
#include "gl/readback.h"
#include "gl/texture.h"

#include <cglm/types.h>

#include "output/layout.h"

// A pass has the first few, of one of the three kinds.
enum {
    CML_OUTPUT_PARTS, // as its rays found them; see shaders/output/parts.glsl
    CML_OUTPUT_DEPTH,
    CML_OUTPUT_COLOUR,
    CML_OUTPUT_HAZE,
    CML_OUTPUT_TEXTURES,

    CML_OUTPUT_SHADOW = CML_OUTPUT_COLOUR,

    CML_OUTPUT_FACES = 0,
    CML_OUTPUT_CUBE
};

// All zero before a pass's first frame.
typedef struct cml_outputs {
    cml_texture textures[CML_OUTPUT_TEXTURES];
    cml_vector to_light; // in a map's latest frame

    // Of a shadow pass.
    bool has_centre;
    cml_vector centre;
    int scroll[2]; // where in the parts, which wrap round, the map's first texel is
    uint32_t turn;
    cml_matrix shadow_from_host;

    // Of an environment pass.
    bool has_every_face;
    int next_face;
    cml_buffer sums;
    cml_readback readback;
    uint64_t ambient_frame; // 0 while `ambient` is an estimate
    float ambient[HARMONICS][3];
    uint64_t first_wanted_frame; // harmonics of an earlier frame are of another scene
    // The latest estimate, and its frame.
    uint64_t estimate_frame;
    float estimate[HARMONICS][3];
} cml_outputs;

// Replaces the textures, unless they are those already. On failure they are as they were.
cumulus_result cml_outputs_fit(cml_outputs *outputs, cml_gl *gl, const cml_texture_desc *descs,
                               int count);
// `has_gl` is false if the GL context is gone.
void cml_outputs_stop(cml_outputs *outputs, cml_gl *gl, bool has_gl);

// Fills the depth texture from the parts, and `shadow` with their transmittance unless it is
// cml_no_texture.
void cml_outputs_smooth_parts(const cml_outputs *outputs, cml_gl *gl, bool has_clouds,
                              const cml_texture *shadow);

#endif
