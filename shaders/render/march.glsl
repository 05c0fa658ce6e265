// One ray for each block of pixels. It goes as far as the farthest geometry in its block, and is
// also recorded as it passes the nearest, so that each pixel finds cloud for its own depth however
// thin the geometry is.
#include "output/deep_image.glsl"
#include "render/counting.glsl"
#include "render/layers.glsl"
#include "render/stepping.glsl"
#include "sky/air.glsl"

layout(local_size_x = 8, local_size_y = 4) in;

#if defined(GENERAL_MARCH)
#include "render/lamp_shading.glsl"
#elif defined(LAMP_MARCH)
#include "render/lamp_points.glsl"
#endif

// The usual marches are built without the deep image, whose code slows them even where it does not
// run.
bool keeps_deep_image() {
#if defined(DEEP_MARCH) || defined(GENERAL_MARCH) || defined(BILLBOARD_MARCH)
    return target.keeps_deep_image != 0;
#else
    return false;
#endif
}

// Whether any ray of a tile is within a cascade's heights while it is in its ring.
bool meets_cascade(int index, vec2 corner, vec2 size) {
    ray middle = ray_at(corner + 0.5 * size);
    float spread = 0.0;
    for (int i = 0; i < 4; i++) {
        spread = max(spread, distance(middle.direction,
                                      ray_at(corner + size * vec2(i & 1, i >> 1)).direction));
    }
    // The rest holds for rays from the eye, within a right angle of each other.
    if (camera.is_orthographic != 0 || length(middle.origin) > 1.0 || spread > 1.0) {
        return true;
    }
    vec2 ring_m = vec2(volumes[index].inner_m, min(volumes[index].outer_m, 1e18));
    vec2 sines = middle.direction.y + vec2(-spread, spread);
    float curve = 0.5 / planet.radius_m;
    float lowest_curve = curve * max(1.0 - max(sines.x * sines.x, sines.y * sines.y), 1e-6);
    float lowest_at_m = clamp(-0.5 * sines.x / lowest_curve, ring_m.x, ring_m.y);
    vec2 highest_m = (sines.y + curve * ring_m) * ring_m;
    vec2 heights = heights_of(index);
    return (sines.x + lowest_curve * lowest_at_m) * lowest_at_m <= heights.y &&
           max(highest_m.x, highest_m.y) >= heights.x;
}

bool matters_to_group(int index) {
    ivec2 size = ivec2(gl_WorkGroupSize.xy) * ray_grid.block_side;
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * size;
    if (index >= field.placed_count) {
        return meets_cascade(index, vec2(corner), vec2(size));
    }
    return covers_tile(index, corner, size);
}

float ground_for_weather(ray view) {
    return field.placed_count < field.volume_count ? distance_to_ground(view) : FAR_AWAY_M;
}

// The radiance of the stretches that are done, and their distances weighted by opacity.
struct gathered {
    vec3 radiance;
    float weighted_distance_m;
};

point_light shade_segments(path so_far, float opacity, ray view, float jitter) {
    fine_light mean =
        fine_light(0.0, so_far.fine.depth_cue / opacity, so_far.fine.crease / opacity);
    point_light light = point_light(vec3(so_far.fine.beam, 0.0, 0.0), so_far.field_colour);
    segments cut = nearest_last(so_far.cut);
    for (; cut.opacity.w > 0.0; cut = shifted(cut)) {
        float weight = cut.opacity.w;
        volume_record volume = volumes[cut.volume.w];
        float distance_m = cut.weighted_distance_m.w / weight;
        vec3 world = view.origin + view.direction * distance_m;
        vec3 p = in_box(volume, seen_point(volume, world));
        light.shares += weight * smooth_shares(volume, p, view.direction, length(world), mean);
#if defined(GENERAL_MARCH)
        if (lighting.lamp_count > 0) {
            float level = noise_level(volume, footprint_at(distance_m), jitter);
            light.radiance +=
                weight * lamp_radiance(volume, cut.volume.w, p, view.direction, length(world),
                                       weight, level,
                                       fract(jitter + 0.618034 * distance_m / volume.cell_m));
        }
#endif
    }
    return light;
}

#ifdef LAMP_MARCH
void note_segments(inout lamp_points points, segments cut, float jitter) {
    for (cut = nearest_last(cut); cut.opacity.w > 0.0; cut = shifted(cut)) {
        float cell_m = volumes[cut.volume.w].cell_m;
        float distance_m = cut.weighted_distance_m.w / cut.opacity.w;
        note_segment(points, cut.volume.w, cell_m, distance_m, cut.opacity.w,
                     fract(7.0 * jitter + 0.618034 * distance_m / cell_m));
    }
}
#endif

