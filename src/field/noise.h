// The tiling 3D noise that shapes and erodes clouds.
#ifndef CML_FIELD_NOISE_H
#define CML_FIELD_NOISE_H

#include "gl/texture.h"

enum { CML_NOISE_SHAPE, CML_NOISE_DETAIL, CML_NOISE_TEXTURES };

// Makes both, with their mip levels.
cumulus_result cml_noise_create(cml_gl *gl, cml_texture textures[CML_NOISE_TEXTURES]);

#endif
