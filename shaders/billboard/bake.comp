// Renders one orthographic picture of a volume: its opacity, and its brightness with the sun on
// each of the picture's six sides (six-way lighting). All channels are premultiplied by the
// opacity.
#include "billboard/shading.glsl"
#include "field/density.glsl"
#include "light/scattering.glsl"

layout(local_size_x = 8, local_size_y = 4) in;
layout(rgba8) writeonly uniform image2D sheet;
// The volume, with the origin of its "world" at the centre of its box.
layout(std430) readonly buffer baked_block {
    volume_record baked;
};
layout(std140) uniform parameters {
    vec4 cell; // the picture's corner and size in the sheet
    vec3 forward;
    int side_offset;
    vec2 picture_size_m;
    float shortest_cell_m;
};

const int MAX_STEPS = 4096;
const int MAX_SHADOW_STEPS = 64;
// A ray ends at this optical depth. It is opaque long before, but has then also found its inner
// point.
const float OPAQUE_DEPTH = 24.0;
// Behind this optical depth, even diffuse light is too dim for 8 bits.
const float DARK_DEPTH = 300.0;

vec3 in_atlas(volume_record volume, vec3 direction) {
    return transform(volume.atlas_from_world, vec4(direction, 0.0));
}

// A ray is shaded at two points: the visible surface (distances_m.x), and an inner point (y), whose
// diffuse light comes out through that surface. Each is a mean distance, weighted by the light
// lost.
struct march_result {
    float opacity;
    vec2 distances_m;
};

march_result march(volume_record volume, vec3 origin, vec3 direction, float level) {
    vec2 span = box_span(origin, direction, volume.box_min, volume.box_max);
    float fine_m = 0.5 * max(shortest_cell_m, (span.y - span.x) / float(MAX_STEPS / 2));
    // Two transmittances: by the full extinction, and by the lower one that diffuse light sees.
    vec2 rates = vec2(1.0, max(medium_of(volume).transport, 0.1));
    vec2 transmittances = vec2(1.0);
    vec2 weighted_m = vec2(0.0);
    float depth = 0.0;
    float at = span.x;
    for (int i = 0; i < MAX_STEPS && at < span.y && depth < OPAQUE_DEPTH; i++) {
        float step_m = transmittances.x > 0.01 ? fine_m : 5.0 * fine_m;
        float sample_m = at + 0.5 * step_m;
        vec3 p = clamp(origin + direction * sample_m, volume.box_min, volume.box_max);
        traits here = traits_at(volume, p);
        at += step_m;
        if (clearance(here) > 0.0) {
            at += step_m * floor(clearance(here) * shortest_cell_m / step_m);
            continue;
        }
        depth += step_m * extinction_at(volume, p, here, level);
        vec2 now = exp(-rates * depth);
        weighted_m += (transmittances - now) * sample_m;
        transmittances = now;
    }
    return march_result(1.0 - transmittances.x, weighted_m / max(1.0 - transmittances, 1e-9));
}

// The optical depth from a point to the edge of the box (x), and the part of it in the first
// `fine_steps` steps (y). Only those sample the detail noise.
vec2 depth_toward(volume_record volume, vec3 origin, vec3 direction, int fine_steps, float level) {
    float end_m = box_span(origin, direction, volume.box_min, volume.box_max).y;
    float least_m = (fine_steps > 0 ? 1.0 : 3.0) * volume.cell_m;
    vec2 depth = vec2(0.0);
    float at = 0.0;
    for (int i = 0; i < MAX_SHADOW_STEPS && at < end_m && depth.x < DARK_DEPTH; i++) {
        float step_m = min(max(least_m, (fine_steps > 0 ? 0.5 : 0.25) * at), end_m - at);
        vec3 p = origin + direction * (at + 0.5 * step_m);
        traits here = traits_at(volume, p);
        if (i < fine_steps) {
            depth += step_m * extinction_at(volume, p, here, level);
        } else {
            depth.x += step_m * mean_extinction_at(volume, p, here);
        }
        at += max(step_m, clearance(here) * shortest_cell_m);
    }
    return depth;
}

// The constants from here on are a least-absolute-error match to the ray march, over six generated
// clouds, five angles and suns all round. The six sides are right, above, behind, left, below and
// front. Inner depths are transport optical depths, and surface depths are plain ones.

// The lobe of diffuse light that leaves by one side: along that side's axis, across it, against it.
const vec3 EXIT_LOBE = vec3(1.70, 0.131, 0.01);
const int BEHIND = 2;
const int FRONT = 5;

