// Composites the clouds over the sky for one face of the environment map. The exposure is divided
// out, since the faces may be drawn in different frames.
#include "output/layout.h"
#include "render/camera.glsl"
#include "sky/background.glsl"

// An invocation has one ray. The smallest face is as wide as a work group.
#define GROUP_SIDE 8
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;
uniform sampler2D clouds;
layout(rgba32f) writeonly uniform image3D faces;
layout(std140) uniform parameters {
    bool has_clouds;
    int face;
};

shared vec4 rays[GROUP_SIDE][GROUP_SIDE];

vec3 behind_clouds(ivec2 pixel) {
    vec3 direction = ray_through(pixel).direction;
    if (planet.has_atmosphere != 0) {
        return background_radiance(pixel, direction, false);
    }
    return mix(lighting.ground, lighting.sky, saturate(direction.y / pixel_blur() + 0.5));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    vec4 layer = has_clouds ? texelFetch(clouds, pixel, 0) : vec4(0.0, 0.0, 0.0, 1.0);
    rays[own.y][own.x] = vec4(layer.rgb + layer.a * behind_clouds(pixel), layer.a);
    memoryBarrierShared();
    barrier();
    if (own % FACE_RAYS != ivec2(0)) {
        return;
    }
    vec4 sum = vec4(0.0);
    for (int i = 0; i < FACE_RAYS * FACE_RAYS; i++) {
        sum += rays[own.y + i / FACE_RAYS][own.x + i % FACE_RAYS];
    }
    sum /= float(FACE_RAYS * FACE_RAYS);
    imageStore(faces, ivec3(pixel / FACE_RAYS, face),
               vec4(sum.rgb / max(lighting.exposure, 1e-30), sum.a));
}
