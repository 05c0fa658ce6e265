// Adds what is too brief for the history to the resolved clouds: the glow and the bolts of
// lightning, and in front of all the drops and flakes.
#include "render/camera.glsl"
#include "weather/precipitation_light.glsl"
#include "weather/precipitation_record.h"

layout(local_size_x = 32, local_size_y = 16) in;
uniform sampler2D clouds;
uniform sampler2D glow;                               // see weather/glow.comp
layout(r32ui) readonly uniform uimage2D stroke_image; // see weather/strokes.glsl
layout(rgba16f) writeonly uniform image2D overlaid;
layout(std140) uniform parameters {
    bool has_clouds;
    bool has_strokes;
    bool has_glow;
    float nearest_flash_m;
    float flash_irradiance; // at the eye, exposed
};

const vec3 LIGHTNING_COLOUR = vec3(LIGHTNING_RED, LIGHTNING_GREEN, 1.0);
// A drop shows the sky above it, and a flake is white. The share of sunlight is set by eye.
const vec3 PARTICLE_VIEW = vec3(0.0, 0.9, 0.0);
const float PARTICLE_GAIN = 1.25;
const float PARTICLE_SUN_SHARE = 0.06;

float glow_at(ivec2 pixel, float transmittance) {
    float side = float(GLOW_BLOCK_RAYS * ray_grid.block_side);
    vec2 size = ceil(vec2(camera.viewport.zw) / side);
    vec4 found = vec4(0.0);
    // Four taps hide the rays' jitter.
    for (int i = 0; i < 4; i++) {
        vec2 at = (vec2(pixel) + 0.5) / side + vec2(i & 1, i >> 1) - 0.5;
        found +=
            0.25 * textureLod(glow, within_written(at, size) / vec2(textureSize(glow, 0)), 0.0);
    }
    // Geometry that is nearer than the flash hides the air around it.
    float open = saturate(geometry_distance(pixel, ray_through(pixel)) / nearest_flash_m);
    return (1.0 - transmittance) * found.x / max(found.y, 0.02) +
           open * open * mix(found.z, found.w, transmittance);
}

vec3 particle_radiance() {
    float sunlit = planet.has_atmosphere != 0
                       ? 1.0 - cover_over(overcast_over_eye(), planet.eye_altitude_m)
                       : 0.0;
    return PARTICLE_GAIN * diffuse_radiance_at(vec3(0.0), PARTICLE_VIEW) +
           PARTICLE_SUN_SHARE *
               (sunlit * sunlit * key_light_at(vec3(0.0)) + flash_irradiance * LIGHTNING_COLOUR);
}

shared vec3 particle_colour;

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        particle_colour = particle_radiance();
    }
    memoryBarrierShared();
    barrier();
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, camera.viewport.zw))) {
        return;
    }
    vec4 layer = has_clouds ? texelFetch(clouds, pixel, 0) : vec4(0.0, 0.0, 0.0, 1.0);
    uint strokes = has_strokes ? imageLoad(stroke_image, pixel).r : 0u;
    float flash = unpackHalf2x16(strokes).y + (has_glow ? glow_at(pixel, layer.a) : 0.0);
    if (flash > 0.0) {
        layer.rgb += flash * LIGHTNING_COLOUR;
        // A layer that hides nothing is not blended. One that is tone-mapped cannot outshine its
        // opacity.
        layer.a = min(layer.a, target.output_kind == OUTPUT_LINEAR ? 0.999 : 0.999 * exp(-flash));
    }
    if ((strokes & 0xffffu) != 0u) {
        float passed = exp(-float(strokes & 0xffffu) / PARTICLE_DEPTH_STEPS);
        layer = vec4(mix(particle_colour, layer.rgb, passed), layer.a * passed);
    }
    imageStore(overlaid, pixel, rounded_layer(vec4(min(layer.rgb, MAX_RADIANCE), layer.a)));
}
