// Six-way lighting: a texel's brightness for any direction of the sun, from the picture's channels.
// All of those are premultiplied by the opacity.
#include "light/phase.glsl"

// The radiance that a channel at 1 stands for, under an irradiance of 1: a white, matte surface.
const float WHITE_RADIANCE = 1.0 / PI;
// The fraction of the sky's light that a texel loses when its red channel, the darkening, is 1.
const float SKY_DARKENING = 0.15;

// How bright a texel is when it is lit from each side of its quad.
struct side_light {
    vec3 positive; // from the right, above and behind
    vec3 negative; // from the left, below and the front
};

// A weighted harmonic mean of the three sides that the light comes from. Cloud that is shaded from
// any of them stays dark, as a base does under a low sun; a plain mean looked flat.
float lit_from(side_light light, vec3 direction) {
    const float least = 1e-3;
    vec3 weights = direction * direction;
    vec3 sides = mix(light.negative, light.positive, greaterThan(direction, vec3(0.0)));
    return max(1.0 / dot(weights, 1.0 / (sides + least)) - least, 0.0);
}

// The rim's phase function: a narrow lobe for light scattered forward a few times, and a wide one
// for many times. Both are lowered so as to reach 0 at 90 degrees from the sun.
float rim_lobe(float cosine) {
    float narrow = henyey_greenstein(cosine, 0.74) - henyey_greenstein(0.0, 0.74);
    float wide = henyey_greenstein(cosine, 0.45) - henyey_greenstein(0.0, 0.45);
    return max(0.45 * narrow + 0.6 * wide, 0.0);
}

// How much brighter a texel is when lit from the sun's side of the picture than from the other,
// from -1 to 1. It is 0 with no side light.
float sunward_contrast(side_light light, vec3 to_sun) {
    float aside = length(to_sun.xy);
    vec3 way = vec3(to_sun.xy / max(aside, 1e-6), 0.0);
    vec2 lit = aside > 1e-3 ? vec2(lit_from(light, way), lit_from(light, -way)) : vec2(0.0);
    return (lit.x - lit.y) / (lit.x + lit.y + 1e-3);
}

// Factors for the sunlight and for the rim. Under a sun that is behind and to one side, the edge
// toward it is brighter than the six sides tell. The first is matched to the march with bake.comp.
vec2 sunward_gains(side_light light, vec3 to_sun) {
    float aside = length(to_sun.xy);
    float contrast = sunward_contrast(light, to_sun);
    return vec2(exp(1.47 * aside * max(to_sun.z, 0.0) * contrast),
                1.0 + saturate(2.0 * aside) * contrast);
}

// The share of a texel's ambient light that is the sky's, and not the ground's.
float sky_share(side_light light, vec3 zenith, float darkness) {
    float above = sqrt(lit_from(light, zenith) + 1e-4);
    float balance = above / (above + sqrt(lit_from(light, -zenith) + 1e-4));
    return min(0.03 + 1.17 * balance, 1.0) * (1.0 - SKY_DARKENING * darkness);
}
