// How long the steps of a march are. All the constants here are tuned, not derived.
#include "field/density.glsl"
#include "render/camera.glsl"

// In cells, and times settings.step_scale: a step through air that is well short of cloud. Weather
// has nothing as thin as a cell, and cirrus has no surface at all. A density grid may have hard
// edges anywhere.
const float GRID_STEP = 1.0;
const float CARVED_STEP = 1.25;
const float WEATHER_STEP = 1.6;
const float CIRRUS_STEP = 1.7;
// Likewise a step near cloud, for each root of the pixel's footprint (as in Nubis, but in cells, so
// at any scale). It is no shorter than LEAST_STEP, nor than the second in optical depth.
const float FINE_STEP = 2.0;
const float CARVED_FINE_STEP = 2.8;
const float LEAST_STEP = 0.25;
const float LEAST_STEP_DEPTH = 0.1;
// Carved cloud whose `sharpness` falls through this range has its steps lengthened by up to the
// share.
const vec2 SOFT_SHARPNESSES = vec2(4.0, 1.0);
const float SOFT_LENGTHENING = 1.0;
// Cloud by the eye fills many pixels, and passes too fast for a history to average its steps. There
// a step is at most this share of one through empty air, plus the second times its distance.
const float NEAREST_SHARE = 0.04;
const float NEAR_GROWTH = 0.1;
// The longest point, likewise.
const float POINT_CELLS = 5.0;
const float CIRRUS_POINT_CELLS = 24.0;
// A step for a shortfall of 1, in steps through empty air.
const float SHORTFALL_STEPS = 2.7;
// Cloud seldom starts where the profile is below this.
const float FRINGE_SHORTFALL = 0.37;

// The lengths that stay the same all along a stretch.
struct pace {
    float empty_m; // the longest step
    float least_m;
    float growth;
    float point_m;
    float skips_per_cell;
};

// `cell_m` is the length of a cell along the ray. With `overlaps`, the volume is the stretch's
// first.
pace pace_of(volume_record volume, float cell_m, bool overlaps) {
    bool is_weather = volume.family != 0;
    bool is_cirrus = volume.is_ice != 0 && !overlaps;
    bool is_lone_carving = is_carved(volume) && !is_weather && !overlaps;
    float softness = saturate((volume.sharpness - SOFT_SHARPNESSES.x) /
                              (SOFT_SHARPNESSES.y - SOFT_SHARPNESSES.x));
    float scale = settings.step_scale * (is_lone_carving ? 1.0 + SOFT_LENGTHENING * softness : 1.0);
    float empty = is_cirrus         ? CIRRUS_STEP
                  : is_weather      ? WEATHER_STEP
                  : is_lone_carving ? CARVED_STEP
                                    : GRID_STEP;
    float least = is_cirrus  ? empty
                  : overlaps ? LEAST_STEP
                             : clamp(LEAST_STEP_DEPTH / (volume.extinction_per_m * cell_m),
                                     LEAST_STEP, empty);
    return pace(empty * scale * cell_m, least * scale * cell_m,
                (is_lone_carving ? CARVED_FINE_STEP : FINE_STEP) * scale * sqrt(cell_m),
                (is_cirrus && lighting.lamp_count == 0 ? CIRRUS_POINT_CELLS : POINT_CELLS) *
                    settings.step_scale * volume.cell_m,
                settings.is_skipping != 0 ? 1.0 / (empty * scale) : 0.0);
}

// Steps lengthen as the ray turns opaque, and what is left of it matters less.
float haste_of(float transmittance) {
    return 3.0 - 2.0 * sqrt(transmittance);
}

float step_length(pace usual, float distance_m, float shortfall, float haste) {
    float step_m = max(max(usual.growth * sqrt(footprint_at(distance_m)), usual.least_m),
                       SHORTFALL_STEPS * shortfall * usual.empty_m);
    float near_m = NEAREST_SHARE * usual.empty_m + NEAR_GROWTH * settings.step_scale * distance_m;
    return min(min(step_m, near_m) * haste, usual.empty_m);
}

// The cells of air that a ray may skip from a point with no cloud.
float clear_cells(volume_record volume, traits here) {
    return max(clearance(volume, here) + settings.skip_bias_cells * volume.edge_sharpening, 0.0);
}

// Whole steps are skipped, so that the samples beyond stay where they would have been.
float skipped(pace usual, float cells) {
    return usual.empty_m * floor(cells * usual.skips_per_cell);
}
