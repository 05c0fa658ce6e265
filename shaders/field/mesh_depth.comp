// Turns closest points into the signed depth below the mesh's outer surface, up to max_depth.
#include "field/mesh.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 slot_size;
    int max_depth;
};
uniform usampler3D closest_points;
layout(r16f) writeonly uniform image3D depths;

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (all(lessThan(cell, slot_size))) {
        uint closest = texelFetch(closest_points, cell, 0).r;
        float gap =
            (closest & CLOSEST_FOUND) != 0u ? length(unpack_closest(closest)) : float(max_depth);
        imageStore(depths, cell, vec4((closest & CLOSEST_INSIDE) != 0u ? gap : -gap));
    }
}
