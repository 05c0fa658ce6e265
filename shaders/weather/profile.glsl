// The weather as a function of place: the profile and the traits at each height of a column. The
// layer's form says where the column's cloud is, and billows then move its surface.
#include "weather/cirrus.glsl"
#include "weather/heap.glsl"
#include "weather/sheet.glsl"
#include "weather/storm.glsl"

uniform sampler3D billow_noise;

// The profile at which the detail noise leaves half of the cloud, where it is firm and where wispy.
const vec2 SURFACE_PROFILE = vec2(0.3, 0.42);
// Where it decays the profile is shallow, which leaves the wisps a wide fringe to tear up.
const float FRINGE_SLOPE = 0.55;
// No billow moves the surface out by more than this times its reach.
const float HIGHEST_BILLOW = 1.5;
const float HIGHEST_TOP = 0.93;
// Away from its gaps, no crease cuts a sheet below this height.
const float SHEET_CORE_TOP = 0.42;

struct cloud_column {
    column here;
    body lower;
    body upper;
    vec3 in_billows; // the place of its base in the billows' noise
    float warp;      // of the detail noise, which hides that it tiles
};

// The detail noise is warped over about 2^warp_shift units.
cloud_column cloud_column_at(ground under, float spacing_m, float row_m, int warp_shift) {
    cloud_column found;
    found.here =
        column_at(under, conditions_at(under, spacing_m), spacing_m, row_m, false, vec3(0.0));
    found.upper = NO_BODY;
    if (layer.type.form == FORM_HEAP) {
        found.lower = heap_at(found.here);
    } else if (layer.type.form == FORM_SHEET) {
        found.lower = sheet_at(found.here);
    } else if (layer.type.form == FORM_STORM) {
        storm_at(found.here, found.lower, found.upper);
    } else {
        found.lower = cirrus_at(found.here);
    }
    int shift = layer.type.billow_shift;
    found.in_billows =
        vec3(found.here.position & ((1u << shift) - 1u)) / float(1 << shift) - layer.rise;
    found.warp = 0.5 + waves(point_for(found.here, warp_shift - layer.type.cloud_shift, 31),
                             ANY_WAY, 0.0, 0.0) /
                           6.0;
    return found;
}

// About -1 in the creases, and 1 on the summits.
float billows_at(cloud_column cloud, float h) {
    float period_m = metres_of(layer.type.billow_shift);
    vec3 p = cloud.in_billows + cloud.here.up * (h * cloud.here.asked.thickness_m / period_m);
    // The noise has 2^7 texels a side.
    float level = log2(64.0 * cloud.here.spacing_m / period_m);
    float large = textureLod(billow_noise, p, max(level, 0.0)).b;
    float small = textureLod(billow_noise, 3.0 * p.zyx, max(level + 1.6, 0.0)).b;
    return (0.44 - large) * 2.2 + (0.44 - small) * 1.0;
}

// Ramps for each share of the thickness under a top that steep. They are apart from the side's, so
// that a layer stays solid in cells far wider than it is thick.
float upward_rate(column here, float steep) {
    float ramp_m =
        max(layer.type.ramp_m * sqrt(1.0 + steep * steep),
            steep * min(1.5 * here.spacing_m, 0.075 * metres_of(layer.type.cloud_shift)));
    return min(max(here.asked.thickness_m / ramp_m, 5.0), here.rows / 1.5);
}

// The depth behind the side and the top at a height, before billows.
float depth_in(column here, body cloud, float h) {
    float top = min((cloud.top - h) * upward_rate(here, cloud.steep),
                    (HIGHEST_TOP - h) * upward_rate(here, 0.0));
    return smooth_min(mix(cloud.side, cloud.core, smoothstep(0.045, 0.265, h)), top, 0.3);
}

// In ramps. Billows grow as the air rises, so the base keeps its outline.
float reach_of(column here, body cloud, float h) {
    float growth = layer.type.form == FORM_SHEET ? 1.0 : mix(0.48, 1.0, saturate(4.6 * h));
    return cloud.puff * growth * billow_reach(here);
}

// Rims near the base are ragged on any cloud.
float decay_of(column here, body cloud, float h) {
    float low = (1.0 - smoothstep(0.0, min(0.18, 250.0 / here.asked.thickness_m), h)) *
                mix(1.0, 0.4, saturate(cloud.side));
    return max(max(layer.type.decay, cloud.decay), low);
}

float profile_of(column here, body cloud, float h, float depth, float billows) {
    bool is_sheet = layer.type.form == FORM_SHEET;
    float decay = decay_of(here, cloud, h);
    float surface = mix(SURFACE_PROFILE.x, SURFACE_PROFILE.y, decay);
    depth += reach_of(here, cloud, h) * billows;
    if (is_sheet) {
        depth = max(depth, min(cloud.side - 1.5, (SHEET_CORE_TOP - h) * upward_rate(here, 0.0)));
    }
    depth *= mix(1.0, FRINGE_SLOPE, decay * (1.0 - saturate(depth)));
    float base =
        (h + layer.base_sink - cloud.base + cloud.sag * clamp(billows, -HIGHEST_BILLOW, 1.0)) *
        min(here.rows / 1.5, is_sheet ? 12.0 : 24.0);
    return saturate(min(surface + min(depth, base), (1.0 - h) * here.rows / 1.5));
}

// The density scale that multiplies the extinction by `factor`; see carved_extinction.
float thinned(float density_scale, float factor) {
    float scale = density_scale * density_scale * density_scale * density_scale;
    float wanted = pow(scale, 1.0 + layer.type.detail * (0.3 * scale - 0.7)) * max(factor, 1e-4);
    for (int i = 0; i < 4; i++) {
        scale = pow(wanted, 1.0 / (1.0 + layer.type.detail * (0.3 * scale - 0.7)));
    }
    return sqrt(sqrt(scale));
}

// The profile, the detail type and the density scale.
vec3 cloud_at(cloud_column cloud, float altitude_m) {
    column here = cloud.here;
    float h = (altitude_m - here.asked.base_m) / here.asked.thickness_m;
    vec3 found = vec3(0.0, 0.0, 1.0);
    if (layer.type.form == FORM_CIRRUS) {
        found.x = cirrus_profile(cloud.lower, h + layer.base_sink);
    } else {
        vec2 depths = vec2(depth_in(here, cloud.lower, h), depth_in(here, cloud.upper, h));
        vec2 outermost = depths + HIGHEST_BILLOW * vec2(reach_of(here, cloud.lower, h),
                                                        reach_of(here, cloud.upper, h));
        vec2 profiles = vec2(0.0);
        if (max(outermost.x, outermost.y) > -SURFACE_PROFILE.y / FRINGE_SLOPE) {
            float billows = billows_at(cloud, h);
            profiles = vec2(profile_of(here, cloud.lower, h, depths.x, billows),
                            profile_of(here, cloud.upper, h, depths.y, billows));
        }
        found.x = max(profiles.x, profiles.y);
        bool is_upper =
            cloud.upper.side > -1.0 && h > cloud.upper.base - 0.03 && profiles.x <= profiles.y;
        float decay = is_upper ? cloud.upper.decay : decay_of(here, cloud.lower, h);
        float core = smoothstep(0.45, 0.9, found.x);
        found.yz = 1.0 - decay * vec2(0.9 * (1.0 - 0.5 * core), 0.65 * decay * (1.0 - core));
    }
    found.z = here.asked.density < 1.0 ? thinned(found.z, here.asked.density) : found.z;
    return found;
}
