// The optical depth from each half-resolution cell of a volume to the sun, through every volume:
// the sum of their own depths where this cell's shadow ray meets them.
#include "field/volume_set.glsl"
#include "light/own_depth.glsl"
#include "light/regions.glsl"

// Each invocation has a row of cells along z, so that it loads each volume's record once for all.
#define ROW_CELLS 4
#define GROUP_ROWS 2
layout(local_size_x = DEPTH_TILE_WIDTH, local_size_y = DEPTH_TILE_HEIGHT,
       local_size_z = GROUP_ROWS) in;
layout(r16f) writeonly uniform image3D sun_depth;

const ivec3 TILE = ivec3(DEPTH_TILE_WIDTH, DEPTH_TILE_HEIGHT, DEPTH_TILE_LENGTH);

// `position` is in the slot's half-resolution cells.
vec3 world_at(volume_record volume, vec3 position) {
    return transform(volume.world_from_atlas,
                     vec4((2.0 * position + vec3(volume.slot_origin)) / field.atlas_size, 1.0));
}

// The atlas x and z at which the shadow ray from `p` reaches a height in a cascade.
vec2 crossing(volume_record cascade, vec3 p, float height) {
    vec3 to_sun = atlas_direction(cascade, region.to_sun);
    return p.xz + (abs(to_sun.y) > 1e-12 ? to_sun.xz / to_sun.y : vec2(0.0)) * (height - p.y);
}

// The same where the ray enters the cascade's layer.
vec2 entry_into(volume_record cascade, vec3 p) {
    return crossing(cascade, p, clamp(p.y, cascade.box_min.y, cascade.box_max.y));
}

// From a box of the world to one that holds it in the atlas. A cascade may be turned about Y.
void bound_in_atlas(volume_record cascade, inout vec3 low, inout vec3 high) {
    vec3 first = atlas_point(cascade, low);
    vec3 second = atlas_point(cascade, vec3(high.x, low.yz));
    vec3 third = atlas_point(cascade, vec3(low.xy, high.z));
    vec3 last = atlas_point(cascade, high);
    low = min(min(first, second), min(third, last));
    high = max(max(first, second), max(third, last));
}

// The bounding rectangle of those entries for all the points of a box.
vec4 entries_into(volume_record cascade, vec3 low, vec3 high) {
    bound_in_atlas(cascade, low, high);
    return vec4(min(entry_into(cascade, low), entry_into(cascade, vec3(low.x, high.y, low.z))),
                max(entry_into(cascade, high), entry_into(cascade, vec3(high.x, low.y, high.z))));
}

bool is_within_sides(volume_record cascade, vec2 point) {
    return point == clamp(point, cascade.box_min.xz, cascade.box_max.xz);
}

bool has_finer(int cascade) {
    return cascade > 0 && volumes[max(cascade - 1, 0)].beyond == cascade;
}

// Whether any shadow ray from a box within a cascade may leave it by a side.
bool may_leave_by_side(volume_record cascade, vec3 low, vec3 high) {
    bound_in_atlas(cascade, low, high);
    float rise = atlas_direction(cascade, region.to_sun).y;
    float start = rise > 0.0 ? low.y : high.y;
    float end = rise > 0.0 ? cascade.box_max.y : cascade.box_min.y;
    return abs(rise) <= 1e-12 || !is_within_sides(cascade, low.xz) ||
           !is_within_sides(cascade, high.xz) ||
           !is_within_sides(cascade, crossing(cascade, vec3(low.x, start, low.z), end)) ||
           !is_within_sides(cascade, crossing(cascade, vec3(high.x, start, high.z), end));
}

// Whether it may be the finest cascade of its layer that a shadow ray from a box meets.
bool may_be_finest_in_layer(int index, vec3 low, vec3 high) {
    volume_record cascade = volumes[index];
    volume_record finer = volumes[max(index - 1, 0)];
    bool is_passed = (region.to_sun.y >= 0.0 && atlas_point(cascade, low).y > cascade.box_max.y) ||
                     (region.to_sun.y <= 0.0 && atlas_point(cascade, high).y < cascade.box_min.y);
    vec4 entries = entries_into(cascade, low, high);
    vec4 finer_entries = entries_into(finer, low, high);
    return !is_passed && all(lessThanEqual(entries.xy, cascade.box_max.xz)) &&
           all(greaterThanEqual(entries.zw, cascade.box_min.xz)) &&
           !(has_finer(index) && is_within_sides(finer, finer_entries.xy) &&
             is_within_sides(finer, finer_entries.zw));
}