// `colour` is the stretch's radiance over its opacity, and `transmittance` that before it.
void add_deep_samples(segments cut, vec3 colour, float transmittance) {
    for (cut = nearest_last(cut); cut.opacity.w > 0.0; cut = shifted(cut)) {
        // A segment does not know its length. This is about that of cloud a little short of full
        // density.
        volume_record volume = volumes[cut.volume.w];
        float distance_m = cut.weighted_distance_m.w / cut.opacity.w;
        float depth = -log(max(1.0 - cut.opacity.w / transmittance, 0.15));
        float length_m = clamp(1.2 * depth / volume.extinction_per_m, volume.cell_m,
                               segment_length(volume, transmittance, distance_m));
        add_deep_sample(
            ivec2(gl_GlobalInvocationID.xy),
            deep_sample_at(cut.opacity.w, distance_m, length_m, cut.opacity.w * colour));
        transmittance -= cut.opacity.w;
    }
}

// Gives a stretch the colours of the sun and the sky where it is, and the haze before it.
void colour_stretch(inout gathered whole, path so_far, float opacity, ivec2 pixel, ray view,
                    float jitter) {
    point_light light = shade_segments(so_far, opacity, view, jitter);
    float weighted_distance_m = dot(so_far.cut.weighted_distance_m, vec4(1.0));
    float distance_m = weighted_distance_m / opacity;
    vec3 world = view.origin + view.direction * distance_m;
    vec3 sky;
    vec3 ground;
    ambient_at(world, sky, ground);
    vec3 radiance = mat3(key_light_at(world), sky, ground) * light.shares + light.radiance;
    if (settings.debug_view == VIEW_PICTURE) {
        vec3 in_scattered;
        vec3 transmittance;
        haze_before(pixel, view.direction, distance_m, in_scattered, transmittance);
        radiance = radiance * transmittance + in_scattered * opacity;
    }
    if (keeps_deep_image()) {
        add_deep_samples(so_far.cut, radiance / opacity, so_far.transmittance + opacity);
    }
    whole.radiance += radiance;
    whole.weighted_distance_m += weighted_distance_m;
}

vec4 layer_of(vec3 radiance, float transmittance) {
    float opacity = 1.0 - transmittance;
    if (transmittance < 2.0 * settings.opaque_below) {
        // The rest of the cloud is taken to be like what has been seen, by degrees so that no edge
        // shows.
        float whole = min(1.0 - 2.0 * (transmittance - settings.opaque_below), 1.0);
        radiance *= whole / opacity;
        opacity = whole;
    }
    vec4 layer = vec4(clamp(radiance, 0.0, MAX_RADIANCE * opacity), 1.0 - opacity);
    return any(isnan(layer)) ? vec4(0.0, 0.0, 0.0, 1.0) : rounded_to_half(layer);
}

// For cloud that was at `before` in the previous frame.
vec4 motion_from(vec3 before, ivec2 pixel, float frames) {
    vec3 projected = transform(reprojection.previous_rows, vec4(before, 1.0));
    vec2 offset = projected.xy / projected.z - (vec2(pixel) + 0.5);
    bool is_known =
        projected.z > 0.0 && max(abs(offset.x), abs(offset.y)) < 30000.0 && frames > 0.0;
    return is_known ? vec4(offset, frames, 0.0) : vec4(0.0);
}

vec4 motion_of(ivec2 pixel, ray view, float distance_m, int index) {
    vec3 now = view.origin + view.direction * distance_m;
    vec3 before = transform(volumes[index].view.previous_from_world, vec4(now, 1.0));
    // Cloud has depth, and its light depends on the angle it is seen from, so a picture of it lasts
    // only until the eye has moved this share of the distance.
    const float lasting_parallax = 0.03;
    float parallax = length(reprojection.eye_travel + before - now) / distance_m;
    float frames = lasting_parallax / max(parallax, 1e-4) - 0.2;
    return motion_from(before, pixel, frames);
}

#ifdef GENERAL_MARCH
#include "render/inspection.glsl"
#endif
#ifdef BILLBOARD_MARCH
#include "billboard/walk.glsl"
#endif

void main() {
    choose_volumes(int(gl_WorkGroupSize.x * gl_WorkGroupSize.y));
#ifdef GENERAL_MARCH
    choose_lamps(lighting.lamp_count, int(gl_WorkGroupSize.x * gl_WorkGroupSize.y));
#endif
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block * ray_grid.block_side, camera.viewport.zw))) {
        return;
    }
    ivec2 pixel = block * ray_grid.block_side + ray_grid.ray_pixel;
    ray view = ray_through(pixel);
    float jitter = jitter_of(block);
    if (keeps_deep_image()) {
        store_deep_pixel(block, NO_DEEP_PIXEL);
    }
