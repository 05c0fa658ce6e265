// Two quads at nearly the same distance are blended both ways round, so that neither pops in front
// of the other as they change places.
#include "billboard/quad_table.glsl"

// The last quad that a ray took in.
struct previous_quad {
    vec4 cloud; // radiance and opacity, as the eye saw them
    float distance_m;
    float reach_m; // a quad further behind it than this is simply behind it
};

const previous_quad NO_PREVIOUS_QUAD = previous_quad(vec4(0.0), -1e30, 1.0);

// How far a ray that has turned opaque must still look.
float swap_limit_m(previous_quad previous) {
    return previous.distance_m + previous.reach_m;
}

// The radiance to add, besides `cloud` itself, for a quad behind that much transmittance.
vec3 reordering(inout previous_quad previous, int index, vec4 cloud, float distance_m,
                float transmittance) {
    float reach_m = 0.3 * quads[index].softness_m;
    float swapped =
        0.5 * max(1.0 - (distance_m - previous.distance_m) / min(reach_m, previous.reach_m), 0.0);
    vec3 change = swapped * (previous.cloud.a * cloud.rgb - cloud.a * previous.cloud.rgb);
    previous = previous_quad(transmittance * cloud, distance_m, reach_m);
    return change;
}
