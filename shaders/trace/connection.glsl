// How a path gets from a vertex to a light.
//
// Half of what a droplet scatters stays within a degree or two. With straight shadow rays, nearly
// all light would come from the rare path that happens to point at the sun, as fireflies. So a
// connection may turn on its way. The number of turns and their angles are drawn first, backward
// from the light, from a guide lobe that covers that peak. The walk then counts only if it collides
// just so many times before it gets out.
//
// A path with m vertices can now be made in m ways, one for each vertex at which the part from the
// eye may end. With the balance heuristic (Veach and Guibas 1995), it is worth 1 / ((1 - r) S),
// where r is the probability of one more turn. S is the "density sum": the ways' probability
// densities, over the path's value. Each vertex with phase function p and guide lobe q takes it to
// (S r q + 1) / p.
#include "trace/scattering.glsl"

// The guide is the sharpest lobe of any cloud, with this share of a wider one. In a layer of
// droplets these gave the least variance for the work, about a hundredth of that with straight
// rays.
const float WIDE_GUIDE_SHARE = 0.25;
const float WIDE_GUIDE_ANISOTROPY = 0.8;
const float MOST_TURN_PROBABILITY = 0.65;

struct guide_lobe {
    float sharp_anisotropy;
    float wide_anisotropy;
    float turn_probability;
};

guide_lobe guide_for(float sharpest_anisotropy) {
    return guide_lobe(sharpest_anisotropy,
                      clamp(sharpest_anisotropy, -WIDE_GUIDE_ANISOTROPY, WIDE_GUIDE_ANISOTROPY),
                      MOST_TURN_PROBABILITY * sharpest_anisotropy * sharpest_anisotropy);
}

float guide_density(guide_lobe guide, float cosine) {
    cosine = clamp(cosine, -1.0, 1.0);
    return mix(henyey_greenstein(cosine, guide.sharp_anisotropy),
               henyey_greenstein(cosine, guide.wide_anisotropy), WIDE_GUIDE_SHARE);
}

// Geometrically distributed.
int draw_turn_count(guide_lobe guide) {
    return min(int(log(random()) / log(max(guide.turn_probability, 1e-20))), MOST_TURNS);
}

// The direction of the leg after which so many turns are left. Each is made again from the seed,
// which takes less time than to store them would.
vec3 leg_direction(guide_lobe guide, vec3 to_light, uint seed, int turns_left) {
    vec3 direction = to_light;
    for (int turn = 0; turn < turns_left; turn++) {
        float anisotropy =
            random_unit(seed) < WIDE_GUIDE_SHARE ? guide.wide_anisotropy : guide.sharp_anisotropy;
        float cosine = henyey_greenstein_cosine(anisotropy, random_unit(seed));
        direction = deflected(direction, cosine, random_unit(seed));
    }
    return direction;
}

float density_sum_after(float density_sum, guide_lobe guide, float cosine, float phase) {
    return (density_sum * guide.turn_probability * guide_density(guide, cosine) + 1.0) /
           max(phase, 1e-12);
}
