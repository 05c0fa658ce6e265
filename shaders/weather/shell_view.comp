// Adds one layer's shell behind what the march found. Each sample is lit by the sun where it is, as
// a level slab (Eddington's approximation), with some relief.
#pragma variants(FORM, 4)

#include "light/phase.glsl"
#include "output/deep_image.glsl"
#include "render/art_direction.glsl"
#include "render/layers.glsl"
#include "render/parallax.glsl"
#include "render/stops.glsl"
#include "sky/air.glsl"
#include "weather/handover.glsl"
#include "weather/shell.glsl"

layout(local_size_x = 16, local_size_y = 4) in;
layout(std140) uniform parameters {
    vec2 handover_m;
    float anisotropy;
    float halo;
    float strength;
    bool has_auxiliary; // the path tracer leaves only the far layer
};

// The following are tuned, to match the cascades where they hand over.
// How much a slope toward the sun brightens heaps.
const float RELIEF = 0.3;
// However low the sun, the sides of heaps catch as much as level cloud would at this sine.
const float SIDES_SINE = 0.5;
// They lose this share of what a slab would reflect, through their sides.
const float SIDE_LOSS = 0.22;

// Of the sun's irradiance, and of the sky's and the ground's radiance, over the opacity.
vec3 shares_of(shell_sample found, vec3 direction) {
    float sun = dot(found.up, lighting.to_sun);
    float slant = mix(max(sun, 0.02), max(sun, SIDES_SINE), 0.6 * found.bumps);
    float rise = dot(found.up, direction);
    float depth = max(found.depth, 1e-4);
    float paths = depth / max(abs(rise), 0.05);
    float opacity = 1.0 - exp(-paths);
    float beam = exp(-depth / slant);
    float reduced = (1.0 - anisotropy) * depth;
    float passed =
        (2.0 / 3.0 + slant + (2.0 / 3.0 - slant) * exp(-reduced / slant)) / (4.0 / 3.0 + reduced);
    float diffused = (1.0 - exp(-depth)) * slant / (PI * opacity);
    float phase = cloud_phase(dot(direction, lighting.to_sun), particles(anisotropy, 1.0, halo));
    // From above and from below: scattered once, and more often.
    vec2 reflected =
        vec2(phase * paths / (paths + depth / slant) * (1.0 - beam * (1.0 - opacity)) / opacity,
             (1.0 - passed) * diffused * (1.0 - SIDE_LOSS * found.bumps));
    vec2 transmitted = vec2(phase * paths * sqrt(beam * (1.0 - opacity)) / opacity,
                            max(passed - beam, 0.0) * diffused);
    // A ray that is nearly level sees the sides of heaps.
    float from_above = smoothstep(-1.0, 1.0, -rise / (0.01 + 0.25 * found.bumps));
    vec2 sunlight = mix(transmitted, reflected, from_above) *
                    vec2(lighting.direct_gain, lighting.in_scattering_gain);
    float relief =
        clamp(1.0 - RELIEF * found.bumps * found.relief / (0.35 + max(sun, 0.0)), 0.35, 1.6);
    float held = reduced / (reduced + 4.0 / 3.0);
    float sky =
        mix(saturate(0.5 + 1.2 * rise),
            mix(1.0 - held, held * (1.0 - SIDE_LOSS * found.bumps), from_above), sqrt(held));
    return vec3((sunlight.x + sunlight.y) * relief, vec2(sky, 1.0 - sky) * lighting.ambient_gain);
}

ray view = ray(vec3(0.0), vec3(0.0));
ivec2 pixel = ivec2(0);
vec2 stops = vec2(0.0);
// What the shell adds as far as the farthest geometry, and as far as the nearest: radiance and
// opacity.
vec4 far_sum = vec4(0.0);
vec4 near_sum = vec4(0.0);
vec2 last_m = vec2(0.0); // where the cloud of each ends
deep_sample deep = NO_DEEP_SAMPLE;

void add_shell_sample(shell_sample found) {
    float opacity =
        strength * found.opacity * unfaded_share(found.distance_m) *
        shells_share(handover_m, found.distance_m + length(view.origin), FORM == FORM_CIRRUS);
    vec3 in_scattered;
    vec3 transmittance;
    haze_before(pixel, view.direction, found.distance_m, in_scattered, transmittance);
    vec3 colour = tinted_light(light_on_cloud(view.origin + view.direction * found.distance_m),
                               shares_of(found, view.direction));
    vec4 added = opacity * vec4(min(colour * transmittance + in_scattered, MAX_RADIANCE), 1.0);
    far_sum += added;
    last_m.y = found.distance_m;
    if (found.distance_m < stops.x) {
        near_sum += added;
        last_m.x = found.distance_m;
    }
    deep = merged(deep, deep_sample_at(opacity, found.distance_m, found.length_m, added.rgb));
}

vec4 before_shell(vec4 marched, vec4 sum) {
    return rounded_layer(
        vec4(marched.rgb + marched.a * sum.rgb, marched.a * saturate(1.0 - sum.a)));
}

void update_auxiliary(ivec2 block, vec4 marched) {
    vec4 spans = imageLoad(auxiliary, ivec3(block, AUX_SPANS));
    if (spans.y >= 0.0 && near_sum.a > 0.0) {
        ivec3 texel = ivec3(block, AUX_NEAR_LAYER);
        imageStore(auxiliary, texel, before_shell(imageLoad(auxiliary, texel), near_sum));
        spans.x = min(max(spans.x, log_distance(last_m.x)), spans.y);
    }
    spans.z = min(max(spans.z, log_distance(last_m.y)), spans.w);
    imageStore(auxiliary, ivec3(block, AUX_SPANS), spans);
    if (marched.a * far_sum.a > 1.0 - marched.a) {
        // The wind moves such distant cloud by much less than a pixel.
        ivec3 texel = ivec3(block, AUX_MOTION);
        vec3 motion =
            motion_from(view.origin + view.direction * last_m.y, vec2(pixel) + 0.5,
                        lasting_frames(length(reprojection.eye_travel) / max(last_m.y, 1.0)));
        imageStore(auxiliary, texel, vec4(motion, imageLoad(auxiliary, texel).w));
    }
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    int side = ray_grid.block_side;
    if (any(greaterThanEqual(block * side, camera.viewport.zw))) {
        return;
    }
    pixel = block * side + ray_grid.ray_pixel;
    view = ray_through(pixel);
    float start_m = max(handover_m.x - length(view.origin), near_plane_distance(view));
    // Most rays of most views never reach the shell.
    chord line = chord_of(view);
    if (line.start + start_m >= half_chord(line, layer.base_m + layer.thickness_m)) {
        return;
    }
    vec4 marched = imageLoad(far_layer, block);
    if (marched.a <= 0.0) {
        return;
    }
    stops = stops_in(block * side, side, view);
    sample_shell(view, vec2(start_m, stops.y),
                 vec2(camera.pixel_m, camera.pixel_angle) * (0.8 * sqrt(float(side))));
    if (!(far_sum.a > 0.0) || any(isnan(far_sum))) {
        return;
    }
    imageStore(far_layer, block, before_shell(marched, far_sum));
    if (has_auxiliary) {
        update_auxiliary(block, marched);
    }
    if (target.keeps_deep_image != 0) {
        deep.opacity *= marched.a;
        deep.light *= marched.a;
        add_deep_sample(block, deep);
    }
}
