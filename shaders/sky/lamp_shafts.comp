// The beams of the lamps in each slice of the shafts. A work group has one slice, as most have no
// lamp and would only wait for those that do.
layout(local_size_x = 8, local_size_y = 4) in;

#include "sky/lamp_beams.glsl"
#include "sky/shaft_slices.glsl"

bool lamp_matters_to_group(int index) {
    ray middle = middle_ray();
    vec3 offset = lamps[index].position - middle.origin;
    float along = max(dot(offset, middle.direction), 0.0);
    return distance(offset, middle.direction * along) <
           lamps[index].range_m + group_radius_at(along + lamps[index].range_m);
}

void main() {
    choose_lamps(lighting.lamp_count, GROUP_SIZE);
    ray view = own_ray();
    vec2 span = own_span(view);
    vec3 radiance = vec3(0.0);
    int first = next_lamp_by(view, span, 0);
    if (first < MAX_LAMPS) {
        vec3 densities =
            densities_at(place_at(planet.eye_altitude_m, middle_of(view, span)).altitude_m);
        vec3 in_scattered;
        vec3 transmittance;
        haze_along(view.direction, span.x, in_scattered, transmittance);
        radiance =
            transmittance * lamps_glow(first, view, span, densities, 1.1 * pixels_per_ray().y,
                                       0.03 * max_of(in_scattered));
    }
    store_slice(any(isnan(radiance)) ? vec4(0.0) : vec4(radiance, 0.0));
}
