// The march and the shading in one kernel, with all that the usual ones leave out: any number of
// points on a ray, marched shadow rays, views of the field and counters.
#include "render/layout.h"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

#include "render/counting.glsl"

#include "render/ray_layers.glsl"
#include "render/ray_march.glsl"

#include "render/inspection.glsl"

#ifdef WITH_BILLBOARDS
// OpenGL 4.3 guarantees this kernel no room for the contrast image, so it shares no rays.
uint choose_fine_quads() {
    return ~0u;
}
#else
#include "render/ray_rate.glsl"
#endif

shared bool is_any_unfinished;

void store_entry(int index, vec2 entry) {
    point_lists[index][gl_LocalInvocationIndex] = entry;
}

bool has_room(int listed) {
    return settings.is_exact == 0 || listed < LIST_LENGTH - 1;
}

void main() {
    if (!list_group_rays(choose_fine_quads())) {
        return;
    }
    blends_noise_levels = settings.is_exact != 0;
    choose_volumes(GROUP_RAYS);
    begin_shading();
    path so_far = begin_march();
    so_far.places = settings.is_exact != 0 ? LIST_LENGTH + 1 : so_far.places;
    shaded_ray whole = begin_sum();
    // An invocation with no ray, or with a finished one, still shades the points of others.
    bool is_done = !has_own_ray();
    for (bool goes_on = true; goes_on;) {
        so_far.listed = 0;
        is_done = is_done || fill_list(so_far);
        is_any_unfinished = false;
        sum_list(whole, so_far.listed, shade_points(so_far.listed));
        queued_count = 0;
        if (!is_done) {
            is_any_unfinished = true;
        }
        memoryBarrierShared();
        barrier();
        goes_on = is_any_unfinished;
        barrier();
    }
    finish_inspection(whole);
    if (has_own_ray()) {
        store_ray(whole);
    }
}
