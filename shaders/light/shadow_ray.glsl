// Optical depth along a ray through every volume, for the lights that have no cache.
#include "field/density.glsl"
#include "field/volume_table.glsl"
#include "render/counting.glsl"

struct shadow_ray {
    vec3 origin; // with altitude for Y
    vec3 direction;
    float length_m;
    float growth;     // steps are 2 cells, or this share of the way into a volume
    float dark_depth; // it stops here
};

void add_depth_within(inout float depth, volume_record volume, shadow_ray ray, vec3 origin,
                      vec3 direction, vec2 span) {
    origin += direction * span.x;
    float cell_m = cell_length_along(direction);
    float cells = min((span.y - span.x) / cell_m, 4096.0);
    for (float at = 0.0; at < cells && depth < ray.dark_depth;) {
        float step_cells = min(max(2.0, ray.growth * at), cells - at);
        vec3 p = in_box(volume, origin + direction * ((at + 0.5 * step_cells) * cell_m));
        traits here = traits_at(volume, p);
        COUNT_WORK(1u, 0u);
        depth += mean_extinction_at(volume, p, here) * (step_cells * cell_m);
        at += max(max(step_cells, 2.0), clearance(here) + 0.5 * step_cells);
    }
}

// `left_out` is a volume to skip, or -1. If it is a cascade, its whole layer is skipped.
float marched_depth(shadow_ray ray, int left_out) {
    float depth = 0.0;
    for (int i = 0; i < field.placed_count && depth < ray.dark_depth; i++) {
        vec3 offset = volumes[i].centre - ray.origin;
        float along = clamp(dot(offset, ray.direction), 0.0, ray.length_m);
        if (i != left_out && distance(offset, ray.direction * along) <= volumes[i].radius_m) {
            volume_record volume = volumes[i];
            vec3 origin = atlas_point(volume, ray.origin);
            vec3 direction = atlas_direction(volume, ray.direction);
            vec2 span = box_span(origin, direction, volume.box_min, volume.box_max);
            add_depth_within(depth, volume, ray, origin, direction,
                             vec2(max(span.x, 0.0), min(span.y, ray.length_m)));
        }
    }
    // In each layer, a cascade takes over where the finer one before it ends.
    int family = 0;
    float done_m = 0.0;
    float ring_m = length(ray.origin.xz);
    for (int i = field.placed_count; i < field.volume_count && depth < ray.dark_depth; i++) {
        if (volumes[i].focus != field.focus || volumes[i].is_inset != 0) {
            continue;
        }
        if (volumes[i].family != family) {
            family = volumes[i].family;
            done_m = left_out >= 0 && volumes[left_out].family == family ? FAR_AWAY_M : 0.0;
        }
        if (done_m < FAR_AWAY_M && ring_m <= serving_radius_m(i)) {
            volume_record cascade = volumes[i];
            vec3 origin = atlas_point(cascade, ray.origin);
            vec3 direction = atlas_direction(cascade, ray.direction);
            vec2 layer = box_span(vec3(origin.y), vec3(direction.y), vec3(cascade.box_min.y),
                                  vec3(cascade.box_max.y));
            vec2 span = box_span(origin, direction, cascade.box_min, cascade.box_max);
            float end_m = min(layer.y, ray.length_m);
            span = vec2(max(span.x, done_m), min(span.y, end_m));
            add_depth_within(depth, cascade, ray, origin, direction, span);
            done_m = span.x < span.y ? span.y : done_m;
            done_m = max(done_m, layer.x) >= 0.999 * end_m ? FAR_AWAY_M : done_m;
        }
    }
    return depth;
}
