// Procedural stars with the real sky's statistics, and the Milky Way in its real place.
#include "core/math.glsl"
#include "field/noise.glsl"
#include "sky/point_spread.glsl"
#include "sky/sine_noise.glsl"

// X points at the galaxy's centre, and Z at its north pole.
const mat3 GALAXY_FROM_STARS = mat3(-0.0548756, 0.4941094, -0.8676661, -0.8734371, -0.4448296,
                                    -0.1980764, -0.4838350, 0.7469822, 0.4559838);

// About 5000 stars are brighter than magnitude 6, and 3.1 times as many with each magnitude. So
// the n-th brightest gives BRIGHTEST_STAR / n^RANK_EXPONENT of the sun's irradiance; the first has
// magnitude -1.5.
const float BRIGHTEST_STAR = 8.37e-11;
const float RANK_EXPONENT = 0.816;

// Stars keep this share of a cell from its edges, so a pixel need look only in its own cell.
const float STAR_MARGIN = 0.2;

// Radiance per unit of the sun's irradiance: 21 and 23.8 magnitudes to the square arcsecond.
const float MILKY_WAY_RADIANCE = 3.4e-9;
const float FAINT_STARS_RADIANCE = 2.6e-10;

// From hot and blue at 0 to cool and orange at 1, against sunlight, with a luminance of 1.
vec3 star_tint(float coolness) {
    return vec3(1.0) + (coolness - 0.5) * vec3(0.8, -0.12, -1.167);
}

// Faint stars crowd toward the galaxy's plane. The mean over the sky is 1.
float star_crowding(float sine_of_latitude, float strength) {
    float nearness = 1.0 - abs(sine_of_latitude);
    return 1.0 + strength * (4.0 * nearness * nearness * nearness - 1.0);
}

// One layer of stars: those whose rank in brightness is within `ranks`. Directions are hashed on an
// equi-angular cube map with `side` cells along an edge, and a cell has at most one star. `pole` is
// the galactic pole.
vec3 star_layer(vec3 direction, vec3 pole, float filter_radius, int side, vec2 ranks,
                float crowding) {
    float cell_angle = 0.5 * PI / float(side);
    // Stars that a coarse pixel would spread past their cell become an even glow of the same flux.
    // Cells are narrowest, by the square root of 2, at the middle of the cube's edges.
    float widest_filter = STAR_MARGIN * cell_angle * 0.707;
    float merged = smoothstep(widest_filter, 1.5 * widest_filter, filter_radius);
    vec2 flux_to_rank = pow(ranks, vec2(1.0 - RANK_EXPONENT)) / (1.0 - RANK_EXPONENT);
    vec3 glow = vec3(merged * BRIGHTEST_STAR * (flux_to_rank.y - flux_to_rank.x) / (4.0 * PI) *
                     star_crowding(dot(direction, pole), crowding));

    vec3 size = abs(direction);
    int axis = size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    vec3 local = axis == 0 ? direction.yzx : (axis == 1 ? direction.zxy : direction);
    vec2 in_cells = atan(local.xy / abs(local.z)) / cell_angle + 0.5 * float(side);
    ivec2 cell = clamp(ivec2(in_cells), 0, side - 1);
    vec3 random = random_at(ivec3(cell, local.z < 0.0 ? axis + 3 : axis), 1024, uint(side));

    vec2 place = vec2(cell) + mix(vec2(STAR_MARGIN), vec2(1.0 - STAR_MARGIN), random.xy);
    // An early out. The factor is conservative: no cell is less than half as wide as cell_angle.
    if (0.5 * cell_angle * distance(in_cells, place) > filter_radius) {
        return glow;
    }
    vec3 star = normalize(vec3(tan((place - 0.5 * float(side)) * cell_angle), sign(local.z)));
    star = axis == 0 ? star.zxy : (axis == 1 ? star.yzx : star);
    float chance =
        (ranks.y - ranks.x) / float(6 * side * side) * star_crowding(dot(star, pole), crowding);
    float spread = point_spread(dot(direction - star, direction - star), filter_radius);
    if (random.z >= chance || spread <= 0.0) {
        return glow;
    }
    float flux = BRIGHTEST_STAR * pow(mix(ranks.x, ranks.y, random.z / chance), -RANK_EXPONENT);
    return glow + star_tint(fract(random.x * 4096.0)) * ((1.0 - merged) * flux * spread);
}

