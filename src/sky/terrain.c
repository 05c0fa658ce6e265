#include "sky/terrain.h"

#include "core/hash.h"

#include <math.h>
#include <string.h>

// A shadow map does not tell how high the terrain is, so the Earth's range is searched.
static const float SEARCHED_ALTITUDES_M[2] = {-500.0F, 9000.0F};
// A height map on a globe is taken to be flat over this far from the eye, and as it is there
// beyond.
static const double TANGENT_STEP_M = 1000.0;

void cml_terrain_stop(cml_terrain *terrain, cml_gl *gl) {
    cml_textures_destroy(gl, &terrain->heights, 1);
    cml_textures_destroy(gl, &terrain->shadow, 1);
}

static const float *row_of(const cumulus_terrain *map, uint32_t row) {
    return map->altitudes + row * (map->row_stride / sizeof(float));
}

// Packed rows go in one piece, and others one by one.
static void write_heights(cml_gl *gl, const cml_texture *heights, const cumulus_terrain *map) {
    const uint32_t rows = map->row_stride == map->width * sizeof(float) ? map->height : 1;
    for (uint32_t row = 0; row < map->height; row += rows) {
        cml_texture_write_slice(gl, heights, (const int[]){0, (int)row, 0}, (int)map->width,
                                (int)rows, row_of(map, row));
    }
}

static void find_range(const cumulus_terrain *map, float range_m[2]) {
    range_m[0] = range_m[1] = map->altitudes[0];
    for (uint32_t row = 0; row < map->height; row++) {
        const float *altitudes = row_of(map, row);
        for (uint32_t column = 0; column < map->width; column++) {
            range_m[0] = fminf(range_m[0], altitudes[column]);
            range_m[1] = fmaxf(range_m[1], altitudes[column]);
        }
    }
}

cumulus_result cml_terrain_set(cml_terrain *terrain, cml_gl *gl, const cumulus_terrain *map) {
    cml_texture made = {0};
    if (map) {
        const int size[2] = {(int)map->width, (int)map->height};
        CML_TRY(cml_texture_grow(gl, "terrain", FORMAT_R16F, size, &made));
        write_heights(gl, &made, map);
        memcpy(terrain->corner_m, map->corner, sizeof map->corner);
        terrain->texel_m = map->texel_size;
        find_range(map, terrain->altitudes_m);
    }
    cml_terrain_stop(terrain, gl);
    terrain->heights = made;
    terrain->revision++;
    terrain->key = 0;
    return CUMULUS_OK;
}

bool cml_terrain_casts_shadow(const cml_terrain *terrain) {
    return terrain->shadow_map.texture.name || terrain->heights.name;
}

static const float *altitudes_of(const cml_terrain *terrain) {
    return terrain->shadow_map.texture.name ? SEARCHED_ALTITUDES_M : terrain->altitudes_m;
}

double cml_terrain_top_m(const cml_terrain *terrain) {
    return cml_terrain_casts_shadow(terrain) ? altitudes_of(terrain)[1] : -INFINITY;
}

cumulus_result cml_terrain_prepare(cml_terrain *terrain, cml_gl *gl) {
    if (!cml_terrain_casts_shadow(terrain)) {
        return CUMULUS_OK;
    }
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_sky_terrain_shadow));
    return cml_texture_grow(gl, "terrain's shadow", FORMAT_RG16F,
                            (const int[]){TERRAIN_SHADOW_SIDE, TERRAIN_SHADOW_SIDE},
                            &terrain->shadow);
}

// Metres east (X) and south (Z) of the first origin or the anchor, at a level offset from the eye.
static cml_vector on_map(const cml_space *space, const cml_site *eye, double x_m, double z_m) {
    if (!eye->is_on_globe) {
        return cml_affine_point(eye->planet_from_level, (cml_vector){{x_m, 0.0, z_m}});
    }
    const cml_projection map = cml_anchor_projection(space, eye->radius_m);
    const cml_vector up = cml_vector_unit((cml_vector){{x_m, eye->radius_m, z_m}});
    return cml_projected(&map, cml_affine_direction(eye->planet_from_level, up), 0.0);
}

// Its first two rows give texture coordinates.
static cml_matrix heights_from_eye(const cml_terrain *terrain, const cml_space *space,
                                   const cml_site *eye) {
    const cml_vector under = on_map(space, eye, 0.0, 0.0);
    const cml_vector along_x = on_map(space, eye, TANGENT_STEP_M, 0.0);
    const cml_vector along_z = on_map(space, eye, 0.0, TANGENT_STEP_M);
    cml_matrix found = {{{0}}};
    for (size_t row = 0; row < 2; row++) {
        const size_t axis = 2 * row;
        const double size_m = terrain->texel_m * terrain->heights.size[row];
        found.at[row][0] = (along_x.at[axis] - under.at[axis]) / (TANGENT_STEP_M * size_m);
        found.at[row][2] = (along_z.at[axis] - under.at[axis]) / (TANGENT_STEP_M * size_m);
        found.at[row][3] = (under.at[axis] - terrain->corner_m[row]) / size_m;
    }
    return found;
}

void cml_terrain_update(cml_terrain *terrain, cml_gl *gl, const cml_frame_resources *frame,
                        const cml_space *space, const cml_site *eye, const float to_light[3]) {
    if (!cml_terrain_casts_shadow(terrain)) {
        terrain->key = 0;
        return;
    }
    const cml_host_map *shadow_map = &terrain->shadow_map;
    const bool is_shadow_map = shadow_map->texture.name != 0;
    float rows[3][4];
    cml_matrix_store_rows(is_shadow_map
                              ? cml_matrix_product(shadow_map->map_from_world, eye->world_from_eye)
                              : heights_from_eye(terrain, space, eye),
                          3, rows);
    const double others[] = {CML_XYZ(to_light), eye->radius_m, (double)terrain->revision};
    const uint64_t key =
        cml_hash(cml_hash(CML_HASH_START, rows, sizeof rows), others, sizeof others);
    // The host may have drawn its shadow map again.
    if (key == terrain->key && !is_shadow_map) {
        return;
    }
    terrain->key = key;
    CML_DISPATCH(gl, sky_terrain_shadow, .size = {TERRAIN_SHADOW_SIDE, TERRAIN_SHADOW_SIDE, 1},
                 .frame = *frame,
                 .source = is_shadow_map ? (cml_sampled){&shadow_map->texture, CML_NEAREST}
                                         : (cml_sampled){&terrain->heights, CML_LINEAR},
                 .shadow_image = {&terrain->shadow, CML_WRITE},
                 .parameters = {.row_u = {CML_XYZ(rows[0]), rows[0][3]},
                                .row_v = {CML_XYZ(rows[1]), rows[1][3]},
                                .row_depth = {CML_XYZ(rows[2]), rows[2][3]},
                                .altitudes_m = {CML_XY(altitudes_of(terrain))},
                                .curve = eye->is_centred ? 1.0F : 0.0F,
                                .is_shadow_map = is_shadow_map});
}
