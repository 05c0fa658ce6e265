// The rays' lists of points, on their way from the march to the shading. Each waits in the texels
// that its ray's layers will take, and a coarse ray's in those of its first block.
#include "render/layers.glsl"
#include "render/points.glsl"

// For each tile, a bit for each of its quads that is fine.
layout(r32ui) uniform uimage2D rate_image;

// Two 16-bit floats carry 30 bits exactly: each takes 14 and a sign, and is never subnormal or NaN.
vec2 as_halves(uint bits) {
    bits = (bits & 0x7fffu) | ((bits << 1u) & 0x7fff0000u);
    return unpackHalf2x16(((bits & 0x3fff3fffu) + 0x04000400u) | ((bits & 0x40004000u) << 1u));
}

uint from_halves(vec2 halves) {
    uint bits = packHalf2x16(halves);
    bits = (((bits & 0x7fff7fffu) - 0x04000400u) & 0x3fff3fffu) | ((bits & 0x80008000u) >> 1u);
    return (bits & 0x7fffu) | ((bits & 0x7fff0000u) >> 1u);
}

// The distance loses its two lowest bits, and is rounded up so that FAR_AWAY_M stays that. A weight
// loses nothing: the two highest bits of its exponent are always these.
const uint WEIGHT_BITS = 0x1fffffffu;
const uint WEIGHT_EXPONENT = 0x20000000u;

void store_listed(ivec2 block, int index, vec2 entry) {
    uvec2 bits = floatBitsToUint(entry);
    vec4 texel =
        vec4(as_halves(bits.x >> 2u), as_halves((bits.y & WEIGHT_BITS) | (bits.y >> 31u << 29u)));
    if (index < AUX_COUNT) {
        imageStore(auxiliary, ivec3(block, index), texel);
    } else {
        imageStore(far_layer, block, texel);
    }
}

vec2 load_listed(ivec2 block, int index) {
    vec4 texel =
        index < AUX_COUNT ? imageLoad(auxiliary, ivec3(block, index)) : imageLoad(far_layer, block);
    uint weight = from_halves(texel.zw);
    return uintBitsToFloat(uvec2(from_halves(texel.xy) << 2u | 3u, (weight & WEIGHT_BITS) |
                                                                       WEIGHT_EXPONENT |
                                                                       (weight >> 29u << 31u)));
}
