// Sums a ray's shaded points into its layers.
#include "output/deep_image.glsl"
#include "render/pace.glsl"
#include "render/point_shading.glsl"
#include "weather/handover.glsl"

// What has been shaded of a ray.
struct shaded_ray {
    vec3 radiance;
    float transmittance;
    // Its distances and their inverses, weighted by opacity.
    float weighted_distance_m;
    float weighted_nearness;
    // The volume that adds the most opacity, or the complement of such a quad.
    int main_volume;
    float main_opacity;
    vec4 spans;        // see AUX_SPANS
    float handed_over; // the opacity that has been left to the weather's shells, or faded
};

deep_pixel own_deep_pixel = NO_DEEP_PIXEL;

void extend_deep_pixel(deep_sample next) {
    own_deep_pixel = extended(own_deep_pixel, next, VIEW_OFFSET_KM);
}

void add_cloud(inout shaded_ray whole, vec3 radiance, float opacity, float distance_m, int volume) {
    whole.radiance += radiance;
    whole.transmittance = max(whole.transmittance - opacity, 0.0);
    whole.weighted_distance_m += opacity * distance_m;
    whole.weighted_nearness += opacity / max(distance_m, 1e-6);
    whole.main_volume = opacity > whole.main_opacity ? volume : whole.main_volume;
    whole.main_opacity = max(opacity, whole.main_opacity);
}

#ifdef WITH_BILLBOARDS
#include "billboard/walk.glsl"
#endif

// A point does not know its length. This is about that of cloud a little short of full density.
float length_of(volume_record volume, float opacity, float transmittance) {
    float depth = -log(max(1.0 - opacity / max(transmittance, 1e-20), 0.15));
    return clamp(1.2 * depth / volume.extinction_per_m, volume.cell_m,
                 POINT_CELLS * volume.cell_m * max(settings.step_scale, 0.3) *
                     haste_of(transmittance));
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

void store_near_layer(inout shaded_ray whole) {
    whole.spans.xy = vec2(min(whole.spans.z, whole.spans.w), whole.spans.w);
    vec4 layer = layer_of(whole.radiance, whole.transmittance);
    for (int i = 0; i < own_stride() * own_stride(); i++) {
        imageStore(auxiliary, ivec3(covered_block(i), AUX_NEAR_LAYER), layer);
    }
}

shaded_ray begin_sum() {
#ifdef WITH_BILLBOARDS
    begin_quad_walk(shared_ray(gl_LocalInvocationIndex), own_stops());
#endif
    return shaded_ray(vec3(0.0), 1.0, 0.0, 0.0, 0, 0.0,
                      vec4(-LOG_FAR_AWAY, -LOG_FAR_AWAY, 0.0, 0.0), 0.0);
}

// `queued` is where the list's points are in the queue.
void sum_list(inout shaded_ray whole, int count, int queued) {
    // A point that has billboards within it is added in parts.
    vec2 part = vec2(0.0, 1.0);
    for (int i = 0; i < count; i += int(part.y == 1.0)) {
        vec2 entry = listed_entry(i);
        float cover = 1.0; // the transmittance of the billboards so far
#ifdef WITH_BILLBOARDS
        part = next_part(entry, part.y < 1.0 ? part.y : 0.0, whole);
        cover = quad_walk.transmittance;
#endif
        if (is_layer_end(entry)) {
            whole.transmittance = min(transmittance_at(entry) + whole.handed_over, 1.0) * cover;
            whole.spans.zw =
                vec2(max(whole.spans.z, log_last_cloud(entry)), log_distance(stop_of(entry)));
            if (!is_list_end(entry)) {
                store_near_layer(whole);
#ifdef WITH_BILLBOARDS
                pass_near_geometry(whole);
#endif
            }
            continue;
        }
        int volume = volume_of(entry.y);
        float opacity = opacity_in(entry.y) * (part.y - part.x);
        float ring_m = entry.x + length(shared_ray(gl_LocalInvocationIndex).origin);
        float kept =
            cascades_share(volumes[volume].handover_m, ring_m, volumes[volume].is_ice != 0) *
            unfaded_share(entry.x);
        whole.handed_over += (1.0 - kept) * opacity;
        opacity *= cover * kept;
        vec3 radiance = opacity * queued_values(queued);
        queued += int(part.y == 1.0);
        if (target.keeps_deep_image != 0) {
            extend_deep_pixel(
                deep_sample_at(opacity, entry.x,
                               length_of(volumes[volume], opacity, whole.transmittance), radiance));
        }
        add_cloud(whole, radiance, opacity, entry.x, volume);
    }
}