// A band that widens toward the galaxy's centre, split by lanes of dust. The numbers only shape it.
vec3 milky_way_radiance(vec3 galactic, float pixel_angle) {
    float central = 0.5 + 0.5 * galactic.x;
    float bulge = exp(30.0 * (galactic.x - 1.0));
    float height = galactic.z / (0.13 + 0.05 * central + 0.06 * bulge);
    float band = exp(-height * height) * (0.25 + 0.5 * central * central + 0.7 * bulge);
    if (band < 1e-3) {
        return vec3(0.0);
    }
    float clouds = sine_noise(galactic * vec3(9.0, 9.0, 14.0), pixel_angle * 14.0, 4);
    float from_lane = (galactic.z - 0.015 + 0.045 * clouds + 0.03 * galactic.y) / 0.045;
    float dust = exp(-from_lane * from_lane) * (0.2 + 0.55 * central);
    return star_tint(0.45 + 0.3 * bulge + 0.2 * dust) *
           (MILKY_WAY_RADIANCE * (band - 1e-3) * exp(-0.45 * clouds) * (1.0 - dust));
}

// About the most radiance that the stars from a rank on can give a pixel, with the Milky Way.
float star_peak(float rank, float filter_radius) {
    return BRIGHTEST_STAR * pow(rank, -RANK_EXPONENT) * point_spread(0.0, filter_radius) +
           MILKY_WAY_RADIANCE;
}

// Each layer's cube is turned from the last, so that their empty margins do not line up.
const mat3 LAYER_TURN = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
const vec3 GALACTIC_POLE = vec3(0.0, 0.0, 1.0);

vec3 brightest_layer(vec3 galactic, float filter_radius) {
    return star_layer(LAYER_TURN * galactic, LAYER_TURN * GALACTIC_POLE, filter_radius, 12,
                      vec2(1.0, 300.0), 0.15);
}

// Whether stars_radiance may exceed `unseen` within the angle `reach` of a direction.
bool has_stars_near(vec3 direction, float pixel_angle, float reach, float unseen) {
    float radius = point_spread_radius(pixel_angle);
    return star_peak(300.0, radius) > unseen ||
           (star_peak(1.0, radius) > unseen &&
            max_of(brightest_layer(GALAXY_FROM_STARS * direction, radius + reach)) > 0.0);
}

// Radiance above the air per unit of the sun's irradiance. `direction` has length 1, on the axes
// of cumulus_almanac.world_from_stars. The total over the sky is about 1.4e-8 at any pixel_angle.
// Parts that are nowhere brighter than `unseen` are left out.
vec3 stars_radiance(vec3 direction, float pixel_angle, float unseen) {
    vec3 galactic = GALAXY_FROM_STARS * direction;
    float radius = point_spread_radius(pixel_angle);
    // The three layers go down to magnitudes 3.5, 5.5 and 7.
    vec3 stars = vec3(FAINT_STARS_RADIANCE);
    if (star_peak(1.0, radius) > unseen) {
        stars += brightest_layer(galactic, radius);
    }
    if (star_peak(300.0, radius) > unseen) {
        stars += star_layer(galactic * LAYER_TURN, GALACTIC_POLE * LAYER_TURN, radius, 42,
                            vec2(300.0, 2850.0), 0.25);
    }
    if (star_peak(2850.0, radius) > unseen) {
        stars += star_layer(galactic, GALACTIC_POLE, radius, 90, vec2(2850.0, 15500.0), 0.4) +
                 milky_way_radiance(galactic, pixel_angle);
    }
    return stars;
}
