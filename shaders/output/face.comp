// Composites the clouds over the sky for one face of the environment map. The exposure is divided
// out, since the faces may be drawn in different frames.
#include "output/layout.h"
#include "render/camera.glsl"
#include "sky/background.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
uniform sampler2D clouds;
layout(rgba32f) writeonly uniform image3D faces;
layout(std140) uniform parameters {
    bool has_clouds;
    int face;
};

vec3 behind_clouds(ivec2 pixel) {
    vec3 direction = ray_through(pixel).direction;
    if (planet.has_atmosphere != 0) {
        return background_radiance(pixel, direction, false);
    }
    return mix(lighting.ground, lighting.sky, saturate(direction.y / pixel_blur() + 0.5));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel * FACE_RAYS, camera.viewport.zw))) {
        return;
    }
    vec4 sum = vec4(0.0);
    for (int i = 0; i < FACE_RAYS * FACE_RAYS; i++) {
        ivec2 pixel = texel * FACE_RAYS + ivec2(i % FACE_RAYS, i / FACE_RAYS);
        vec4 layer = has_clouds ? texelFetch(clouds, pixel, 0) : vec4(0.0, 0.0, 0.0, 1.0);
        sum += vec4(layer.rgb + layer.a * behind_clouds(pixel), layer.a);
    }
    sum /= float(FACE_RAYS * FACE_RAYS);
    imageStore(faces, ivec3(texel, face), vec4(sum.rgb / max(lighting.exposure, 1e-30), sum.a));
}
