// Adds one layer's shell to a shadow map: in its border, and wherever the cascades do not reach.
#pragma variants(FORM, 4)

#include "output/deep_image.glsl"
#include "output/deep_merge.glsl"
#include "output/shadow_border.glsl"
#include "weather/handover.glsl"
#include "weather/shell.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(std140) uniform parameters {
    ivec2 scroll; // see output/shadow.comp
    vec2 handover_m;
};

border_place place = border_place(ray(vec3(0.0), vec3(0.0)), 0.0, 0.0);
float start_m = 0.0; // of the ray, from the map's plane
deep_sample sum = NO_DEEP_SAMPLE;

float weight_at(float distance_m) {
    vec3 point = place.line.origin + place.line.direction * distance_m;
    return saturate(1.6 * max(place.weight, handover_share(handover_m, length(point))));
}

void add_shell_sample(shell_sample found) {
    float distance_m = start_m + found.distance_m;
    sum = merged(sum, deep_sample_at(found.opacity * weight_at(distance_m), distance_m,
                                     found.length_m, vec3(0.0)));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy) * ray_grid.block_side + ray_grid.ray_pixel;
    if (any(greaterThanEqual(texel, camera.viewport.zw))) {
        return;
    }
    place = border_place_of(texel);
    chord line = chord_of(place.line);
    float top = half_chord(line, layer.base_m + layer.thickness_m);
    start_m = -top - line.start;
    if (top == 0.0 ||
        max(weight_at(start_m), weight_at(-half_chord(line, layer.base_m) - line.start)) == 0.0) {
        return;
    }
    sample_shell(ray(place.line.origin + place.line.direction * start_m, place.line.direction),
                 vec2(0.0, lighting.to_sun.y < 0.0 ? FAR_AWAY_M : top), vec2(place.texel_m, 0.0));
    if (sum.opacity > 0.0) {
        texel = (texel + scroll) % camera.viewport.zw;
        store_deep_pixel(texel, deep_merge(load_deep_pixel(texel), deep_pixel(sum, NO_DEEP_SAMPLE),
                                           SHADOW_OFFSET_KM));
    }
}
