// Two quads at nearly the same distance get a mix of both blending orders, so that neither pops in
// front of the other as they change places.
#include "billboard/quad_table.glsl"

// The last quad that was blended into a ray.
struct previous_quad {
    vec4 cloud; // radiance and opacity, times the transmittance in front of it
    float distance_m;
    float swap_range_m; // a quad further behind it than this is blended in the plain order
};

const previous_quad NO_PREVIOUS_QUAD = previous_quad(vec4(0.0), -1e30, 1.0);
// The orders are mixed over this fraction of a quad's soft-particle distance.
const float SWAP_RANGE = 0.3;

// A ray that has turned opaque must still blend the quads up to this distance.
float swap_limit_m(previous_quad previous) {
    return previous.distance_m + previous.swap_range_m;
}

// The correction to add after blending `cloud` in the plain order, behind `transmittance`. At equal
// distances it gives the mean of the two orders. It also makes this quad the previous one.
vec3 order_correction(inout previous_quad previous, int index, vec4 cloud, float distance_m,
                      float transmittance) {
    float swap_range_m = SWAP_RANGE * quads[index].softness_m;
    float swapped = 0.5 * max(1.0 - (distance_m - previous.distance_m) /
                                        min(swap_range_m, previous.swap_range_m),
                              0.0);
    vec3 change = swapped * (previous.cloud.a * cloud.rgb - cloud.a * previous.cloud.rgb);
    previous = previous_quad(transmittance * cloud, distance_m, swap_range_m);
    return change;
}
