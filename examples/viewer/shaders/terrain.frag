// Grass, woods, rock, snow and water.
#include "examples/viewer/shaders/lighting.glsl"
#include "examples/viewer/shaders/relief.glsl"

layout(binding = UNIT_GRAIN) uniform sampler2D grain;
uniform float wave_drift;  // 0 to 1, repeating
uniform vec3 plain_albedo; // of the planet's own ground
uniform float fade;        // into that ground

in vec3 point;
out vec4 colour;

const vec3 GRASS = vec3(0.11, 0.165, 0.05);
const vec3 DRY_GRASS = vec3(0.24, 0.225, 0.095);
const vec3 WOODS = vec3(0.05, 0.088, 0.034);
const vec3 ROCK = vec3(0.25, 0.225, 0.195);
const vec3 SNOW = vec3(0.8);
const vec3 SAND = vec3(0.4, 0.35, 0.24);
const vec3 SHALLOWS = vec3(0.05, 0.17, 0.16);
const vec3 DEEPS = vec3(0.012, 0.05, 0.085);

// The share of the key light that gets past the hills.
float past_hills(float height) {
    float share = 1.0;
    float metres = 1.5 * LAND_TEXEL_M;
    for (int i = 0; i < 18; i++) {
        vec3 way = metres * to_key;
        float hill =
            textureLod(relief, on_map(point.xz + way.xz), max(0.3 * float(i) - 2.0, 0.0)).r;
        share = min(share, 0.5 + 18.0 * (height + 5.0 + way.y - hill) / metres);
        metres *= 1.36;
    }
    return smoothstep(0.0, 1.0, share);
}

vec3 land(vec4 ground, vec2 at, vec3 key_light) {
    float region = texture(grain, 2.0 * at.yx).r;
    vec4 broad = texture(grain, 11.0 * at);
    vec4 fine = texture(grain, mat2(48.0, 37.0, -37.0, 48.0) * at);
    vec4 finest = texture(grain, 331.0 * at);
    vec4 underfoot = texture(grain, mat2(1200.0, -900.0, 900.0, 1200.0) * at);
    float height = ground.r;
    float steepness = length(ground.gb);
    float prominence = ground.a;

    float dryness =
        0.45 * region + 0.3 * broad.r + 0.2 * fine.r + 0.5 * prominence + height / 900.0;
    float damp = 0.5 * min(steepness, 0.4) - 0.8 * prominence - 0.3 * ground.b - 0.6 * region -
                 0.5 * broad.r - 0.3 * fine.r - 1.5 * smoothstep(400.0, 950.0, height);
    float woods = smoothstep(-0.08, 0.14, damp + 0.22 * fine.a + 0.1 * (finest.r + finest.a));
    float rock =
        smoothstep(0.62, 0.85, steepness + 0.15 * fine.r + height / 4000.0 + 0.15 * prominence);
    float snow = smoothstep(
        0.0, 50.0, height - 1020.0 + 90.0 * fine.r - 260.0 * prominence - 200.0 * steepness);

    vec3 albedo = mix(GRASS, DRY_GRASS, smoothstep(-0.2, 1.1, dryness));
    albedo = mix(albedo, WOODS * (1.0 + 0.4 * fine.a + 0.25 * broad.a), woods);
    albedo = mix(albedo, ROCK, rock) *
             (1.0 + 0.12 * (fine.r + finest.r + finest.a + underfoot.r + underfoot.a));
    albedo = mix(albedo, SNOW, snow);
    albedo = mix(SAND, albedo, smoothstep(0.5, 3.0, height + 2.0 * fine.r + 8.0 * steepness));

    float roughness = mix(0.1, 0.45, max(woods, rock));
    vec2 slope = ground.gb + roughness * (0.5 * broad.gb + 0.7 * fine.gb + 0.5 * finest.gb);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    return matte(max(albedo, 0.0), point, normal, key_light, min(1.0 + 0.5 * prominence, 1.0));
}

vec3 water(float depth, vec2 at, vec3 key_light) {
    vec2 waves =
        texture(grain, 200.0 * at + wave_drift).gb + texture(grain, 530.0 * at.yx - wave_drift).gb;
    float breeze = smoothstep(-0.8, 0.8, texture(grain, vec2(9.0, 17.0) * at).r);
    vec3 to_eye = -normalize(point);
    // The waves that one sees are those that lean toward the eye.
    vec3 normal = normalize(vec3(0.05 * waves + mix(0.04, 0.08, breeze) * to_eye.xz, 1.0).xzy);
    vec3 body =
        matte(mix(DEEPS, SHALLOWS, exp(-depth / 14.0)), point, vec3(0.0, 1.0, 0.0), key_light, 1.0);
    return mix(body, mirrored(normal, to_eye, key_light, mix(0.12, 0.18, breeze)),
               reflectance(normal, to_eye, 0.02));
}

void main() {
    vec2 at = on_map(point.xz);
    vec4 ground = texture(relief, at);
    ground.r += 2.0 * texture(grain, 90.0 * at).r;
    vec3 key_light = key_light_at(point) * past_hills(max(ground.r, 0.0));
    float dry = clamp(0.5 + ground.r / max(fwidth(ground.r), 0.01), 0.0, 1.0);
    vec3 own = mix(water(max(-ground.r, 0.0), at, key_light), land(ground, at, key_light), dry);
    vec3 plain = matte(plain_albedo, point, vec3(0.0, 1.0, 0.0), key_light_at(point), 1.0);
    colour = vec4(mix(own, plain, fade), 1.0);
}
