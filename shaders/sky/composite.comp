// Composites the clouds over the sky, or over the haze in front of the host's geometry. The result
// is framebuffer * transmittance + radiance. This kernel does that blend if the colour attachment
// can be an image; otherwise it stores both terms for a draw to blend.
#include "render/camera.glsl"
#include "render/target_image.glsl"
#include "render/tone_map.glsl"
#include "sky/background.glsl"

layout(local_size_x = SKY_TILE_WIDTH, local_size_y = 4) in;
uniform sampler2D clouds;
// A grey transmittance goes in the radiance's alpha. A coloured one leaves both alphas 0.
layout(rgba16f) writeonly uniform image2D radiance_image;
layout(rgba16f) writeonly uniform image2D transmittance_image;
layout(std140) uniform parameters {
    bool has_clouds;
    bool is_coloured;
};

// Tone-maps, and dithers by one 8-bit level (with the R2 sequence) so that the sky shows no
// banding.
vec3 tone_mapped_and_dithered(vec3 radiance, ivec2 pixel) {
    float dither =
        float((uint(pixel.x) * 3242174889u + uint(pixel.y) * 2447445414u) >> 8u) / 16777216.0;
    vec3 encoded = clamp(srgb_encoded(tone_mapped(radiance)) + (dither - 0.5) / 255.0, 0.0, 1.0);
    return target.output_kind == OUTPUT_TONE_MAPPED_SRGB ? encoded : srgb_decoded(encoded);
}

// Most of the sky is smooth, so it is found on a lattice this many pixels apart and interpolated.
const int LATTICE_PIXELS = 4;
const ivec2 LATTICE = ivec2(SKY_TILE_WIDTH, SKY_TILE_HEIGHT) / LATTICE_PIXELS + 1;
// That is as good as exact for pixels up to this wide, and this many of them above or below the
// horizon.
const float WIDEST_SMOOTH_PIXEL = 0.002;
const vec2 HORIZON_PIXELS = vec2(16.0, 36.0);

// The background, with 1 in alpha if the pixels around must find their own.
shared vec4 lattice[LATTICE.x * LATTICE.y];

bool is_near_body(vec3 direction, int body) {
    return distance(direction, daylight.to_body[body].xyz) <
           daylight.to_body[body].w + point_spread_radius(camera.pixel_angle) +
               2.0 * float(LATTICE_PIXELS) * camera.pixel_angle;
}

bool is_near_stars(vec3 direction, vec3 in_scattered) {
    return shows_stars(in_scattered) &&
           has_stars_near(transform(display.stars_from_world, vec4(direction, 0.0)),
                          camera.pixel_angle, 1.5 * float(LATTICE_PIXELS) * camera.pixel_angle,
                          unseen_starlight(in_scattered));
}

vec4 lattice_point(ivec2 pixel) {
    if (display.draws_sky == 0 || camera.pixel_angle > WIDEST_SMOOTH_PIXEL ||
        daylight.altitude_m > air.height_m) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    vec3 direction = ray_through(pixel).direction;
    float above = angle_above_horizon(direction);
    vec3 radiance = planet_radiance(pixel, direction, above);
    bool is_sharp =
        abs(above) < (above > 0.0 ? HORIZON_PIXELS.x : HORIZON_PIXELS.y) * pixel_blur() ||
        max_of(radiance) > MAX_RADIANCE ||
        (above > 0.0 && (is_near_stars(direction, glare_over_stars(pixel, direction, radiance)) ||
                         is_near_body(direction, BODY_SUN) || is_near_body(direction, BODY_MOON)));
    return vec4(radiance, float(is_sharp));
}

// `offset` is the pixel's within the tile.
vec4 between_lattice(ivec2 offset) {
    uvec2 cell = uvec2(offset) / uint(LATTICE_PIXELS);
    vec2 within = vec2(uvec2(offset) % uint(LATTICE_PIXELS)) / float(LATTICE_PIXELS);
    int first = int(cell.y) * LATTICE.x + int(cell.x);
    return mix(mix(lattice[first], lattice[first + 1], within.x),
               mix(lattice[first + LATTICE.x], lattice[first + LATTICE.x + 1], within.x), within.y);
}

// What a pixel starts from.
struct pixel_inputs {
    vec4 layer;
    float depth;
    vec4 behind; // the host's picture
};