// By reciprocity, the sun lights a point from a side as much as light from that point would leave
// by it. Diffuse light favours the sides that are nearest, whatever the cloud's size. So the sunlit
// face of a large cloud is bright, since none of its light leaves by the others.
float[6] exit_shares(float inner_depths[6]) {
    float shares[6];
    float total = 0.0;
    for (int side = 0; side < 6; side++) {
        shares[side] = pow(1.0 + 0.161 * min(inner_depths[side], DARK_DEPTH), -4.0);
        total += shares[side];
    }
    for (int side = 0; side < 6; side++) {
        shares[side] /= total;
    }
    return shares;
}

// A point's radiance under a sun of irradiance 1, over WHITE_RADIANCE. `surface_depth` is from
// depth_toward, `exits` has the shares of the sun's side and the opposite one, and `diffused` is
// the share of the light that has lost its direction.
float brightness_of(volume_record volume, int side, vec2 surface_depth, vec2 exits,
                    float diffused) {
    medium cloud = medium_of(volume);
    float surviving = mix(volume.albedo, survival(volume, cloud), diffused);
    float depth = cloud.transport * surface_depth.x;
    if (side == BEHIND) {
        // This light need not lose its direction, so thin cloud has the most.
        float dimming = 1.0 + 0.358 * depth;
        return saturate(surviving * (0.25 + 0.95 * max(volume.anisotropy, 0.0)) /
                        (dimming * dimming));
    }
    float lobe = dot(EXIT_LOBE, vec3(exits.x, 1.0 - exits.x - exits.y, exits.y));
    // The surface's own shadow, and the dark edge of a bulge, where little light has been
    // scattered.
    float relief = pow(1.0 + depth, -0.182) * (1.0 - 0.359 / (1.0 + 0.3 * surface_depth.y));
    float glow = (side == FRONT ? 1.17 : 1.0) * surviving * diffused * lobe * relief;
    float direct = volume.albedo * phase_lobes(volume, cloud, 0.0).x * exp(-surface_depth.x);
    return saturate(glow + direct / WHITE_RADIANCE);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, ivec2(cell.zw)))) {
        return;
    }
    volume_record volume = baked;
    mat3 axes = mat3(vec3(1.0, 0.0, 0.0), cross(vec3(1.0, 0.0, 0.0), forward), forward);
    vec2 place = ((vec2(texel) + 0.5) / cell.zw - 0.5) * vec2(picture_size_m.x, -picture_size_m.y);
    vec3 origin = transform(volume.atlas_from_world, vec4(axes * vec3(place, 0.0), 1.0));
    vec3 direction = in_atlas(volume, forward);
    float level = max(noise_level(volume, picture_size_m.x / cell.z, 0.5), 0.0);
    march_result found = march(volume, origin, direction, level);

    vec4 masks = vec4(0.0);
    vec4 sides = vec4(0.0);
    if (found.opacity > 0.001) {
        vec3 surface =
            clamp(origin + direction * found.distances_m.x, volume.box_min, volume.box_max);
        vec3 inner =
            clamp(origin + direction * found.distances_m.y, volume.box_min, volume.box_max);
        medium cloud = medium_of(volume);
        vec2 surface_depths[6];
        float inner_depths[6];
        float mean_depth = 0.0;
        for (int side = 0; side < 6; side++) {
            vec3 toward = in_atlas(volume, axes[side % 3]) * (side < 3 ? 1.0 : -1.0);
            surface_depths[side] = depth_toward(volume, surface, toward, 2, level);
            inner_depths[side] = cloud.transport * depth_toward(volume, inner, toward, 0, level).x;
            mean_depth += inner_depths[side] / 6.0;
        }
        float through = inner_depths[BEHIND] + inner_depths[FRONT];
        float diffused = 1.0 - exp(-0.498 * through - 0.13 * mean_depth);
        float exits[6] = exit_shares(inner_depths);
        float lit[6];
        for (int side = 0; side < 6; side++) {
            lit[side] = brightness_of(volume, side, surface_depths[side],
                                      vec2(exits[side], exits[(side + 3) % 6]), diffused);
        }
        // The rim is light from behind, which keeps its direction for a transport mean free path.
        masks = vec4(1.0 - lit[BEHIND], volume.albedo * exp(-1.07 * through), lit[FRONT], 1.0);
        sides = vec4(lit[0], lit[3], lit[1], lit[4]);
    }
    imageStore(sheet, ivec2(cell.xy) + texel, found.opacity * masks);
    imageStore(sheet, ivec2(cell.xy) + texel + ivec2(side_offset, 0), found.opacity * sides);
}
