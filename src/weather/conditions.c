#include "weather/conditions.h"

#include "core/hash.h"
#include "core/scalar.h"

#include <math.h>

// How far the eye may move over a map, and over the synoptic field, before that shows.
static const double MAP_TOLERANCE_M = 50.0;
static const double SYNOPTIC_TOLERANCE_M = 2000.0;
// The same for the level frame's turn, in radians, and for the synoptic field's phase.
static const double TURN_TOLERANCE = 0.02;
static const double PHASE_TOLERANCE = 1e-5;
// And for a placed storm's growth.
static const double LIFE_TOLERANCE = 0.005;
// An anvil is high, so the air under it is still lit from the sides. Set by eye.
static const double ANVIL_SHADE = 0.9;

static double offset_of(int texel) {
    return DECK_MAP_KNEE_M * sinh(DECK_MAP_RATE * (2.0 * texel / (DECK_MAP_SIDE - 1) - 1.0));
}

static cml_ground ground_at(const struct layer_record *layer, double x_m, double z_m) {
    if (!layer->is_on_globe) {
        return (cml_ground){{{x_m, 0.0, z_m}}, {{0.0, 1.0, 0.0}}};
    }
    const cml_vector up = cml_vector_unit((cml_vector){{x_m, layer->radius_m, z_m}});
    const cml_vector from_origin = {{up.at[0], up.at[1] - 1.0, up.at[2]}};
    return (cml_ground){cml_vector_scaled(from_origin, layer->radius_m), up};
}

// Between neighbouring texels, that far from the eye.
static double spacing_at(double x_m, double z_m) {
    return hypot(DECK_MAP_KNEE_M, fmax(fabs(x_m), fabs(z_m))) * 2.0 * DECK_MAP_RATE /
           (DECK_MAP_SIDE - 1);
}

static uint64_t mix_frame(uint64_t hash, cml_matrix frame, double tolerance_m) {
    double steps[3][2];
    for (int axis = 0; axis < 3; axis++) {
        // Adding 0 turns -0 into 0.
        steps[axis][0] = round(frame.at[axis][0] / TURN_TOLERANCE) + 0.0;
        steps[axis][1] = round(frame.at[axis][3] / tolerance_m) + 0.0;
    }
    return cml_hash(hash, steps, sizeof steps);
}

static void update_synoptic(cml_synoptic_grid *grid, const struct layer_record *layer,
                            const cml_site *site) {
    const double inputs[] = {layer->synoptic.seed, round(layer->synoptic_phase / PHASE_TOLERANCE),
                             site->radius_m};
    const uint64_t key = mix_frame(cml_hash(CML_HASH_START, inputs, sizeof inputs),
                                   site->planet_from_level, SYNOPTIC_TOLERANCE_M);
    for (int i = 0; key != grid->key && i < CML_SYNOPTIC_SIDE * CML_SYNOPTIC_SIDE; i++) {
        const int column = i % CML_SYNOPTIC_SIDE;
        const int row = i / CML_SYNOPTIC_SIDE;
        const double x_m = offset_of(CML_SYNOPTIC_STRIDE * column);
        const double z_m = offset_of(CML_SYNOPTIC_STRIDE * row);
        cml_synoptic_at(layer, ground_at(layer, x_m, z_m), spacing_at(x_m, z_m),
                        grid->values[row][column]);
    }
    grid->key = key;
}

static float varied_coverage(const struct layer_record *layer, const cml_synoptic_grid *grid,
                             cml_ground here, int column, int row) {
    const int first[2] = {cml_min(column / CML_SYNOPTIC_STRIDE, CML_SYNOPTIC_SIDE - 2),
                          cml_min(row / CML_SYNOPTIC_STRIDE, CML_SYNOPTIC_SIDE - 2)};
    const float within[2] = {(float)column / CML_SYNOPTIC_STRIDE - (float)first[0],
                             (float)row / CML_SYNOPTIC_STRIDE - (float)first[1]};
    float field[CML_SYNOPTIC_VALUES] = {0.0F};
    for (int i = 0; i < 4; i++) {
        const float weight =
            (i & 1 ? within[0] : 1.0F - within[0]) * (i & 2 ? within[1] : 1.0F - within[1]);
        const float *corner = grid->values[first[1] + i / 2][first[0] + i % 2];
        for (int value = 0; value < CML_SYNOPTIC_VALUES; value++) {
            field[value] += weight * corner[value];
        }
    }
    return cml_varied_coverage(layer, here, field);
}

