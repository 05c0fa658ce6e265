// The profile and traits of one cascade of a layer, a column to an invocation. The layer's form
// says where the column's cloud is, and billows then move its surface.
#include "field/layout.h"
#include "weather/cirrus.glsl"
#include "weather/forms.h"
#include "weather/heap.glsl"
#include "weather/sheet.glsl"
#include "weather/storm.glsl"

layout(local_size_x = 16, local_size_y = 4) in;
uniform sampler2D coverage_map;
layout(r8) writeonly uniform image3D profile_image;
layout(rgba8) writeonly uniform image3D traits_image;

// The profile at which the detail noise leaves half of the cloud, where it is firm and where wispy.
const vec2 SURFACE_PROFILE = vec2(0.3, 0.42);
// Where it decays the profile is shallow, which leaves the wisps a wide fringe to tear up.
const float FRINGE_SLOPE = 0.55;
// No billow moves the surface out by more than this times its reach.
const float HIGHEST_BILLOW = 1.5;
// As a share of the thickness.
const float HIGHEST_TOP = 0.93;
// Away from its gaps, no crease cuts a sheet below this share of the thickness.
const float SHEET_CORE_TOP = 0.48;
const int WARP_SEED = 15;

// The middle of each texel keeps its own value, so that a clear or a full one is so.
float map_at(ivec2 cell) {
    vec2 size = vec2(textureSize(coverage_map, 0));
    vec2 texel = (cascade.map_corner + (vec2(cell) + 0.5) * cascade.map_per_cell) * size - 0.5;
    return textureLod(coverage_map,
                      (floor(texel) + smoothstep(0.2, 0.8, fract(texel)) + 0.5) / size, 0.0)
        .r;
}

float coverage_at(ivec2 cell) {
    float coverage = cascade.coverage * (cascade.map_per_cell.x > 0.0 ? map_at(cell) : 1.0);
    float from_centre = length(2.0 * vec2(cell) / vec2(cascade.cells.xz) - 1.0);
    return coverage * (cascade.is_outermost != 0
                           ? 1.0 - smoothstep(FULL_COVER_SHARE, 0.97, from_centre)
                           : 1.0);
}

// About -1 in the creases, and 1 on the summits.
float billows_at(vec2 place, float h) {
    float period_m = metres_of(cascade.billow_shift);
    vec3 p = vec3(place.x, h * cascade.thickness_m / period_m - cascade.rise, place.y);
    float level = level_for_period(period_m) - 1.0;
    float large = textureLod(detail_noise, p, max(level, 0.0)).b;
    float small = textureLod(detail_noise, 3.0 * p.zyx, max(level + 1.6, 0.0)).b;
    return (0.44 - large) * 2.2 + (0.44 - small) * 1.0;
}

// Ramps for each share of the thickness under a top that steep. They are apart from the side's, so
// that a layer stays solid in cells far wider than it is thick.
float upward_rate(float steep) {
    float ramp_m = max(cascade.ramp_m * sqrt(1.0 + steep * steep),
                       steep * min(1.5 * cell_width_m(), 0.1 * metres_of(cascade.cloud_shift)));
    return clamp(cascade.thickness_m / ramp_m, 3.0, float(cascade.cells.y) / 1.5);
}

// The depth behind the side and the top at a share `h` of the thickness, before billows.
float depth_in(body cloud, float h) {
    float top =
        min((cloud.top - h) * upward_rate(cloud.steep), (HIGHEST_TOP - h) * upward_rate(0.0));
    return smooth_min(mix(cloud.side, cloud.core, smoothstep(0.08, 0.3, h)), top, 0.3);
}

// In ramps. Billows grow as the air rises, so the base keeps its outline.
float reach_of(body cloud, float h) {
    float growth = cascade.form == FORM_SHEET ? 1.0 : mix(0.4, 1.0, saturate(4.0 * h));
    return cloud.puff * growth * cascade.billow_m / side_ramp_m();
}

