// Draws the channels of lightning, behind the cloud, the rain and the haze in front of them. A work
// group has one straight part.
#include "sky/air.glsl"
#include "weather/lightning.glsl"
#include "weather/strokes.glsl"

#define LANES 32
layout(local_size_x = LANES) in;
layout(std430) readonly buffer channel_table {
    channel_record channels[];
};

// A channel is centimetres wide, and so overexposed that its width on screen is that of its blur.
// The blur is a Gaussian core of this radius, within what the pixels can show without gaps.
const float CORE_RADIUS_M = 0.4;
const vec2 CORE_RADII_PIXELS = vec2(0.55, 2.0);
// The main channel also has a skirt, for the glare of the eye or the lens. Set by eye.
const float SKIRT_SHARE = 0.007;
// The main channel and the branches are drawn out to this many radii.
const float MAIN_RADII = 14.0;
const float BRANCH_RADII = 3.0;
// The march stops in thick cloud, so less transmittance than this is none.
const float OPAQUE_BELOW = 0.04;

float core_pixels = 0.0;
float peak_radiance = 0.0;
float skirt_share = 0.0;
float bolt_m = 0.0;

void paint(ivec2 pixel, float offset) {
    float radii = offset / core_pixels;
    float skirt = saturate(1.0 - radii / MAIN_RADII);
    float passed = cloud_transmittance_before(deep_pixel_of(pixel / ray_grid.block_side), bolt_m);
    passed = saturate((passed - OPAQUE_BELOW) / (1.0 - OPAQUE_BELOW));
    float radiance = peak_radiance * passed * passed *
                     (exp(-radii * radii) + skirt_share * skirt * skirt / (1.0 + radii));
    if (radiance > 0.0) {
        // The bits of positive floats are in the same order as their values.
        imageAtomicMax(stroke_image, pixel, packHalf2x16(vec2(0.0, min(radiance, MAX_RADIANCE))));
    }
}

void main() {
    channel_record channel = channels[gl_WorkGroupID.x];
    stroke line;
    if (!project_stroke(lightning.pixels_from_world, channel.from, channel.to, line)) {
        return;
    }
    vec3 middle = 0.5 * (channel.from + channel.to);
    ivec2 pixel =
        ivec2(clamp(0.5 * (line.from + line.to), vec2(0.0), vec2(camera.viewport.zw - 1)));
    ray view = ray_through(pixel);
    bolt_m = distance(middle, view.origin);
    if (camera.is_orthographic != 0) {
        line.distances_m = vec2(bolt_m);
    }
    vec3 in_scattered;
    vec3 transmittance;
    haze_before(pixel, view.direction, bolt_m, in_scattered, transmittance);
    float footprint_m = footprint_at(bolt_m);
    core_pixels = clamp(CORE_RADIUS_M / footprint_m, CORE_RADII_PIXELS.x, CORE_RADII_PIXELS.y);
    peak_radiance =
        channel.intensity_per_m * transmittance.g / (sqrt(PI) * core_pixels * footprint_m);
    skirt_share = channel.is_main != 0 ? SKIRT_SHARE : 0.0;
    draw_stroke(line, (channel.is_main != 0 ? MAIN_RADII : BRANCH_RADII) * core_pixels,
                int(gl_LocalInvocationIndex), LANES);
}
