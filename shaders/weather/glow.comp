// Finds how lightning lights the cloud and the air, for each square of GLOW_BLOCK_RAYS rays. A
// flash is over too soon for the light solver, so its light is estimated from the optical depth on
// the straight way to the channel, by diffusion through a slab.
#include "field/density.glsl"
#include "field/volume_table.glsl"
#include "render/camera.glsl"
#include "sky/air.glsl"
#include "weather/lightning.glsl"
#include "weather/precipitation.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
// The radiance that the cloud adds, and its opacity. Then that of the air: as far as the cloud, and
// with no cloud.
layout(rgba16f) writeonly uniform image2D glow_image;

const int DEPTH_SAMPLES = 6;
// The following are set by eye, against photographs.
// The resistance of cloud to diffuse light, and its loss through the cloud's other sides, for each
// unit of optical depth.
const float RESISTANCE = 0.04;
const float SIDE_LOSS = 0.012;
// Cloud that faces away from a channel in the open gets this share of its light.
const float SHADED_SHARE = 0.35;
// Branches and the cloud spread a channel's light over about this width.
const float SOURCE_WIDTH_M = 150.0;
// The extinction of the clear air near a storm, besides its haze.
const float CLEAR_AIR_PER_M = 3e-5;
// No glow comes out from behind this optical depth of air and rain, beyond the flash.
const float GLOW_DEPTH = 2.5;

vec3 nearest_on(flash_record flash, vec3 world) {
    vec3 way = flash.to - flash.from;
    return flash.from + way * saturate(dot(world - flash.from, way) / max(dot(way, way), 1e-9));
}

float extinction_near(flash_record flash, vec3 world) {
    int index = flash.finest;
    while (index < flash.coarsest && length(world) > volumes[index].outer_m) {
        index++;
    }
    volume_record cascade = volumes[index];
    vec3 p = in_box(cascade, seen_point(cascade, world));
    return mean_extinction_at(cascade, p, traits_at(cascade, p));
}

// The share of the light from `source` that comes out of the cloud at `world`.
float diffused_share(flash_record flash, vec3 world, vec3 source) {
    if (flash.finest < 0) {
        return SHADED_SHARE;
    }
    float length_m = distance(world, source);
    float depth = 0.0;
    float near_depth = 0.0;
    for (int i = 0; i < DEPTH_SAMPLES; i++) {
        // The samples crowd toward the surface, whose relief they bring out.
        float share = (float(i) + 0.5) / float(DEPTH_SAMPLES);
        depth += extinction_near(flash, mix(world, source, share * share)) * 2.0 * share *
                 length_m / float(DEPTH_SAMPLES);
        near_depth = i < 2 ? depth : near_depth;
    }
    return mix(SHADED_SHARE, 1.0, exp(-0.15 * near_depth)) * exp(-SIDE_LOSS * depth) /
           (1.0 + RESISTANCE * depth);
}

float transmittance_to(ivec2 pixel, vec3 direction, float distance_m) {
    vec3 in_scattered;
    vec3 transmittance;
    haze_before(pixel, direction, distance_m, in_scattered, transmittance);
    return transmittance.g;
}

float cloud_radiance(ivec2 pixel, ray view, deep_sample cloud) {
    if (cloud.opacity < 0.004) {
        return 0.0;
    }
    float distance_m = 1e3 * cloud.middle;
    vec3 world = view.origin + view.direction * distance_m;
    float irradiance = 0.0;
    for (int i = 0; i < lightning.flash_count; i++) {
        flash_record flash = lightning.flashes[i];
        vec3 source = nearest_on(flash, world);
        // That of a line from nearby, and of a point from afar.
        float apart_m = distance(world, source) + SOURCE_WIDTH_M;
        irradiance += flash.intensity * diffused_share(flash, world, source) /
                      (apart_m * (apart_m + distance(flash.from, flash.to) / PI));
    }
    return cloud.opacity * irradiance / PI * transmittance_to(pixel, view.direction, distance_m);
}

