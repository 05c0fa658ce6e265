// The textures that passes make for the host.
#ifndef CML_OUTPUT_OUTPUTS_H
#define CML_OUTPUT_OUTPUTS_H

#include "core/matrix.h"
#include "gl/kernel.h"
#include "gl/readback.h"
#include "gl/texture.h"

#include <cglm/types.h>

#include "output/layout.h"

#define CML_PASS_TEXTURE(name, format, levels, ...) \
    { name, format, {__VA_ARGS__}, levels, CML_ACCOUNT_PASS }

// Indices into cml_outputs.textures: those of a view, of a shadow pass and of an environment pass.
enum {
    CML_OUTPUT_DEEP, // unfiltered; see shaders/output/deep_pixel.glsl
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
    cml_vector up; // at the eye
    int scroll[2]; // the map's offset in the deep image, which wraps round
    uint32_t interleave_phase;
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

// Recreates the textures, unless they already have those sizes. On failure nothing changes.
cumulus_result cml_outputs_fit(cml_outputs *outputs, cml_gl *gl, const cml_texture_desc *descs,
                               int count);
// `has_gl` is false if the GL context is gone.
void cml_outputs_stop(cml_outputs *outputs, cml_gl *gl, bool has_gl);

// Filters the deep image into the depth texture, and into `shadow` unless that is cml_no_texture.
void cml_outputs_filter_deep_image(const cml_outputs *outputs, cml_gl *gl, bool has_clouds,
                                   const cml_texture *shadow);

#endif
