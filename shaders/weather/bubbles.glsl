// The lobes of a heap. Bubbles of air rise through its envelope on a lattice. Each swells as it
// nears the surface from inside, pushes out through it, and collapses. So the cloud boils. Smaller
// bubbles do the same through the larger ones.
#include "weather/column.glsl"

// The lattices: each is half as wide as the one before.
const int BUBBLE_SIZES = 3;
// In sides of the lattice. Together they are less than 1, so only eight bubbles can reach a point.
const float BUBBLE_JITTER = 0.22;
const float BUBBLE_RADIUS = 0.66;
// Between its bubbles, a surface sinks by this much of a side.
const float BUBBLE_RECESS = 0.14;
// A bubble's radius over the depth of its centre, until it is full grown.
const float BUBBLE_SWELLING = 2.3;

// The including form defines this: the depth in metres within the envelope, at an offset along the
// ground and a height.
float envelope_depth(column here, vec3 offset_m, float height_m);

struct bubble {
    vec3 centre_m; // from the point
    float distance_m;
    float radius_m; // when it is full grown
};

bubble bubble_at(lattice_point at, int index, float side_m, float kept) {
    ivec3 corner = ivec3(index, index >> 1, index >> 2) & 1;
    vec4 random = random_corner(at, corner);
    vec3 to_corner = vec3(corner) - at.within;
    vec3 centre_m = (to_corner + BUBBLE_JITTER * (2.0 * random.xyz - 1.0)) * side_m;
    // The distance's last term ends its reach within the lattice's cube.
    return bubble(centre_m,
                  length(centre_m) + 6.0 * side_m * max(max_of(abs(to_corner)) - 0.88, 0.0),
                  kept * side_m * BUBBLE_RADIUS * (0.7 + 0.3 * random.w));
}

// The depth in metres within the bubbles, for a point that is `depth_m` within the envelope.
// `warp_m` moves it, so that no bubble is a sphere.
float depth_in_bubbles(column here, float height_m, vec3 warp_m, float depth_m) {
    uvec3 position = moved(risen_position(here, height_m), warp_m);
    float ramp_m = ramps_m(here).x;
    float sunk_m = 0.0;
    // The way to the centre of the bubble that the point is deepest in, and its radius.
    vec4 parent = vec4(0.0, 0.0, 0.0, -FAR_AWAY_M);
    for (int size = 0; size < BUBBLE_SIZES; size++) {
        int shift = layer.type.bubble_shift - size;
        float side_m = metres_of(shift);
        float kept = resolved_share(shift - 1, here.spacing_m);
        // Beyond this, no bubble makes a difference.
        if (kept == 0.0 || depth_m > 0.35 * side_m + 0.7 * ramp_m ||
            depth_m < -0.6 * side_m - 0.5 * ramp_m) {
            break;
        }
        float recess_m = kept * BUBBLE_RECESS * side_m;
        lattice_point at = point_for(position, shift, 2);
        vec4 deepest = vec4(parent.xyz, parent.w - recess_m);
        depth_m -= recess_m;
        // Few can matter. They are listed first, so that invocations work on theirs together.
        uint listed = 0u;
        for (int i = 0; i < 8; i++) {
            bubble near = bubble_at(at, i, side_m, kept);
            float most_m = near.radius_m - near.distance_m;
            listed |= most_m > max(depth_m, -0.22 * side_m - 0.45 * ramp_m) ? 1u << i : 0u;
        }
        for (; listed != 0u; listed &= listed - 1u) {
            bubble near = bubble_at(at, findLSB(listed), side_m, kept);
            float rise_m = dot(near.centre_m, here.up);
            float within_m = max(
                envelope_depth(here, near.centre_m - here.up * rise_m, height_m + rise_m) - sunk_m,
                parent.w - distance(near.centre_m, parent.xyz));
            float radius_m = min(BUBBLE_SWELLING * within_m, near.radius_m);
            deepest =
                radius_m - near.distance_m > depth_m ? vec4(near.centre_m, radius_m) : deepest;
            depth_m = max(depth_m, radius_m - near.distance_m);
        }
        parent = deepest;
        sunk_m += recess_m;
    }
    return depth_m;
}
