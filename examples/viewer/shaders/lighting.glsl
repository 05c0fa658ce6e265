// Light on the host's surfaces. Points are in the world's axes, from the eye. All light is exposed.
#include "examples/viewer/shaders/units.h"
#include "include/cumulus/cumulus.glsl"

const float PI = 3.14159265;

uniform vec3 to_key;
uniform vec3 key_irradiance;
uniform vec3 ambient[9];
uniform mat4 shadow_from_eye;
layout(binding = UNIT_SHADOW) uniform sampler2D shadow_texture;
layout(binding = UNIT_SHADOW_DEPTH) uniform sampler2DArray shadow_depth;
layout(binding = UNIT_ENVIRONMENT) uniform samplerCube environment;

uniform int lamp_count;
uniform vec4 lamp_places[MOST_LIT_LAMPS];      // and its range
uniform vec4 lamp_directions[MOST_LIT_LAMPS];  // and the cosine at which it ends
uniform vec4 lamp_intensities[MOST_LIT_LAMPS]; // and the cosine at which it starts to fade

// The sun's or the moon's irradiance, through the clouds.
vec3 key_light_at(vec3 point) {
    vec3 at = (shadow_from_eye * vec4(point, 1.0)).xyz;
    return key_irradiance * cumulus_shadow_at(shadow_texture, shadow_depth, at);
}

// The irradiance from the scene's other lights, which nothing shadows.
vec3 lamp_light_on(vec3 point, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < lamp_count; i++) {
        vec3 to_lamp = lamp_places[i].xyz - point;
        float metres = max(length(to_lamp), 1.0);
        to_lamp /= metres;
        float cone = smoothstep(lamp_directions[i].w, lamp_intensities[i].w,
                                -dot(to_lamp, lamp_directions[i].xyz));
        float reach = 1.0 - smoothstep(0.3, 1.0, metres / lamp_places[i].w);
        sum += lamp_intensities[i].rgb *
               (cone * reach * max(dot(normal, to_lamp), 0.0) / (metres * metres));
    }
    return sum;
}

// `openness` is the share of the sky that the surface sees.
vec3 matte(vec3 albedo, vec3 point, vec3 normal, vec3 key_light, float openness) {
    return albedo / PI *
           (key_light * max(dot(normal, to_key), 0.0) +
            openness * cumulus_ambient_on(ambient, normal) + lamp_light_on(point, normal));
}

// The share that a clear coat reflects (Schlick 1994).
float reflectance(vec3 normal, vec3 to_eye, float head_on) {
    return mix(head_on, 1.0, pow(1.0 - clamp(dot(normal, to_eye), 0.0, 0.999), 5.0));
}

// What a mirror of some roughness shows: the sky with its clouds, and the key light's glint (GGX).
vec3 mirrored(vec3 normal, vec3 to_eye, vec3 key_light, float roughness) {
    float level = log2(max(roughness * float(textureSize(environment, 0).x) / 8.0, 1.0));
    float facing = max(dot(normal, normalize(to_eye + to_key)), 0.0);
    float spread = mix(1.0, roughness * roughness, facing * facing);
    float glint =
        roughness * roughness / (4.0 * PI * spread * spread * max(dot(normal, to_eye), 0.3));
    return textureLod(environment, reflect(-to_eye, normal), level).rgb +
           key_light * (glint * smoothstep(0.0, 0.05, dot(normal, to_key)));
}
