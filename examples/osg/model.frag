// A matte surface, in the light of the sky and the shadow of the clouds.
#include "include/cumulus/cumulus.glsl"

uniform vec4 paint;
uniform vec3 to_key;
uniform vec3 key_irradiance;
uniform vec3 ambient[9];
uniform mat4 shadow_from_view;
layout(binding = 1) uniform sampler2D shadow_texture;
layout(binding = 2) uniform sampler2DArray shadow_depth;

// For transparent things.
layout(binding = 3) uniform sampler2D cloud_colour;
layout(binding = 4) uniform sampler2DArray cloud_depth;
layout(binding = 5) uniform sampler3D haze;

in vec3 in_view;
in vec3 world_normal;
out vec4 colour;

void main() {
    vec3 normal = normalize(world_normal);
    float lit = cumulus_shadow_at(shadow_texture, shadow_depth,
                                  (shadow_from_view * vec4(in_view, 1.0)).xyz);
    vec3 irradiance =
        lit * max(dot(normal, to_key), 0.0) * key_irradiance + cumulus_ambient_on(ambient, normal);
    colour = vec4(paint.rgb * irradiance / 3.14159265, paint.a);
    if (paint.a < 1.0) {
        vec2 uv = gl_FragCoord.xy / vec2(textureSize(cloud_colour, 0));
        colour.rgb = cumulus_veiled(
            cumulus_veil_at(cloud_colour, cloud_depth, haze, uv, length(in_view)), colour.rgb);
    }
}
