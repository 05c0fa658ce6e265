// Marches one ray of the key light for each block of a shadow map's texels, and stores its deep
// pixel. The block's other texels keep theirs from earlier frames.
#include "output/deep_image.glsl"
#include "output/deep_merge.glsl"
#include "output/layout.h"
#include "output/walk.glsl"

#define GROUP_WIDTH 8
#define GROUP_HEIGHT 8
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;
layout(std140) uniform parameters {
    ivec2 scroll; // the map's offset in the image, which wraps round
    // The weather as one uniform layer, for the map's border: its cover, and the middle and the
    // length of a ray's path through it.
    float deck_cover;
    float deck_middle_m;
    float deck_length_m;
};

// A ray stops below this transmittance, which is less than one level of an 8-bit picture.
const float DARK_BELOW = 0.002;
// Cascades blend over this share of their radius. A shadow map has no history to hide a sudden
// change.
const float SHADOW_RING_BLEND = 0.2;
// Steps are this much longer than a view's, since only their sum matters.
const float SHADOW_STEPS = 1.5;
// Detail smaller than this is filtered out. A wider filter loses the wisps of dense cloud, which
// are opaque, and a narrower one shows as grain.
const float DETAIL_TEXELS = 0.5;
// The offset of merging_cost. It is large, so that gaps count alike all along a ray.
const float SHADOW_OFFSET_KM = 1e4;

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
    float radius_m = 0.5 * length(size) * camera.pixel_m;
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
    // The two outermost rings of texels hold only the mean shadow, which clamp-to-edge sampling
    // then extends to the horizon.
    vec2 off_centre = abs(vec2(2 * texel + 1 - camera.viewport.zw));
    float side = float(camera.viewport.z);
    float border_weight = smoothstep(min(side / SHADOW_BORDER, side - 4.0), side - 3.0,
                                     max(off_centre.x, off_centre.y));
    deep_pixel found = NO_DEEP_PIXEL;
    if (border_weight < 1.0) {
        found = cloud_along(walker(ray_through(texel), SHADOW_STEPS * settings.step_scale, true,
                                   SHADOW_RING_BLEND, vec2(DETAIL_TEXELS * camera.pixel_m, 0.0)));
    }
    found.near.opacity *= 1.0 - border_weight;
    found.far.opacity *= 1.0 - border_weight;
    found.far = merged(found.far, deep_sample_at(deck_cover * border_weight, deck_middle_m,
                                                 deck_length_m, vec3(0.0)));
    store_deep_pixel((texel + scroll) % camera.viewport.zw, found);
}