static cml_conditions mapped_conditions(const struct layer_record *layer, const cml_map *map,
                                        cml_ground here, double spacing_m) {
    const struct map_record *record = &layer->map;
    const bool is_flat = record->kind == MAP_FLAT;
    double at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = cml_vector_dot(cml_vector_of(record->rows[i]), is_flat ? here.point : here.up) +
                record->rows[i][3];
    }
    double uv[2] = {at[0], at[1]};
    if (record->kind == MAP_GLOBAL) {
        const double half_turn = acos(-1.0);
        uv[0] = 0.5 + 0.5 * atan2(at[1], at[0]) / half_turn;
        uv[1] = 0.5 - atan2(at[2], hypot(at[0], at[1])) / half_turn;
    } else if (!is_flat) {
        const double sine = fmax(hypot(at[0], at[2]), 1e-12);
        uv[0] = at[0] * atan2(sine, at[1]) / sine * record->from_arc[0] + record->from_arc[2];
        uv[1] = at[2] * atan2(sine, at[1]) / sine * record->from_arc[1] + record->from_arc[3];
    }
    float texel[CML_MAP_CHANNELS];
    cml_map_sample(map, uv[0], uv[1],
                   cml_clamp(log2(spacing_m / record->texel_m), 0.0, record->last_level), texel);
    const float share = texel[CML_MAP_TOP] - texel[CML_MAP_BASE];
    return (cml_conditions){
        layer->coverage * texel[CML_MAP_COVERAGE] * (float)cml_clamp(255.0 * share, 0.0, 1.0),
        layer->base_m + texel[CML_MAP_BASE] * layer->thickness_m,
        fmaxf(share, 1.0F / 255.0F) * layer->thickness_m, texel[CML_MAP_DENSITY]};
}

// Unlike the kernels' own, its coverage is that of the anvils and the towers.
static cml_conditions storm_conditions(const cml_layer *layer, const cml_site *site,
                                       cml_ground here) {
    const cml_storm_records *storms = &layer->storm_records;
    const cml_vector point = cml_affine_point(site->planet_from_level, here.point);
    cml_conditions found = {0.0F, layer->now.base, layer->now.thickness, 1.0F};
    for (int i = 0; i < storms->count; i++) {
        const struct storm_record *storm = &storms->all[i];
        const double away_m = cml_vector_distance(point, storms->feet[i]);
        const double cover = fmax(
            ANVIL_SHADE *
                cml_smoothstep(1.2, 0.4, away_m / (storm->spread * storm->anvil_radius_m + 1.0)) *
                storm->spread,
            cml_smoothstep(1.6, 0.8, away_m / storm->tower_radius_m) * fminf(storm->size, 1.0F));
        if (cover > found.coverage) {
            found =
                (cml_conditions){(float)cover, storm->base_m, storm->thickness_m, storm->density};
        }
    }
    return found;
}

static uint64_t mix_storms(uint64_t hash, const cml_storm_records *storms) {
    for (int i = 0; i < storms->count; i++) {
        const struct storm_record *storm = &storms->all[i];
        const double values[] = {round(storm->size / LIFE_TOLERANCE),
                                 round(storm->spread / LIFE_TOLERANCE),
                                 storm->tower_radius_m,
                                 storm->anvil_radius_m,
                                 storm->base_m,
                                 storm->thickness_m};
        hash = mix_frame(cml_hash(hash, values, sizeof values), cml_translation(storms->feet[i]),
                         MAP_TOLERANCE_M);
    }
    return hash;
}