#ifdef BILLBOARD_MARCH
    vec2 stops = stops_in(block, view);
    float ground_m = distance_to_ground(view);
#else
    vec2 stops = next_volume(0) < MAX_VOLUMES ? stops_in(block, view) : vec2(FAR_AWAY_M);
    float ground_m = ground_for_weather(view);
#endif

#ifdef LAMP_MARCH
    lamp_points points = lamp_points(vec4(0.0), vec4(0.0));
#endif
    path so_far = path_from(1.0, 0.0);
    gathered whole = gathered(vec3(0.0), 0.0);
    ivec2 resume = ivec2(0, field.placed_count);
    vec2 near_span = vec2(-LOG_FAR_AWAY); // none
    bool is_near_pending = stops.x < stops.y;
    int main_volume = 0; // or the complement of a quad
    float main_opacity = 0.0;
    float at = near_plane_distance(view);
#ifdef BILLBOARD_MARCH
    quad_walk walk = walk_from(pixel, view, vec2(at, stops.y), ground_m);
    while (at < stops.y && (so_far.transmittance > settings.opaque_below ||
                            walk.next.distance_m < swap_limit_m(walk.previous))) {
#else
    while (at < stops.y && so_far.transmittance > settings.opaque_below) {
#endif
        if (is_near_pending && at >= stops.x) {
            imageStore(auxiliary, ivec3(block, AUX_NEAR_LAYER),
                       layer_of(whole.radiance, so_far.transmittance));
            near_span = vec2(log_distance(so_far.last_cloud_m), log_distance(stops.x));
            is_near_pending = false;
#ifdef BILLBOARD_MARCH
            near_span.x = min(near_span.x, near_span.y);
            blend_quad(whole, so_far, walk.behind_geometry, at);
            continue;
#endif
        }
        float end_m = is_near_pending ? stops.x : stops.y;
#ifdef BILLBOARD_MARCH
        if (at >= walk.next.distance_m) {
            int quad = walk.next.index;
            float added =
                blend_next_quad(walk, whole, so_far, pixel, view, vec2(end_m, stops.y), ground_m);
            main_volume = added > main_opacity ? ~quad : main_volume;
            main_opacity = max(added, main_opacity);
            continue;
        }
        end_m = min(end_m, walk.next.distance_m);
#elif defined(LAMP_MARCH)
        // The same again, though no compiler can tell. It then keeps nothing that follows from them
        // across the loop, which leaves registers for the points and saves an H100 0.1 ms.
        view = ray_through(pixel + int(at < 0.0));
        ground_m = ground_for_weather(view);
#endif
        stretch next = stretch_from(view, at, ground_m, resume);
        vec2 span = min(next.span, end_m);
        so_far = path_from(so_far.transmittance, so_far.last_cloud_m);
        at = span.y;
        if (span.x >= span.y) {
            continue;
        }
        if (next.first == next.last) {
            at = march_one(so_far, view, span, jitter, next.first, next.finest_cell_m);
        } else {
            at = march_overlap(so_far, view, span, jitter, next);
        }
        float opacity = dot(so_far.cut.opacity, vec4(1.0));
        if (opacity > 0.0) {
#ifdef LAMP_MARCH
            if (span.x < lighting.lamp_reach_m) {
                note_segments(points, so_far.cut, jitter);
            }
#endif
            colour_stretch(whole, so_far, opacity, pixel, view, jitter);
        }
        if (opacity > main_opacity) {
            main_opacity = opacity;
            main_volume = next.first;
        }
    }
#ifdef GENERAL_MARCH
    finish_inspection(whole, so_far);
#elif defined(LAMP_MARCH)
    imageStore(point_distances, block, points.distance_m);
    imageStore(point_weights, block, points.weight);
#endif

    bool is_open_ended = so_far.transmittance <= settings.opaque_below || stops.y >= FAR_AWAY_M;
    vec2 far_span = vec2(log_distance(so_far.last_cloud_m),
                         is_open_ended ? LOG_FAR_AWAY : log_distance(stops.y));
    imageStore(far_layer, block, layer_of(whole.radiance, so_far.transmittance));
    imageStore(auxiliary, ivec3(block, AUX_SPANS), vec4(near_span, far_span));
    float opacity = 1.0 - so_far.transmittance;
    vec4 motion = vec4(0.0);
    if (opacity > 0.0 && main_volume >= 0) {
        motion = motion_of(pixel, view, whole.weighted_distance_m / opacity, main_volume);
    }
#ifdef BILLBOARD_MARCH
    if (opacity > 0.0 && main_volume < 0) {
        motion = motion_of_quad(pixel, view, ~main_volume);
    }
#endif
    imageStore(auxiliary, ivec3(block, AUX_MOTION), motion);
}
