// Shades the points of a work group's rays. Some rays have several and many have none, so the group
// queues them all, and each invocation takes the next whoever's it is.
#include "render/art_direction.glsl"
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
    vec3 p; // in the atlas
};

queued_point point_named(uint name) {
    uint owner = name % uint(GROUP_RAYS);
    vec2 entry = point_lists[name / uint(GROUP_RAYS)][owner];
    ray view = shared_ray(owner);
    vec3 world = view.origin + view.direction * entry.x;
    volume_record volume = volumes[volume_of(entry.y)];
    return queued_point(owner, view, ray_origins[owner].w, entry.x, opacity_in(entry.y),
                        volume_of(entry.y), world, in_box(volume, seen_point(volume, world)));
}

queued_point point_in_queue(int index) {
    return point_named(queue[index].y >> 16u);
}

vec3 local_depths_of(queued_point point) {
    return local_depths_at(volumes[point.volume], point.p, footprint_at(point.distance_m),
                           point.jitter);
}

shading_terms terms_of(queued_point point, vec3 local_depths) {
    return terms_at(volumes[point.volume], point.p, point.world, point.view.direction,
                    local_depths);
}

// The colour of a point's `share` of the key light. Only what is scattered once forms a halo.
vec3 key_light_colour(queued_point point, float share, float direct) {
    float halo = volumes[point.volume].halo;
    float cosine = dot(point.view.direction, lighting.to_sun);
    if (halo == 0.0 || abs(cosine - HALO_COSINE) > HALO_COLOUR_REACH) {
        return vec3(1.0);
    }
    float once = volumes[point.volume].albedo * lighting.direct_gain * direct;
    return mix(vec3(1.0), halo_colour(cosine, halo), saturate(once / max(share, 1e-20)));
}

// The sky's radiance at a point of a ray, from further along it. `depth` and `in_scattered` are
// those of the haze before the point. Deep in haze the difference is imprecise, so it is not made
// up for.
vec3 sky_beyond(haze_ray path, vec3 depth, vec3 in_scattered) {
    vec3 end = vec3(1.0 - 0.5 / float(AERIAL_SLICES), path.uv);
    vec3 whole_depth = aerial_extinction(end) * (abs(path.length_m) / EXTINCTION_UNIT_M);
    vec3 whole = aerial_colour(end) * (1.0 - exp(-whole_depth));
    return max(whole - in_scattered, 0.0) * exp(min(depth, 3.0)) + daylight.night_glow;
}

// As it reaches the eye, through the haze before it.
vec3 colour_of(queued_point point, vec4 shares, float direct) {
    vec3 own = vec3(0.0); // any light that is not the sun's or the sky's
#ifdef GENERAL_MARCH
    own += field_view(volumes[point.volume], point.p, shares.y);
#endif
    shares.yz *= lighting.ambient_gain;
#ifdef WITH_LAMPS
    if (point.distance_m < lighting.lamp_reach_m) {
        volume_record volume = volumes[point.volume];
        own += lamp_radiance(volume, point.volume, point.p, point.view.direction,
                             length(point.world), point.opacity, footprint_at(point.distance_m),
                             fract(point.jitter + 0.618034 * point.distance_m / volume.cell_m));
    }
#endif
    vec3 key_colour = key_light_colour(point, shares.x, direct);
    if (planet.has_atmosphere == 0) {
        mat3 light = light_on_cloud(point.world);
        return tinted_light(mat3(light[0] * key_colour, light[1], light[2]), shares.xyz) + own;
    }
    // With no branch, so that all the fetches are under way at once.
    vec3 in_scattered;
    vec3 depth = haze_depth_on(haze_rays[point.owner], point.distance_m, in_scattered);
    mat3 light = light_in_air(point.world);
    light[0] *= key_colour;
    light[1] = mix(light[1], sky_beyond(haze_rays[point.owner], depth, in_scattered), shares.w);
    vec3 colour = tinted_light(light, shares.xyz) + own;
    ivec2 pixel = ivec2(ray_position(point.owner));
    vec3 direction = point.view.direction;
    in_scattered = with_shafts(in_scattered, shafts_before(pixel, direction, point.distance_m).rgb);
    vec4 falling = precipitation_before(pixel, direction, point.distance_m);
    return display.draws_haze != 0 ? (colour * exp(-depth) + in_scattered) * falling.a + falling.rgb
                                   : colour;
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
    // In two loops, since one would need the registers of both.
    for (int i = int(gl_LocalInvocationIndex); i < queued_count; i += GROUP_RAYS) {
        store_values(i, local_depths_of(point_in_queue(i)));
    }
    for (int i = int(gl_LocalInvocationIndex); i < queued_count; i += GROUP_RAYS) {
        shading_terms terms = terms_of(point_in_queue(i), queued_values(i));
        vec4 shares = shares_from(volumes[point_in_queue(i).volume], terms);
        store_values(i, colour_of(point_in_queue(i), shares, terms.direct));
    }
    memoryBarrierShared();
    barrier();
    return first;
}
