// Tone mapping and sRGB encoding, for hosts whose framebuffer holds display colours.

// A camera's response. Its matrix deepens colours and keeps greys. Its curve has a long shoulder,
// so that a sunlit cloud, near 1, is near white but keeps its modelling.
vec3 tone_mapped(vec3 radiance) {
    // No channel of a pure colour is lost.
    radiance = max(radiance * mat3(1.24, -0.17, -0.07, -0.06, 1.07, -0.01, -0.04, -0.2, 1.24),
                   0.25 * radiance);
    vec3 response = radiance * (1.0 + radiance * (2.35 + 0.4 * radiance));
    return max(1.0 - 1.0 / (1.0 + response), 1e-9);
}

vec3 srgb_encoded(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055,
               greaterThan(linear, vec3(0.0031308)));
}

vec3 srgb_decoded(vec3 encoded) {
    return mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)),
               greaterThan(encoded, vec3(0.04045)));
}

// Tone-maps a premultiplied layer. Its transmittance, in alpha, must be below 1.
vec3 tone_mapped_layer(vec4 layer, bool encodes_srgb) {
    float opacity = 1.0 - layer.a;
    vec3 shown = tone_mapped(layer.rgb / opacity);
    return opacity * (encodes_srgb ? srgb_encoded(shown) : shown);
}
