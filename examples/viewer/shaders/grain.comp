// Detail for the land and the water: patches, the slope of bumps, and speckle.
#include "examples/viewer/shaders/land_kernel.glsl"

float bumps(vec2 at) {
    return octaves(at, 16.0, 4, 0.55, 9u);
}

void main() {
    vec2 at = place();
    vec2 apart = vec2(1.0 / float(GRAIN_TEXELS), 0.0);
    vec2 slope = 4.0 * (vec2(bumps(at + apart), bumps(at + apart.yx)) - bumps(at));
    imageStore(result, texel(),
               vec4(octaves(at, 4.0, 7, 0.68, 8u), slope, octaves(at, 64.0, 2, 0.9, 10u)));
}
