// One axis of an exact Euclidean distance transform (Saito and Toriwaki 1994), from each cell's
// centre to the nearest face of a cell of the other kind. Values are squared, and negative in
// cloud. The last axis writes the result into the traits atlas.
#include "field/distance.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 slot_origin;
    ivec3 slot_size;
    int axis;
};
uniform sampler3D source;
layout(r16f) writeonly uniform image3D squared_distance;
layout(rgba8) uniform image3D traits_image;

// Steps are taken in batches, so that their fetches overlap. A step too many does no harm.
const int BATCH = 4;

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    ivec3 last = slot_size / 2 - 1;
    if (any(greaterThan(cell, last))) {
        return;
    }
    ivec3 stride = ivec3(equal(ivec3(axis), ivec3(0, 1, 2)));
    float here = texelFetch(source, cell, 0).r;
    float side = sign(here);
    float nearest = abs(here);
    ivec3 reaches = max(cell, last - cell) * stride;
    int reach = reaches.x + reaches.y + reaches.z;
    for (int first = 1; first <= reach && (float(first) - 0.5) * (float(first) - 0.5) < nearest;
         first += BATCH) {
        for (int i = 0; i < BATCH; i++) {
            ivec3 offset = (first + i) * stride;
            float before = side * texelFetch(source, max(cell - offset, ivec3(0)), 0).r;
            float after = side * texelFetch(source, min(cell + offset, last), 0).r;
            float gap = float(first + i) - 0.5;
            nearest = min(nearest, gap * gap + max(min(before, after), 0.0));
        }
    }
    if (axis < 2) {
        imageStore(squared_distance, cell, vec4(side * nearest));
        return;
    }
    ivec3 texel = slot_origin / 2 + cell;
    vec4 traits = imageLoad(traits_image, texel);
    imageStore(traits_image, texel,
               vec4(traits.rg, encode_distance(side * sqrt(nearest)), traits.a));
}
