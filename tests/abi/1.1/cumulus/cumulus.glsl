// For the host's own shaders: libcumulus's clouds, haze, shadows and ambient light. It needs GLSL
// 1.30, suits any stage, and declares no uniforms. The arguments are those of cumulus_pass_outputs.
// Names that start with cml_ are its own, and may change.
#ifndef CUMULUS_GLSL
#define CUMULUS_GLSL

// The cloud and the air between the eye and a point.
struct cumulus_veil {
    vec3 radiance;      // exposed, as the clouds are
    vec3 transmittance; // of the light from the point
};

// One of the eight parts of cloud around `uv`, with its opacity and its light weighted for
// filtering.
vec4 cml_part_at(sampler2DArray depth_texture, vec2 uv, int index) {
    ivec2 size = textureSize(depth_texture, 0).xy;
    vec2 position = clamp(uv, 0.0, 1.0) * vec2(size) - 0.5;
    ivec2 side = ivec2(index & 1, (index >> 1) & 1);
    ivec2 texel = clamp(ivec2(floor(position)) + side, ivec2(0), size - 1);
    vec2 weights = mix(1.0 - fract(position), fract(position), vec2(side));
    return texelFetch(depth_texture, ivec3(texel, index >> 2), 0) *
           vec4(1.0, 1.0, vec2(weights.x * weights.y));
}

// The shares of the clouds' opacity, and of their light, that lie before a distance.
vec2 cml_shares_before(sampler2DArray depth_texture, vec2 uv, float kilometres) {
    vec2 before = vec2(0.0);
    vec2 whole = vec2(1e-20);
    for (int i = 0; i < 8; i++) {
        vec4 part = cml_part_at(depth_texture, uv, i);
        before += part.ba * clamp((kilometres - part.r) / max(part.g - part.r, 1e-6), 0.0, 1.0);
        whole += part.ba;
    }
    return before / whole;
}

// Of a view pass. `uv` runs from 0 to 1 across the viewport. `metres` is the point's distance from
// the eye or, under an orthographic projection, from the near plane.
cumulus_veil cumulus_veil_at(sampler2D colour_texture, sampler2DArray depth_texture,
                             sampler3D haze_texture, vec2 uv, float metres) {
    vec4 cloud = textureLod(colour_texture, uv, 0.0);
    vec2 shares = cloud.a < 1.0 ? cml_shares_before(depth_texture, uv, 0.001 * metres) : vec2(0.0);
    float clear = 1.0 - shares.x * (1.0 - cloud.a);

    // One half has the air's colour and the other its extinction per 100 km, from 16 m to 2^20.
    float slices = float(textureSize(haze_texture, 0).z);
    float unit = clamp(log2(max(metres, 1.0)) / 16.0 - 0.25, 0.0, 1.0);
    vec3 at = vec3(uv, (0.5 + unit * (0.5 * slices - 1.0)) / slices);
    vec3 air = exp(-1e-5 * metres * textureLod(haze_texture, at + vec3(0.0, 0.0, 0.5), 0.0).rgb);
    vec3 glow = textureLod(haze_texture, at, 0.0).rgb * (1.0 - air);
    return cumulus_veil(shares.y * cloud.rgb + clear * glow, clear * air);
}

// A transparent thing's colour as the eye gets it. Blend that by its alpha, after cumulus_render.
// For light that is added, such as a spark's, multiply by the veil's transmittance instead.
vec3 cumulus_veiled(cumulus_veil veil, vec3 colour) {
    return veil.radiance + veil.transmittance * colour;
}

// Of a view pass: the mean distance of the cloud that is seen at `uv`, in metres. 0 if there is
// none.
float cumulus_cloud_distance(sampler2DArray depth_texture, vec2 uv) {
    vec2 sums = vec2(0.0, 1e-20);
    for (int i = 0; i < 8; i++) {
        vec4 part = cml_part_at(depth_texture, uv, i);
        sums += part.b * vec2(500.0 * (part.r + part.g), 1.0);
    }
    return sums.x / sums.y;
}

// Of a shadow pass: the share of the key light that reaches a point, under, in or over the clouds.
// `at` is shadow_from_world times the point.
float cumulus_shadow_at(sampler2D shadow_texture, sampler2DArray depth_texture, vec3 at) {
    // Beyond shadow_range, the map's border holds the weather on a logarithmic scale.
    vec2 offset = 2.25 * (at.xy - 0.5);
    float ranges = max(abs(offset.x), abs(offset.y));
    if (ranges > 1.0) {
        at.xy =
            0.5 + offset * (1.0 + 0.015487 * log(1.0 + 50.0 * (ranges - 1.0))) / (2.25 * ranges);
    }
    float opacity = 1.0 - textureLod(shadow_texture, at.xy, 0.0).r;
    return opacity > 0.0 ? 1.0 - opacity * cml_shares_before(depth_texture, at.xy, at.z).x : 1.0;
}

// Of an environment pass: the irradiance on a surface whose normal has length 1, not exposed
// (Ramamoorthi and Hanrahan 2001). A matte surface's radiance is this times its albedo over pi.
vec3 cumulus_ambient_on(vec3 ambient[9], vec3 n) {
    vec3 sum =
        0.886227 * ambient[0] +
        1.023328 * (ambient[1] * n.y + ambient[2] * n.z + ambient[3] * n.x) +
        0.858086 * (ambient[4] * n.x * n.y + ambient[5] * n.y * n.z + ambient[7] * n.x * n.z) +
        0.247708 * ambient[6] * (3.0 * n.z * n.z - 1.0) +
        0.429043 * ambient[8] * (n.x * n.x - n.y * n.y);
    return max(sum, 0.0);
}

#endif