bool matters_to_group(int index) {
    volume_record volume = volumes[region.volume];
    vec3 corner = vec3(group_in_region * TILE);
    vec3 middle = world_at(volume, corner + 0.5 * vec3(TILE));
    vec3 half_tile = vec3(TILE) / field.atlas_size;
    vec3 reach = vec3(dot(abs(volume.world_from_atlas[0].xyz), half_tile),
                      dot(abs(volume.world_from_atlas[1].xyz), half_tile),
                      dot(abs(volume.world_from_atlas[2].xyz), half_tile));
    if (volumes[index].family == 0) {
        vec3 offset = volumes[index].centre - middle;
        return index != region.volume &&
               length(offset - region.to_sun * max(dot(offset, region.to_sun), 0.0)) <
                   volumes[index].radius_m + length(reach);
    }
    if (volumes[index].family != volume.family) {
        return volumes[index].focus == volume.focus && volumes[index].is_inset == 0 &&
               may_be_finest_in_layer(index, middle - reach, middle + reach);
    }
    // Within a layer, only the next cascade out adds anything: the way beyond this one's sides.
    return index == volume.beyond && may_leave_by_side(volume, middle - reach, middle + reach);
}

// The distance at which the shadow ray leaves a cascade by a side; negative if by the top or the
// base.
float distance_to_side(volume_record volume, vec3 p) {
    vec3 to_sun = atlas_direction(volume, region.to_sun);
    float exit_m = max(box_span(in_box(volume, p), to_sun, volume.box_min, volume.box_max).y, 0.0);
    float exit_y = p.y + to_sun.y * exit_m;
    float slack = 0.25 / field.atlas_size.y;
    return exit_y > volume.box_min.y + slack && exit_y < volume.box_max.y - slack ? exit_m : -1.0;
}

// For each cell of a row, 1 if its shadow ray meets a cascade's layer within that cascade's sides.
vec4 entering(volume_record cascade, vec3 first_world, vec3 world_step) {
    vec3 p = atlas_point(cascade, first_world);
    vec3 p_step = atlas_direction(cascade, world_step);
    vec4 found;
    for (int i = 0; i < ROW_CELLS; i++) {
        found[i] = float(is_within_sides(cascade, entry_into(cascade, p + float(i) * p_step)));
    }
    return found;
}

// How far along each cell's shadow ray a volume starts to count; negative if it does not.
vec4 starts_of(int index, vec3 first_position, vec3 first_world, vec3 world_step) {
    vec4 starts_m = vec4(0.0);
    if (volumes[index].family == 0) {
        return starts_m;
    }
    if (volumes[index].family == volumes[region.volume].family) {
        volume_record volume = volumes[region.volume];
        for (int i = 0; i < ROW_CELLS; i++) {
            vec3 position = first_position + vec3(0.0, 0.0, float(i));
            starts_m[i] = distance_to_side(volume, (2.0 * position + vec3(volume.slot_origin)) /
                                                       field.atlas_size);
        }
        return starts_m;
    }
    // Another layer counts once, through the finest cascade that the ray enters.
    starts_m = entering(volumes[index], first_world, world_step) - 1.0;
    return has_finer(index) ? starts_m - entering(volumes[index - 1], first_world, world_step)
                            : starts_m;
}

void main() {
    find_region();
    volume_record volume = volumes[region.volume];
    ivec3 first = group_in_region * TILE + ivec3(gl_LocalInvocationID) * ivec3(1, 1, ROW_CELLS);
    vec3 first_position = vec3(first) + 0.5;
    paging pages = paging_of(volume);
    // Any page that has a cell of the row has its first.
    bool is_stored = has_any_copy(pages, first, 2);
    // These fetches are issued first, so that choose_volumes hides their latency.
    vec4 depths;
    for (int i = 0; i < ROW_CELLS; i++) {
        vec3 position = first_position + vec3(0.0, 0.0, float(i));
        depths[i] = is_stored
                        ? depth_in_slice(volume, position, int(slice_at(volume, position) + 0.5))
                        : 0.0;
    }
    choose_volumes(DEPTH_TILE_WIDTH * DEPTH_TILE_HEIGHT * GROUP_ROWS);
    if (!is_stored || any(greaterThanEqual(first, volume.slot_size / 2))) {
        return;
    }
    vec3 first_world = world_at(volume, first_position);
    vec3 world_step =
        transform(volume.world_from_atlas, vec4(0.0, 0.0, 2.0 / field.atlas_size.z, 0.0));
    for (int index = next_volume(0); index < MAX_VOLUMES; index = next_volume(index + 1)) {
        vec4 starts_m = starts_of(index, first_position, first_world, world_step);
        volume_record other = volumes[index];
        for (int i = 0; i < ROW_CELLS; i++) {
            vec3 world = first_world + float(i) * world_step + region.to_sun * starts_m[i];
            depths[i] += starts_m[i] >= 0.0 ? depth_through(other, world, region.to_sun) : 0.0;
        }
    }
    for (int i = 0; i < ROW_CELLS; i++) {
        ivec3 texel = volume.slot_origin / 2 + first + ivec3(0, 0, i);
        for (int copy = 0; copy < most_copies(pages); copy++) {
            ivec3 stored;
            if (first.z + i < volume.slot_size.z / 2 && find_copy(pages, texel, 2, copy, stored)) {
                imageStore(sun_depth, stored, vec4(min(depths[i], MAX_OPTICAL_DEPTH)));
            }
        }
    }
}
