// Two quads at nearly the same distance are blended both ways round, so that neither pops in front
// of the other as they change places.
#include "billboard/quad_table.glsl"

// The last quad that a ray took in.
struct quad_before {
    vec4 cloud; // radiance and opacity, as the eye saw them
    float distance_m;
    float reach_m; // a quad further behind it than this is simply behind it
};

const quad_before NO_QUAD_BEFORE = quad_before(vec4(0.0), -1e30, 1.0);

// How far a ray that has turned opaque must still look.
float reach_of(quad_before before) {
    return before.distance_m + before.reach_m;
}

// The radiance to add, besides `cloud` itself, for a quad behind that much transmittance.
vec3 reordering(inout quad_before before, int index, vec4 cloud, float distance_m,
                float transmittance) {
    float reach_m = 0.3 * quads[index].softness_m;
    float swapped =
        0.5 * max(1.0 - (distance_m - before.distance_m) / min(reach_m, before.reach_m), 0.0);
    vec3 change = swapped * (before.cloud.a * cloud.rgb - cloud.a * before.cloud.rgb);
    before = quad_before(transmittance * cloud, distance_m, reach_m);
    return change;
}
