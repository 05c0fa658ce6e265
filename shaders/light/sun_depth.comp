// The optical depth from each half-resolution cell of a volume to the sun, through every volume:
// the sum of their own depths where this cell's shadow ray meets them.
#include "field/volume_set.glsl"
#include "light/jobs.glsl"
#include "light/own_depth.glsl"

// An invocation has a column of SUN_DEPTH_ROWS cells, which share the reading of the records.
// The width is named, because converting the whole of gl_WorkGroupSize crashes NVIDIA's compiler (driver 580).
#define GROUP_WIDTH 8
layout(local_size_x = GROUP_WIDTH, local_size_z = GROUP_WIDTH) in;
layout(binding = IMAGE_OUTPUT, r16f) writeonly uniform image3D sun_depth;

bool matters_to_group(int index) {
    // Within a layer, only the next cascade out adds anything: the way beyond this one's sides.
    if (volumes[index].family != 0) {
        return volumes[index].family != volumes[job.volume].family || index == job.volume + 1;
    }
    vec3 offset = volumes[index].centre - volumes[job.volume].centre;
    vec3 to_sun = frame.to_sun;
    float reach = volumes[index].radius_m + volumes[job.volume].radius_m;
    return index != job.volume &&
           length(offset - to_sun * max(dot(offset, to_sun), 0.0)) < reach;
}

// Whether the shadow ray meets a cascade's layer within that cascade's sides.
bool enters_within(volume_record cascade, vec3 world) {
    vec3 p = atlas_point(cascade, world);
    vec3 to_sun = atlas_direction(cascade, frame.to_sun);
    float climb = clamp(p.y, cascade.box_min.y, cascade.box_max.y) - p.y;
    vec2 entry = p.xz + (abs(to_sun.y) > 1e-12 ? to_sun.xz * (climb / to_sun.y) : vec2(0.0));
    return entry == clamp(entry, cascade.box_min.xz, cascade.box_max.xz);
}

// How far the shadow ray goes to leave a cascade by a side; negative if it leaves the layer first.
float way_to_side(volume_record volume, vec3 p) {
    vec3 to_sun = atlas_direction(volume, frame.to_sun);
    float exit_m = max(box_span(in_box(volume, p), to_sun, volume.box_min, volume.box_max).y, 0.0);
    float exit_y = p.y + to_sun.y * exit_m;
    float slack = 0.25 / frame.atlas_size.y;
    return exit_y > volume.box_min.y + slack && exit_y < volume.box_max.y - slack ? exit_m : -1.0;
}

vec4 depths_through(volume_record volume, int index, vec3 first_p) {
    volume_record other = volumes[index];
    volume_record finer = volumes[max(index - 1, 0)];
    bool has_finer = index > 0 && finer.family == other.family;
    vec4 depths = vec4(0.0);
    for (int row = 0; row < SUN_DEPTH_ROWS; row++) {
        vec3 p = first_p + vec3(0.0, 2.0 * float(row) / frame.atlas_size.y, 0.0);
        vec3 world = transform(volume.world_from_atlas, vec4(p, 1.0));
        float start_m = 0.0;
        if (other.family != 0 && other.family == volume.family) {
            start_m = way_to_side(volume, p);
        } else if (other.family != 0 && (!enters_within(other, world) || (has_finer && enters_within(finer, world)))) {
            // Another layer counts once, by the finest cascade that can answer.
            start_m = -1.0;
        }
        depths[row] = start_m >= 0.0 ? depth_through(other, world + frame.to_sun * start_m) : 0.0;
    }
    return depths;
}

void main() {
    find_job();
    choose_volumes(GROUP_WIDTH * GROUP_WIDTH);
    volume_record volume = volumes[job.volume];
    ivec3 first = job_group * ivec3(GROUP_WIDTH, SUN_DEPTH_ROWS, GROUP_WIDTH) + ivec3(gl_LocalInvocationID);
    if (any(greaterThanEqual(first, volume.slot_size / 2))) {
        return;
    }
    vec3 first_p = (2.0 * vec3(first) + 1.0 + vec3(volume.slot_origin)) / frame.atlas_size;
    vec4 depths = vec4(0.0);
    for (int i = next_volume(0); i < MAX_VOLUMES; i = next_volume(i + 1)) {
        depths += depths_through(volume, i, first_p);
    }
    for (int row = 0; row < SUN_DEPTH_ROWS; row++) {
        ivec3 cell = first + ivec3(0, row, 0);
        vec3 position = vec3(cell) + 0.5;
        float depth = depths[row] + depth_in_slice(volume, position, int(slice_at(volume, position) + 0.5));
        if (cell.y < volume.slot_size.y / 2) {
            imageStore(sun_depth, volume.slot_origin / 2 + cell, vec4(min(depth, MAX_OPTICAL_DEPTH)));
        }
    }
}
