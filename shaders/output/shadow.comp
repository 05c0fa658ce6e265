// Marches one ray of the key light for each block of a shadow map's texels, and stores its deep
// pixel. The block's other texels keep theirs from earlier frames.
#include "output/deep_image.glsl"
#include "output/deep_merge.glsl"
#include "output/shadow_border.glsl"
#include "output/walk.glsl"

#define GROUP_WIDTH 8
#define GROUP_HEIGHT 8
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;
layout(std140) uniform parameters {
    ivec2 scroll; // the map's offset in the image, which wraps round
};

// A ray stops below this transmittance, which is less than one level of an 8-bit picture.
const float DARK_BELOW = 0.002;
// Cascades blend over this share of their radius. A shadow map has no history to hide a sudden
// change. Opaque clouds of both show there, so a wider blend would add to the cover.
const float SHADOW_RING_BLEND = 0.06;
// Steps are this much longer than a view's, since only their sum matters.
const float SHADOW_STEPS = 1.5;
// Detail smaller than this is filtered out. A wider filter loses the wisps of dense cloud, which
// are opaque, and a narrower one shows as grain.
const float DETAIL_TEXELS = 0.5;

// With the light lower than this, rays cross so much of a layer that no cascade is culled.
const float LEAST_CULLING_SINE = 0.1;

// Whether any ray within `radius_m` of `middle` may cross a cascade's layer within its ring.
bool reaches_ring(int index, ray middle, float radius_m) {
    vec2 span = layer_crossings(volumes[index], middle).xy;
    if (!(span.x < span.y) || lighting.to_sun.y < LEAST_CULLING_SINE) {
        return true;
    }
    vec2 distances_m = distances_along(middle, span);
    float margin_m = 2.0 * radius_m / lighting.to_sun.y;
    vec2 ring = ring_of(index);
    return distances_m.x - margin_m < ring.y &&
           distances_m.y + margin_m > ring.x * (1.0 - SHADOW_RING_BLEND);
}

bool matters_to_group(int index) {
    vec2 size = vec2(GROUP_WIDTH, GROUP_HEIGHT) * float(ray_grid.block_side);
    ray middle = ray_at((vec2(gl_WorkGroupID.xy) + 0.5) * size);
    // The border's rays lie further out than their texels.
    float radius_m = (0.5 * length(size) + 0.05 * float(camera.viewport.z)) * camera.pixel_m;
    if (index >= field.placed_count) {
        return reaches_ring(index, middle, radius_m);
    }
    return length(cross(volumes[index].centre - middle.origin, middle.direction)) <
           volumes[index].radius_m + radius_m;
}

// Of the volume that is being walked, as if there were no other.
deep_pixel own = NO_DEEP_PIXEL;
float transmittance = 1.0;

void accumulate(float optical_depth, float start_m, float length_m) {
    float left = transmittance * exp(-optical_depth);
    left = left < DARK_BELOW ? 0.0 : left;
    // An opaque step stops the light in its first two mean free paths, on average after one.
    length_m *= inversesqrt(1.0 + 0.25 * optical_depth * optical_depth);
    own = extended(
        own, deep_sample_at(transmittance - left, start_m + 0.5 * length_m, length_m, vec3(0.0)),
        SHADOW_OFFSET_KM);
    transmittance = left;
}

bool is_dark() {
    return transmittance <= 0.0;
}

deep_pixel cloud_along(walker walk) {
    deep_pixel found = NO_DEEP_PIXEL;
    // Light from above that comes back up through a layer has passed the ground.
    int crossing_count = lighting.to_sun.y < 0.0 ? 2 : 1;
    for (int i = next_volume(0); i < MAX_VOLUMES; i = next_volume(i + 1)) {
        own = NO_DEEP_PIXEL;
        transmittance = 1.0;
        for (int crossing = 0; crossing < crossing_count; crossing++) {
            vec4 crossings = crossings_of(volumes[i], walk.line);
            walk_span(walk, i, crossing == 0 ? crossings.xy : crossings.zw);
        }
        if (transmittance < 1.0) {
            found = deep_merge(found, own, SHADOW_OFFSET_KM);
        }
    }
    return found;
}

void main() {
    choose_volumes(GROUP_WIDTH * GROUP_HEIGHT);
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy) * ray_grid.block_side + ray_grid.ray_pixel;
    if (any(greaterThanEqual(texel, camera.viewport.zw))) {
        return;
    }
    border_place place = border_place_of(texel);
    deep_pixel found = NO_DEEP_PIXEL;
    if (place.weight < 1.0) {
        found = cloud_along(walker(place.line, SHADOW_STEPS * settings.step_scale, true,
                                   SHADOW_RING_BLEND, vec2(DETAIL_TEXELS * camera.pixel_m, 0.0)));
    }
    // The shells overlap with this, so that a deck has no gap.
    float kept = saturate(1.6 * (1.0 - place.weight));
    found.near.opacity *= kept;
    found.far.opacity *= kept;
    store_deep_pixel((texel + scroll) % camera.viewport.zw, found);
}
