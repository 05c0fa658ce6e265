// Shades the points of a work group's rays. Some rays have several and many have none, so the group
// queues them all, and each invocation takes the next whoever's it is.
#include "render/points.glsl"
#include "render/shading.glsl"
#include "render/tile.glsl"
#include "sky/air.glsl"
#ifdef WITH_LAMPS
#include "render/lamp_shading.glsl"
#endif

shared vec2 point_lists[LIST_LENGTH][GROUP_RAYS];

// Each ray's origin with its jitter, and its direction. They wait here, and not in registers.
shared vec4 ray_origins[GROUP_RAYS];
shared vec3 ray_directions[GROUP_RAYS];
shared haze_ray haze_rays[GROUP_RAYS];

// An entry has three 16-bit floats, and then names its point: the place in its list times
// GROUP_RAYS, plus its ray. The floats end as the point's radiance over its opacity. No list is all
// points.
shared int queued_count;
shared uvec2 queue[(LIST_LENGTH - 1) * GROUP_RAYS];

// Every invocation calls this first.
void begin_shading() {
    ray view = ray_at(own_ray_position());
    ray_origins[gl_LocalInvocationIndex] = vec4(view.origin, ray_jitter(gl_LocalInvocationIndex));
    ray_directions[gl_LocalInvocationIndex] = view.direction;
    queued_count = 0;
#ifdef WITH_LAMPS
    choose_lamps(lighting.lamp_count, GROUP_RAYS);
#endif
    memoryBarrierShared();
    barrier();
}

vec2 listed_entry(int index) {
    return point_lists[index][gl_LocalInvocationIndex];
}

ray shared_ray(uint index) {
    return ray(ray_origins[index].xyz, ray_directions[index]);
}

vec3 queued_values(int index) {
    return vec3(unpackHalf2x16(queue[index].x), unpackHalf2x16(queue[index].y).x);
}

void store_values(int index, vec3 values) {
    values = rounded_to_half(vec4(min(values, MAX_RADIANCE), 0.0)).rgb;
    queue[index] = uvec2(packHalf2x16(values.xy),
                         packHalf2x16(vec2(values.z, 0.0)) | (queue[index].y & 0xffff0000u));
}

struct queued_point {
    uint owner; // the ray
    ray view;
    float jitter;
    float distance_m;
    float opacity;
    int volume;
    vec3 world;
    vec3 p; // in the atlas, where its light is read
};

queued_point point_in_queue(int index) {
    uint name = queue[index].y >> 16u;
    uint owner = name % uint(GROUP_RAYS);
    vec2 entry = point_lists[name / uint(GROUP_RAYS)][owner];
    ray view = shared_ray(owner);
    vec3 world = view.origin + view.direction * entry.x;
    volume_record volume = volumes[volume_of(entry.y)];
    return queued_point(
        owner, view, ray_origins[owner].w, entry.x, opacity_in(entry.y), volume_of(entry.y), world,
        in_box(volume, seen_point(volume, world + view.direction * reading_offset_m(volume))));
}

vec3 fine_values(queued_point point) {
    fine_light fine = fine_light_at(volumes[point.volume], point.p, point.view.direction,
                                    footprint_at(point.distance_m), point.jitter);
    return vec3(fine.beam, fine.depth_cue, fine.crease);
}

// Of the sun's irradiance, and of the sky's and the ground's radiance.
vec3 shares_of(queued_point point, vec3 fine) {
    return vec3(fine.x, 0.0, 0.0) + smooth_shares(volumes[point.volume], point.p,
                                                  point.view.direction, length(point.world),
                                                  fine_light(fine.x, fine.y, fine.z));
}

// As it reaches the eye, through the haze before it.
vec3 colour_of(queued_point point, vec3 shares) {
    vec3 own = vec3(0.0); // any light that is not the sun's or the sky's
#ifdef GENERAL_MARCH
    own += field_view(volumes[point.volume], point.p);
#endif
#ifdef WITH_LAMPS
    if (point.distance_m < lighting.lamp_reach_m) {
        volume_record volume = volumes[point.volume];
        own += lamp_radiance(volume, point.volume, point.p, point.view.direction,
                             length(point.world), point.opacity, footprint_at(point.distance_m),
                             fract(point.jitter + 0.618034 * point.distance_m / volume.cell_m));
    }
#endif
    if (planet.has_atmosphere == 0) {
        return mat3(lighting.sun_irradiance, lighting.sky, lighting.ground) * shares + own;
    }
    // With no branch, so that all the fetches are under way at once.
    vec3 in_scattered;
    vec3 depth = haze_depth_on(haze_rays[point.owner], point.distance_m, in_scattered);
    vec3 colour = light_in_air(point.world) * shares + own;
    in_scattered = with_shafts(in_scattered, shafts_before(ivec2(ray_position(point.owner)),
                                                           point.view.direction, point.distance_m)
                                                 .rgb);
    return display.draws_haze != 0 ? colour * exp(-depth) + in_scattered : colour;
}

// Every invocation calls this, with the length of its list, when queued_count is 0. It returns
// where the list's points are in the queue, one after another.
int shade_points(int count) {
    int points = 0;
    for (int i = 0; i < count; i++) {
        points += int(!is_layer_end(listed_entry(i)));
    }
    if (points > 0 && planet.has_atmosphere != 0) {
        haze_rays[gl_LocalInvocationIndex] =
            haze_ray_along(ray_directions[gl_LocalInvocationIndex]);
    }
    int first = atomicAdd(queued_count, points);
    for (int i = 0, next = first; i < count; i++) {
        if (!is_layer_end(listed_entry(i))) {
            queue[next++] = uvec2(0u, (uint(i * GROUP_RAYS) + gl_LocalInvocationIndex) << 16u);
        }
    }
    memoryBarrierShared();
    barrier();
    // In three loops, since one would need the registers of all three.
    for (int i = int(gl_LocalInvocationIndex); i < queued_count; i += GROUP_RAYS) {
        store_values(i, fine_values(point_in_queue(i)));
    }
    for (int i = int(gl_LocalInvocationIndex); i < queued_count; i += GROUP_RAYS) {
        store_values(i, shares_of(point_in_queue(i), queued_values(i)));
    }
    for (int i = int(gl_LocalInvocationIndex); i < queued_count; i += GROUP_RAYS) {
        store_values(i, colour_of(point_in_queue(i), queued_values(i)));
    }
    memoryBarrierShared();
    barrier();
    return first;
}