// The mean extinction of the precipitation that a flash lights along a ray, which passes it by
// `miss_m` at `along_m`. The samples are equiangular (Kulla and Fajardo 2012). They come from the
// map of sources, since the froxels' slices move with a ray's elevation and would show as bands.
float lit_precipitation_per_m(ray view, float along_m, float miss_m) {
    float first = atan(-along_m, miss_m);
    float sum = 0.0;
    for (int i = 0; i < 2; i++) {
        float angle = mix(first, 0.5 * PI, 0.25 + 0.5 * float(i));
        vec3 world = view.origin + view.direction * (along_m + miss_m * tan(angle));
        sum += dot(precipitation_extinctions(rates_at(world)), vec2(0.5));
    }
    return sum;
}

// Light that is scattered once, evenly, from a point: as far as `cloud_m`, and all the way to
// space or the ground.
vec2 air_radiances(ivec2 pixel, ray view, flash_record flash, float cloud_m) {
    vec3 middle = 0.5 * (flash.from + flash.to) - view.origin;
    float along_m = dot(middle, view.direction);
    vec3 passing = view.origin + view.direction * along_m;
    float miss_m = distance(passing, nearest_on(flash, passing)) + SOURCE_WIDTH_M +
                   0.1 * distance(flash.from, flash.to);
    float extinction = CLEAR_AIR_PER_M + (planet.has_atmosphere != 0 ? daylight.haze_per_m : 0.0);
    along_m = max(along_m, -1e7);
    if (shaft_grid.has_precipitation != 0) {
        extinction += lit_precipitation_per_m(view, along_m, miss_m);
    }
    float end_m = min(distance_to_ground(view), max(along_m, 0.0) + GLOW_DEPTH / extinction);
    vec2 angles =
        atan(vec2(min(cloud_m, end_m), end_m) - along_m, vec2(miss_m)) + atan(along_m, miss_m);
    // Light that is scattered on the way is not lost, so it is dimmed less than a beam.
    float passed = sqrt(transmittance_to(pixel, view.direction, max(along_m - miss_m, 0.0)));
    return flash.intensity * flash.bare_share * passed * extinction * angles /
           (4.0 * PI * miss_m * (1.0 + extinction * miss_m));
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    int side = GLOW_BLOCK_RAYS * ray_grid.block_side;
    if (any(greaterThanEqual(block * side, camera.viewport.zw))) {
        return;
    }
    deep_pixel cloud = NO_DEEP_PIXEL;
    for (int i = 0; i < GLOW_BLOCK_RAYS * GLOW_BLOCK_RAYS; i++) {
        deep_pixel own = deep_pixel_of(GLOW_BLOCK_RAYS * block +
                                       ivec2(i % GLOW_BLOCK_RAYS, i / GLOW_BLOCK_RAYS));
        cloud = deep_pixel(merged(cloud.near, own.near), merged(cloud.far, own.far));
    }
    ivec2 pixel = min(block * side + side / 2, camera.viewport.zw - 1);
    ray view = ray_through(pixel);
    deep_sample whole = merged(cloud.near, cloud.far);
    vec4 glow = vec4(0.0, whole.opacity, 0.0, 0.0);
    for (int i = 0; i < 2; i++) {
        glow.x += cloud_radiance(pixel, view, i == 0 ? cloud.near : cloud.far);
    }
    glow.xy /= float(GLOW_BLOCK_RAYS * GLOW_BLOCK_RAYS);
    for (int i = 0; i < lightning.flash_count; i++) {
        glow.zw += air_radiances(pixel, view, lightning.flashes[i],
                                 whole.opacity > 0.0 ? 1e3 * whole.middle : FAR_AWAY_M);
    }
    glow = any(isnan(glow)) ? vec4(0.0) : clamp(glow, 0.0, MAX_RADIANCE);
    imageStore(glow_image, block, rounded_to_half(glow));
}
