// Writes the lamps' in-scattering into each froxel of the light shafts. A work group covers one
// slice only: most slices have no lamp, and would otherwise wait for those that do.
layout(local_size_x = 8, local_size_y = 4) in;

#include "sky/lamp_beams.glsl"
#include "sky/shaft_slices.glsl"

// A beam is blurred over this many spacings of the froxels' rays. Empirical.
const float BEAM_BLUR_RAYS = 1.1;
// A glow below this share of the haze in front of it gets no shadow ray. Empirical.
const float FAINT_GLOW_SHARE = 0.03;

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
    vec2 span = slice_span(view, int(gl_GlobalInvocationID.z));
    vec3 radiance = vec3(0.0);
    int first = next_lamp_near(view, span, 0);
    if (first < MAX_LAMPS) {
        vec3 densities =
            densities_at(air_point_at(planet.eye_altitude_m, middle_of(view, span)).altitude_m);
        vec3 in_scattered;
        vec3 transmittance;
        haze_along(view.direction, span.x, in_scattered, transmittance);
        radiance = transmittance * lamps_glow(first, view, span, densities,
                                              BEAM_BLUR_RAYS * pixels_per_ray().y,
                                              FAINT_GLOW_SHARE * max_of(in_scattered));
    }
    store_froxel(ivec3(gl_GlobalInvocationID), vec4(radiance, 0.0));
}
