// Transparent things are drawn after the clouds, so they put the cloud and the air before
// themselves.
#include "examples/viewer/shaders/units.h"
#include "include/cumulus/cumulus.glsl"

layout(binding = UNIT_CLOUD_COLOUR) uniform sampler2D cloud_colour;
layout(binding = UNIT_CLOUD_DEPTH) uniform sampler2DArray cloud_depth;
layout(binding = UNIT_HAZE) uniform sampler3D haze;

vec4 veiled(vec4 surface, vec3 from_eye) {
    vec2 uv = gl_FragCoord.xy / vec2(textureSize(cloud_colour, 0));
    cumulus_veil veil = cumulus_veil_at(cloud_colour, cloud_depth, haze, uv, length(from_eye));
    return vec4(cumulus_veiled(veil, surface.rgb), surface.a);
}