pixel_inputs inputs_at(ivec2 pixel) {
    ivec2 inside = min(pixel, camera.viewport.zw - 1);
    return pixel_inputs(has_clouds ? texelFetch(clouds, inside, 0) : vec4(0.0, 0.0, 0.0, 1.0),
                        geometry_depth(inside),
                        target.image_format != FORMAT_NONE ? load_target(inside) : vec4(0.0));
}

// `radiance` and `transmittance` are of what is behind the clouds.
void store(ivec2 pixel, pixel_inputs given, vec3 radiance, vec3 transmittance) {
    vec4 layer = given.layer;
    radiance = min(layer.rgb + layer.a * radiance, MAX_RADIANCE);
    transmittance *= layer.a;
    if (target.output_kind != OUTPUT_LINEAR) {
        vec3 opacity = 1.0 - transmittance;
        radiance = opacity * tone_mapped_and_dithered(radiance / max(opacity, 1e-6), pixel);
    }
    // Rounded for an image too, so that the picture does not depend on the kind of framebuffer.
    vec4 added = rounded_to_half(vec4(radiance, is_coloured ? 0.0 : transmittance.g));
    vec4 kept = rounded_to_half(vec4(transmittance, 0.0));
    if (target.image_format == FORMAT_NONE) {
        imageStore(radiance_image, pixel, added);
        if (is_coloured) {
            imageStore(transmittance_image, pixel, kept);
        }
    } else if (added.a < 1.0) {
        blend_into_target(pixel, given.behind, added.rgb, kept.rgb);
    }
}

// Returns false if the pixel needs composite_exactly instead.
bool composite_smoothly(ivec2 corner, ivec2 offset, pixel_inputs given) {
    ivec2 pixel = corner + offset;
    if (any(greaterThanEqual(pixel, camera.viewport.zw)) || is_left_out(pixel)) {
        return true;
    }
    vec4 background = given.layer.a > 0.0 ? between_lattice(offset) : vec4(0.0);
    if (background.a > 0.0 || (given.layer.a > 0.0 && is_geometry(given.depth))) {
        return false;
    }
    store(pixel, given, background.rgb, vec3(0.0));
    return true;
}

void composite_exactly(ivec2 pixel) {
    pixel_inputs given = inputs_at(pixel);
    ray view = ray_through(pixel);
    float distance_m = distance_at_depth(given.depth, view);
    vec3 radiance = vec3(0.0);
    vec3 transmittance = vec3(1.0);
    if (distance_m < FAR_AWAY_M) {
        haze_before(pixel, view.direction, distance_m, radiance, transmittance);
    } else if (display.draws_sky != 0) {
        radiance = background_radiance(pixel, view.direction, true);
        transmittance = vec3(0.0);
    } else {
        vec4 falling = precipitation_before(pixel, view.direction, FAR_AWAY_M);
        radiance = falling.rgb;
        transmittance = falling.aaa;
    }
    store(pixel, given, radiance, transmittance);
}

void main() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * ivec2(SKY_TILE_WIDTH, SKY_TILE_HEIGHT);
    int index = int(gl_LocalInvocationIndex);
    if (index < LATTICE.x * LATTICE.y) {
        lattice[index] =
            lattice_point(corner + LATTICE_PIXELS * ivec2(index % LATTICE.x, index / LATTICE.x));
    }
    memoryBarrierShared();
    barrier();

    // An invocation has four pixels, whose loads overlap. In a loop they would need an array, which
    // drivers keep in memory.
    const ivec2 apart = ivec2(0, SKY_TILE_HEIGHT / 4);
    ivec2 offset = ivec2(gl_LocalInvocationID.xy);
    pixel_inputs first = inputs_at(corner + offset);
    pixel_inputs second = inputs_at(corner + offset + apart);
    pixel_inputs third = inputs_at(corner + offset + 2 * apart);
    pixel_inputs fourth = inputs_at(corner + offset + 3 * apart);
    uint sharp = composite_smoothly(corner, offset, first) ? 0u : 1u;
    sharp |= composite_smoothly(corner, offset + apart, second) ? 0u : 2u;
    sharp |= composite_smoothly(corner, offset + 2 * apart, third) ? 0u : 4u;
    sharp |= composite_smoothly(corner, offset + 3 * apart, fourth) ? 0u : 8u;
    for (; sharp != 0u; sharp &= sharp - 1u) {
        composite_exactly(corner + offset + findLSB(sharp) * apart);
    }
}