void cml_conditions_update(cml_condition_grid *grid, cml_synoptic_grid *synoptic,
                           const cml_mapped_layer *mapped, const cml_site *site) {
    const cml_map *map = mapped->map;
    const cml_matrix layer_from_level = cml_layer_from_level(mapped, site);
    const struct layer_record layer = cml_describe_layer(mapped, site, layer_from_level);
    const float settings[] = {layer.coverage, layer.base_m, layer.thickness_m, layer.variety};
    uint64_t key = cml_hash(CML_HASH_START, settings, sizeof settings);
    if (mapped->layer->storms) {
        key = mix_frame(mix_storms(key, &mapped->layer->storm_records), site->planet_from_level,
                        MAP_TOLERANCE_M);
    } else if (map) {
        key = mix_frame(cml_hash(key, &map->revision, sizeof map->revision),
                        map->drifts ? layer_from_level : site->planet_from_level, MAP_TOLERANCE_M);
    } else if (layer.variety > 0.0F) {
        update_synoptic(synoptic, &layer, site);
        key = cml_hash(key, &synoptic->key, sizeof synoptic->key);
    }
    if (key == grid->key) {
        return;
    }
    grid->key = key;
    double offsets_m[DECK_MAP_SIDE];
    for (int i = 0; i < DECK_MAP_SIDE; i++) {
        offsets_m[i] = offset_of(i);
    }
    for (int row = 0; row < DECK_MAP_SIDE; row++) {
        for (int column = 0; column < DECK_MAP_SIDE; column++) {
            const cml_ground here = ground_at(&layer, offsets_m[column], offsets_m[row]);
            grid->texels[row][column] =
                mapped->layer->storms ? storm_conditions(mapped->layer, site, here)
                : map                 ? mapped_conditions(&layer, map, here,
                                                          spacing_at(offsets_m[column], offsets_m[row]))
                      : (cml_conditions){varied_coverage(&layer, synoptic, here, column, row),
                                         layer.base_m, layer.thickness_m, 1.0F};
        }
    }
}

cml_conditions cml_conditions_over(const cml_mapped_layer *mapped, const cml_site *site,
                                   double spacing_m) {
    const struct layer_record layer =
        cml_describe_layer(mapped, site, cml_layer_from_level(mapped, site));
    const cml_ground here = ground_at(&layer, 0.0, 0.0);
    if (mapped->layer->storms) {
        return storm_conditions(mapped->layer, site, here);
    }
    if (mapped->map) {
        return mapped_conditions(&layer, mapped->map, here, spacing_m);
    }
    float field[CML_SYNOPTIC_VALUES];
    cml_synoptic_at(&layer, here, spacing_m, field);
    return (cml_conditions){cml_varied_coverage(&layer, here, field), layer.base_m,
                            layer.thickness_m, 1.0F};
}

cml_conditions cml_conditions_near(const cml_condition_grid *grid, double x_m, double z_m) {
    int first[2];
    float within[2];
    for (int axis = 0; axis < 2; axis++) {
        const double warped = asinh((axis ? z_m : x_m) / DECK_MAP_KNEE_M) / DECK_MAP_RATE;
        const double texel = cml_clamp(0.5 + 0.5 * warped, 0.0, 1.0) * (DECK_MAP_SIDE - 1);
        first[axis] = cml_min((int)texel, DECK_MAP_SIDE - 2);
        within[axis] = (float)(texel - first[axis]);
    }
    cml_conditions sum = {0};
    for (int i = 0; i < 4; i++) {
        const float weight =
            (i & 1 ? within[0] : 1.0F - within[0]) * (i & 2 ? within[1] : 1.0F - within[1]);
        const cml_conditions *corner = &grid->texels[first[1] + i / 2][first[0] + i % 2];
        sum = (cml_conditions){
            sum.coverage + weight * corner->coverage, sum.base_m + weight * corner->base_m,
            sum.thickness_m + weight * corner->thickness_m, sum.density + weight * corner->density};
    }
    return sum;
}
