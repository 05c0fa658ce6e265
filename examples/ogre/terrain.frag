// Grass, in the light of the sky and the shadow of the clouds.
#include "include/cumulus/cumulus.glsl"

uniform vec3 to_key;
uniform vec3 key_irradiance;
uniform vec3 ambient[9];
uniform mat4 shadow_from_world;
// Ogre validates a program before it sets these, so they must differ from the start.
layout(binding = 14) uniform sampler2D shadow_texture;
layout(binding = 15) uniform sampler2DArray shadow_depth;

in vec3 world;
in vec3 world_normal;
out vec4 colour;

const vec3 ALBEDO = vec3(0.09, 0.16, 0.04);

void main() {
    vec3 normal = normalize(world_normal);
    float sunny =
        cumulus_shadow_at(shadow_texture, shadow_depth, (shadow_from_world * vec4(world, 1.0)).xyz);
    vec3 irradiance = sunny * max(dot(normal, to_key), 0.0) * key_irradiance +
                      cumulus_ambient_on(ambient, normal);
    colour = vec4(ALBEDO * irradiance / 3.14159265, 1.0);
}
