// The tints and the fade of cumulus_gains.
#include "render/frame.glsl"

// `light` has the key light's irradiance, and the radiance of the sky and of the ground.
vec3 tinted_light(mat3 light, vec3 shares) {
    return lighting.lit_tint.rgb * light[0] * shares.x +
           lighting.shade_tint.rgb * (light[1] * shares.y + light[2] * shares.z);
}

// The share of cloud's opacity that is drawn at a distance along a ray.
float unfaded_share(float distance_m) {
    float halvings = distance_m * lighting.fade_per_m;
    return exp2(-halvings * halvings);
}
