// What the solver's kernels share. Each work group has a tile of one volume's cells.
#include "field/density.glsl"
#include "light/diffuse.glsl"
#include "light/regions.glsl"

const ivec3 TILE = ivec3(TILE_WIDTH, TILE_HEIGHT, TILE_WIDTH);
const int TILE_CELLS = TILE_WIDTH * TILE_HEIGHT * TILE_WIDTH;

// The resistance that marks a cell as left out of the solve.
const float INSULATED = 60000.0;

// The solve that this work group works on. Each kernel defines IS_FOR_LAMPS. The mask tells the
// compiler that a lamps' solve is never KEY_SOLVE.
int own_solve() {
    return IS_FOR_LAMPS ? int(gl_WorkGroupID.z & 3u) : KEY_SOLVE;
}

// Where that solve keeps a texel of the atlas.
ivec3 own_texel(ivec3 texel) {
    return IS_FOR_LAMPS ? texel_in_layer(texel, own_solve()) : texel;
}

// A texel of the diffuse atlas with another fluence.
vec4 with_fluence(vec4 texel, vec3 fluence) {
    return IS_FOR_LAMPS ? vec4(fluence.r, texel.gba) : vec4(fluence, texel.a);
}

bool is_in_slot(volume_record volume, ivec3 cell) {
    return all(lessThan(uvec3(cell), uvec3(volume.slot_size / 4)));
}

// Whether a cell is in the slot and in a stored page, and its texel if so.
bool find_cell(volume_record volume, ivec3 cell, out ivec3 texel) {
    texel = volume.slot_origin / 4 + cell;
    return is_in_slot(volume, cell) && find_texel(paging_of(volume), texel, 4, texel);
}

// For writing a cell to every page that has it; see find_copy.
bool find_cell_copy(volume_record volume, ivec3 cell, int copy, out ivec3 texel) {
    return find_copy(paging_of(volume), volume.slot_origin / 4 + cell, 4, copy, texel);
}

// Whether a cell needs a source. Beside the stored pages' own, those in their overlap do.
bool is_stored(volume_record volume, ivec3 cell) {
    return is_in_slot(volume, cell) && has_any_copy(paging_of(volume), cell, 4);
}

vec3 atlas_point_of(volume_record volume, vec3 position) {
    return (4.0 * position + vec3(volume.slot_origin)) / field.atlas_size;
}

vec3 world_point_of(volume_record volume, vec3 position) {
    return transform(volume.world_from_atlas, vec4(atlas_point_of(volume, position), 1.0));
}

// Whether a cell needs solving: it has cloud, or a point in cloud can filter it. Filtering reaches
// one diagonal of a solver's cell, which is 4 sqrt(3) of the field's cells.
bool is_near_cloud(volume_record volume, ivec3 cell, ivec3 texel) {
    const float diagonal_cells = 7.0;
    return clearance(traits_at(volume, in_box(volume, atlas_point_of(volume, vec3(cell) + 0.5)))) <
               diagonal_cells ||
           texelFetch(diffuse_atlas, texel, 0).a > 0.0;
}

// Whether a sphere comes within some of the field's cells of the work group's tile.
bool is_near_tile(vec3 centre, float radius_m, float cells) {
    volume_record volume = volumes[region.volume];
    vec3 middle = world_point_of(volume, (vec3(group_in_region) + 0.5) * vec3(TILE));
    vec3 edges_m;
    for (int axis = 0; axis < 3; axis++) {
        vec3 edge = vec3(volume.world_from_atlas[0][axis], volume.world_from_atlas[1][axis],
                         volume.world_from_atlas[2][axis]);
        edges_m[axis] = length(edge) * 4.0 * float(TILE[axis]) / field.atlas_size[axis];
    }
    return distance(middle, centre) < radius_m + cells * volume.cell_m + 0.5 * sum_of(edges_m);
}

// Only placed volumes pass diffuse light to each other.
bool is_neighbour(int index, float cells) {
    return index != region.volume && max(index, region.volume) < field.placed_count &&
           is_near_tile(volumes[index].centre, volumes[index].radius_m, cells);
}
