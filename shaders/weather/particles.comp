// Draws the drops and flakes around the eye. Each is a function of its index and the time, in a
// cube that tiles the world, so they keep their places as the camera moves. One in a wider cube is
// larger, and stands for the many that are too small to see. Flakes have the extinction of their
// snow in the two smaller cubes. Other sizes and counts are set by eye.
#include "core/hash.glsl"
#include "weather/precipitation.glsl"
#include "weather/strokes.glsl"

#define GROUP_SIZE 128
layout(local_size_x = GROUP_SIZE) in;
layout(std140) uniform particle_block {
    particle_record particles;
};
uniform sampler2D shelter;

// A streak is as long as a particle moves against the camera in this time.
const float SHUTTER_S = 1.0 / 100.0;
// The wind near the ground, over that of the layer.
const float SURFACE_WIND_SHARE = 0.4;
// At these rates of rain and of snow, in mm/h, every particle is drawn.
const vec2 FULL_RATES = vec2(60.0, 2.0);
const float DROP_RADIUS_M = 0.0009;
// A drop's streak is far more opaque than in nature, where it takes many to be seen. A flake takes
// twice the light that falls on it, by diffraction.
const vec2 OPACITY_GAINS = vec2(14.0, 2.0);
// A radius is the nominal one times 0.5 + u * u, for a random u. This is the mean square of that.
const float MEAN_SQUARE_SIZE = 47.0 / 60.0;
// Flakes flutter this far, at about this many radians a second.
const float FLUTTER_M = 0.12;
const float FLUTTER_RATE = 2.5;
// Particles fade out through these distances from the eye, as a lens would blur them away.
const vec2 NEAREST_M = vec2(0.15, 0.45);
// A roof must be this far over a particle to shelter it.
const float SHELTER_BIAS_M = 0.1;
const float MOST_RADIUS_PIXELS = 12.0;

// Few of a group's particles are in sight. It lists those, and this many invocations draw each.
const int STREAK_LANES = 16;

struct streak {
    stroke line;
    float radius_pixels;
    float peak_depth;
};
shared int streak_count;
shared streak streaks[GROUP_SIZE];
int drawn = 0;

void paint(ivec2 pixel, float offset) {
    float depth =
        streaks[drawn].peak_depth * (1.0 - smoothstep(0.0, streaks[drawn].radius_pixels, offset));
    uint steps = uint(depth * PARTICLE_DEPTH_STEPS + 0.5);
    if (steps > 0u) {
        imageAtomicAdd(stroke_image, pixel, steps);
    }
}

// From 0 to 1.
vec3 random_vector(uint bits) {
    uvec3 parts = uvec3(scrambled(bits), scrambled(bits + 0x9e3779b9u), scrambled(~bits));
    return vec3(parts >> 8u) / 16777216.0;
}

bool is_sheltered(vec3 world) {
    vec3 point = transform(particles.shelter_from_world, vec4(world, 1.0));
    if (particles.has_shelter == 0 || point.xy != clamp(point.xy, 0.0, 1.0)) {
        return false;
    }
    float depth = textureLod(shelter, point.xy, 0.0).r;
    float depth_per_m = -particles.shelter_from_world[2].y;
    bool is_clear = depth_per_m > 0.0 ? depth >= 1.0 : depth <= 0.0;
    return !is_clear && (point.z - depth) * sign(depth_per_m) > SHELTER_BIAS_M * abs(depth_per_m);
}

// The rates at the eye, and the wind of the layers that they come from.
vec2 rates_at_eye(out vec3 wind) {
    vec2 rates = vec2(0.0);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < precipitation.layer_count; i++) {
        vec2 own = rates_from(i, vec3(0.0));
        rates += own;
        sum += (own.x + own.y) * precipitation.layers[i].wind;
    }
    wind = SURFACE_WIND_SHARE * vec3(sum.x, 0.0, sum.y) / max(rates.x + rates.y, 1e-20);
    return rates;
}

// `traits` are a particle's random numbers.
vec3 travel_after(float age_s, vec3 velocity, int kind, vec3 traits) {
    vec3 flutter = sin(FLUTTER_RATE * (0.5 + traits.yzx) * age_s + 40.0 * traits);
    return velocity * age_s + float(kind) * FLUTTER_M * flutter * vec3(1.0, 0.4, 1.0);
}

