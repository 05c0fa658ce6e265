// Where a ray meets the quads, and the light that they send along it.
#include "billboard/shading.glsl"
#include "billboard/sheet.glsl"
#include "output/deep_pixel.glsl"
#include "render/art_direction.glsl"
#include "render/camera.glsl"
#include "sky/air.glsl"

// A soft-particle fade: a quad fades out as it nears geometry, which would otherwise cut it
// sharply.
float soft_fade(int index, float distance_m, float stop_m) {
    return saturate((stop_m - distance_m) / quads[index].softness_m) * unfaded_share(distance_m);
}

// A quad as a part (output/deep_pixel.glsl), spread so that it fades likewise before the host's
// transparent objects. `added` is the radiance and the opacity that it adds to the pixel.
deep_sample deep_sample_of_quad(int index, vec4 added, float distance_m) {
    return deep_sample_at(added.a, distance_m + 0.5 * quads[index].softness_m,
                          quads[index].softness_m, added.rgb);
}

struct quad_hit {
    int index; // -1 for none
    float distance_m;
    vec2 point;     // in the picture, from 0 to 1
    vec4 positions; // in the sheet's texels, at the finer mip level and at the coarser
    vec4 texel;
    float coverage; // of the pixel
};

// The next quad whose rectangle a ray crosses within `span`. Its picture is not read yet.
quad_hit next_crossing(inout quad_cursor cursor, ray view, vec2 span) {
    quad_hit hit = quad_hit(-1, FAR_AWAY_M, vec2(0.0), vec4(0.0), vec4(0.0), 0.0);
    for (int index = next_quad(cursor); index >= 0; index = next_quad(cursor)) {
        // A quad counts as lying wholly at the distance of its centre, so every ray meets the quads
        // in the table's order.
        float centre_m = quads[index].distance_m;
        float distance_m = centre_m - dot(view.origin, view.direction);
        if (distance_m >= span.y) {
            break;
        }
        vec3 normal = quads[index].normal;
        float facing = dot(view.direction, normal);
        vec4 in_plane = vec4(view.origin + view.direction * ((centre_m - dot(view.origin, normal)) /
                                                             max(facing, 1e-6)),
                             1.0);
        vec2 point = vec2(dot(quads[index].across, in_plane), dot(quads[index].down, in_plane));
        // Coverage is by area, so that edges, and quads smaller than a pixel, do not flicker.
        vec2 pixels = quads[index].pixels;
        vec2 covered = min(point * pixels + 0.5, pixels) - max(point * pixels - 0.5, 0.0);
        if (facing > 1e-6 && covered.x > 0.0 && covered.y > 0.0 && distance_m >= span.x) {
            hit = quad_hit(index, distance_m, point, vec4(0.0), vec4(0.0),
                           min(covered.x, 1.0) * min(covered.y, 1.0));
            break;
        }
    }
    return hit;
}

// The next quad that is not transparent on this ray. The rectangle test has an inner loop of its
// own, so that the threads of a warp reconverge for the texture fetches.
quad_hit next_hit(inout quad_cursor cursor, ray view, vec2 span, float ground_m) {
    quad_hit hit;
    for (;;) {
        hit = next_crossing(cursor, view, span);
        if (hit.index < 0) {
            break;
        }
        hit.positions = vec4(in_cell(quads[hit.index].finer, hit.point),
                             in_cell(quads[hit.index].coarser, hit.point));
        hit.texel = picture_at(hit.positions, quads[hit.index].coarser_share);
        if (hit.texel.a > 0.0 && (hit.distance_m < ground_m || quads[hit.index].is_curved == 0)) {
            break;
        }
    }
    return hit;
}

float opacity_of(quad_hit hit) {
    return hit.coverage * quads[hit.index].opacity * hit.texel.a;
}

// Returns a hit's premultiplied radiance, with aerial perspective, and its opacity.
vec4 shade_quad(quad_hit hit, ivec2 pixel, vec3 direction) {
    int index = hit.index;
    float opacity = hit.texel.a;
    float darkness = min(quads[index].darkening * hit.texel.r, opacity);
    side_light light = side_light(vec3(opacity - darkness), vec3(opacity - darkness));
    float side_offset = quads[index].side_offset;
    if (side_offset > 0.0) {
        vec4 sides = picture_at(hit.positions + vec4(side_offset, 0.0, side_offset, 0.0),
                                quads[index].coarser_share);
        light = side_light(vec3(sides.rb, opacity - darkness), vec3(sides.ga, hit.texel.b));
    }
    vec3 zenith = quads[index].zenith;
    vec3 sun = mix(quads[index].sun_at_base, quads[index].sun_at_top,
                   saturate(0.5 + 1.25 * zenith.y * (0.5 - hit.point.y)));
    vec2 sunward = sunward_gains(light, quads[index].to_sun);
    // The rim uses this pixel's line of sight, so on a wide quad it is brightest nearest the sun.
    float rim = quads[index].rim * hit.texel.g * sunward.y *
                rim_lobe(min(dot(direction, lighting.to_sun), 1.0));
    float sunlit = lighting.in_scattering_gain * WHITE_RADIANCE * sunward.x *
                       lit_from(light, quads[index].to_sun) +
                   lighting.direct_gain * rim;
    vec3 ambient = mix(quads[index].ground.rgb, quads[index].sky.rgb,
                       sky_share(light, zenith, darkness / opacity));

    vec3 in_scattered;
    vec3 transmittance;
    haze_before(pixel, direction, hit.distance_m, in_scattered, transmittance);
    return hit.coverage * quads[index].opacity *
           vec4((sun * sunlit + ambient * opacity) * transmittance + in_scattered * opacity,
                opacity);
}