// Rims near the base are ragged on any cloud.
float decay_of(body cloud, float h) {
    float low = (1.0 - smoothstep(0.0, min(0.18, 250.0 / cascade.thickness_m), h - LEVEL_BASE)) *
                mix(1.0, 0.4, saturate(cloud.side));
    return max(max(cascade.decay, cloud.decay), low);
}

float profile_of(body cloud, float h, float depth, float billows) {
    float decay = decay_of(cloud, h);
    float surface = mix(SURFACE_PROFILE.x, SURFACE_PROFILE.y, decay);
    depth += reach_of(cloud, h) * billows;
    if (cascade.form == FORM_SHEET) {
        depth = max(depth, min(cloud.side - 1.5, (SHEET_CORE_TOP - h) * upward_rate(0.0)));
    }
    depth *= mix(1.0, FRINGE_SLOPE, decay * (1.0 - saturate(depth)));
    float rows = float(cascade.cells.y);
    float base = (h - max(cloud.base - cloud.sag * max(billows, -HIGHEST_BILLOW), LEVEL_BASE)) *
                 min(rows / 1.5, cascade.form == FORM_SHEET ? 12.0 : 24.0);
    return saturate(min(surface + min(depth, base), (1.0 - h) * rows / 1.5));
}

vec2 traits_of(float decay, float profile) {
    if (cascade.form == FORM_CIRRUS) {
        return vec2(0.0, 1.0);
    }
    float core = smoothstep(0.45, 0.9, profile);
    return vec2(1.0 - 0.9 * decay * (1.0 - 0.5 * core), 1.0 - 0.65 * decay * decay * (1.0 - core));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec3 size = cascade.cells + 2 * SLOT_MARGIN;
    if (any(greaterThanEqual(texel, size.xz))) {
        return;
    }
    ivec2 cell = texel - SLOT_MARGIN;
    bool is_inside = cell == clamp(cell, ivec2(0), cascade.cells.xz - 1);
    column here =
        column_at((uvec2(cascade.corner + cell) * 2u + 1u) << cascade.level, coverage_at(cell));
    body lower = NO_BODY;
    body upper = NO_BODY;
    if (cascade.form == FORM_HEAP) {
        lower = heap_at(here);
    } else if (cascade.form == FORM_SHEET) {
        lower = sheet_at(here);
    } else if (cascade.form == FORM_STORM) {
        storm_at(here, lower, upper);
    } else {
        lower = cirrus_at(here);
    }

    vec2 place = place_in_period(here.position, ivec2(cascade.billow_shift));
    float warp =
        0.5 +
        thermals(here.position, ivec2(cascade.warp_shift), seed_of(WARP_SEED), 0.0, 0.0) / 6.0;
    for (int y = 0; y < size.y; y++) {
        float h = (float(y - SLOT_MARGIN) + 0.5) / float(cascade.cells.y);
        vec2 depths = vec2(depth_in(lower, h), depth_in(upper, h));
        vec2 outermost = depths + HIGHEST_BILLOW * vec2(reach_of(lower, h), reach_of(upper, h));
        vec2 profiles = vec2(0.0);
        bool is_in_layer = is_inside && h > 0.0 && h < 1.0;
        if (is_in_layer && cascade.form == FORM_CIRRUS) {
            profiles.x = cirrus_profile(lower, h);
        } else if (is_in_layer &&
                   max(outermost.x, outermost.y) > -SURFACE_PROFILE.y / FRINGE_SLOPE) {
            float billows = billows_at(place, h);
            profiles = vec2(profile_of(lower, h, depths.x, billows),
                            profile_of(upper, h, depths.y, billows));
        }
        float profile = max(profiles.x, profiles.y);
        imageStore(profile_image, ivec3(texel.x, y, texel.y), vec4(profile));
        if (((texel.x | texel.y | y) & 1) == 0) {
            float decay = upper.side > -1.0 && h > upper.base - 0.03 && profiles.x <= profiles.y
                              ? upper.decay
                              : decay_of(lower, h);
            imageStore(traits_image, ivec3(texel.x, y, texel.y) / 2,
                       vec4(traits_of(decay, profile), 0.0, warp));
        }
    }
}