// With it, this share of a batch in the smallest cube has the extinction of the snow.
float flake_radius_m(float rate, float share) {
    float per_cubic_m = share * float(PARTICLES_PER_BATCH) / pow(SMALLEST_PARTICLE_CUBE_M, 3.0);
    return sqrt(precipitation_extinctions(vec2(rate)).y /
                (per_cubic_m * OPACITY_GAINS.y * PI * MEAN_SQUARE_SIZE));
}

void list_particle(uint index) {
    int batch = int(index) / PARTICLES_PER_BATCH;
    bool is_extra = batch >= PARTICLE_CUBES;
    int cube = is_extra ? 1 + batch % (PARTICLE_CUBES - 1) : batch;
    float phase = particles.life_phase + float(scrambled(index) >> 8u) / 16777216.0;
    uint bits = scrambled(index + uint(particles.seed)) +
                0x85ebca6bu * (uint(particles.lives) + uint(phase));
    phase = fract(phase);
    vec3 traits = random_vector(scrambled(bits) ^ 0x68bc21ebu);

    vec3 wind;
    vec2 rates = max(rates_at_eye(wind), 1e-20);
    vec2 shares = pow(rates / FULL_RATES, vec2(0.6));
    shares /= max(shares.x + shares.y, 1.0);
    if (traits.x >= shares.x + shares.y || (is_extra && traits.x < shares.x)) {
        return;
    }
    int kind = int(traits.x >= shares.x);
    vec3 velocity =
        wind * (0.85 + 0.3 * traits.z) - vec3(0.0, FALL_SPEEDS[kind] * (0.7 + 0.5 * traits.y), 0.0);
    float age_s = phase * PARTICLE_LIFE_S;
    vec3 travel = travel_after(age_s, velocity, kind, traits);

    float widening = pow(PARTICLE_CUBE_RATIO, float(cube));
    float side_m = SMALLEST_PARTICLE_CUBE_M * widening;
    mat3 planet_from_world =
        mat3(particles.world_from_planet[0].xyz, particles.world_from_planet[1].xyz,
             particles.world_from_planet[2].xyz);
    vec3 place = fract(random_vector(bits) + planet_from_world * travel / side_m -
                       particles.eye_places[cube].xyz);
    vec3 world = side_m * (place - 0.5) * planet_from_world;
    float distance_m = length(world);
    float fade = saturate(8.0 * min(phase, 1.0 - phase)) *
                 saturate(4.0 - 8.0 * distance_m / side_m) *
                 smoothstep(NEAREST_M.x, NEAREST_M.y, distance_m / widening);
    vec3 motion = travel_after(age_s + SHUTTER_S, velocity, kind, traits) - travel -
                  SHUTTER_S * particles.eye_velocity;
    // A longer streak would be too faint to see.
    motion *= min(0.15 * distance_m / max(length(motion), 1e-9), 1.0);
    stroke line;
    if (fade <= 0.0 || !project_stroke(particles.pixels_from_world, world, world - motion, line) ||
        is_sheltered(world)) {
        return;
    }
    // Its area is spread over the streak, which is at least a pixel wide.
    float radius_m = kind == 0 ? DROP_RADIUS_M : flake_radius_m(rates.y, shares.y);
    float radius =
        radius_m * (0.5 + traits.y * traits.y) * pow(widening, 0.6) / footprint_at(distance_m);
    float radius_pixels = clamp(1.4 * radius, 1.0, MOST_RADIUS_PIXELS);
    float spread = radius_pixels * (radius_pixels + distance(line.from, line.to));
    float peak_depth = fade * min(OPACITY_GAINS[kind] * PI * radius * radius / spread, 2.0);
    bool is_on_screen =
        all(greaterThan(max(line.from, line.to), vec2(-radius_pixels))) &&
        all(lessThan(min(line.from, line.to), vec2(camera.viewport.zw) + radius_pixels));
    if (is_on_screen && peak_depth * PARTICLE_DEPTH_STEPS >= 1.0) {
        streaks[atomicAdd(streak_count, 1)] = streak(line, radius_pixels, peak_depth);
    }
}

void main() {
    streak_count = 0;
    memoryBarrierShared();
    barrier();
    list_particle(gl_GlobalInvocationID.x);
    memoryBarrierShared();
    barrier();
    int own = int(gl_LocalInvocationIndex);
    for (drawn = own / STREAK_LANES; drawn < streak_count; drawn += GROUP_SIZE / STREAK_LANES) {
        draw_stroke(streaks[drawn].line, streaks[drawn].radius_pixels, own % STREAK_LANES,
                    STREAK_LANES);
    }
}
