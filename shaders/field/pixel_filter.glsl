// Cloud as a pixel sees it. Carved cloud can turn opaque within a fraction of a pixel, which would
// alias. Its surface is then widened to a skin of a few pixels, with the outline staying where it
// was. Behind that skin the extinction is the true one.
#include "field/density.glsl"

// The following are tuned, not derived.
// The filter is never wider than this many cells, so that it cannot blur a small cloud away.
const float WIDEST_FILTER_CELLS = 0.25;
// The shortfall changes by 1 over about this many texels of the detail noise, and by no more than
// the second over a pixel.
const float TEXELS_PER_SHORTFALL = 18.0;
const float WIDEST_PIXEL = 0.22;
// The outline is moved in full from this optical depth in a pixel's width.
const float FILTERED_DEPTH = 0.6;
// Cloud whose density rises more slowly than this loses less to the skin, and is moved less.
const float HARD_RISE = 3.0;
// The skin's extinction rises as the square of the depth. One pixel in, a pixel's width has this
// optical depth. A ray that grazes a usual billow is then half opaque at SKIN_PIXELS.
const float SKIN_DEPTH = 0.35;
const float SKIN_PIXELS = 0.6;

float filter_width(float footprint_m, float cell_m) {
    return min(footprint_m, WIDEST_FILTER_CELLS * cell_m);
}

// These return the extinction and the shortfall, as extinction_at does.
vec2 filtered_carving(volume_record volume, float profile, traits here, vec4 noise, float width_m) {
    float erosion = carved_erosion(volume, profile, here, noise);
    float pixel = min(width_m / (TEXELS_PER_SHORTFALL * volume.noise_texel_m), WIDEST_PIXEL);
    float hardness = saturate(rise_of(volume, here) / HARD_RISE);
    float outward =
        SKIN_PIXELS * volume.edge_sharpening * (0.6 + 0.4 * here.detail_type) *
        saturate(hardness * hardness * width_m * (volume.extinction_per_m / FILTERED_DEPTH));
    float shortfall = max(erosion - outward * pixel, least_erosion(volume)) - profile;
    if (shortfall >= 0.0) {
        return vec2(0.0, shortfall);
    }
    // Cloud with little detail is nearly a density grid, and has no skin.
    pixel *= volume.edge_sharpening;
    float skin = SKIN_DEPTH * shortfall * shortfall / (pixel * pixel * width_m + 1e-30);
    return vec2(min(carved_extinction(volume, here, erosion, -shortfall), skin), shortfall);
}

vec2 filtered_cloud(volume_record volume, float profile, traits here, vec4 noise, float width_m) {
    if (is_carved(volume)) {
        return filtered_carving(volume, profile, here, noise, width_m);
    }
    float erosion = erosion_of(volume, profile, here, noise);
    return vec2(eroded_extinction(volume, profile, here, erosion), erosion - profile);
}
