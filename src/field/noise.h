// The tiling 3D noise that shapes and erodes clouds. Its textures exist from the start, and are
// filled when something first needs them: a software renderer takes half a second over that.
#ifndef CML_FIELD_NOISE_H
#define CML_FIELD_NOISE_H

#include "gl/texture.h"

enum { CML_NOISE_SHAPE, CML_NOISE_DETAIL, CML_NOISE_WHITE, CML_NOISE_TEXTURES };

typedef struct cml_noise {
    cml_texture textures[CML_NOISE_TEXTURES];
    bool is_generated;
} cml_noise;

// The texels are undefined until cml_noise_generate.
cumulus_result cml_noise_create(cml_noise *noise, cml_gl *gl);
void cml_noise_destroy(cml_noise *noise, cml_gl *gl);

// Compiles what cml_noise_generate runs. It has been called once any volume has content.
cumulus_result cml_noise_prepare(cml_gl *gl);
// Fills the textures and their mip levels, unless that has been done.
void cml_noise_generate(cml_noise *noise, cml_gl *gl);

#endif
