// The body of a mesh cloud: the signed distance to the mesh's outer surface, as far as the reach.
#include "field/mesh.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 slot_size;
    int reach;
};
uniform usampler3D bearings;
layout(r16f) writeonly uniform image3D depths;

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (all(lessThan(cell, slot_size))) {
        uint bearing = texelFetch(bearings, cell, 0).r;
        float gap =
            (bearing & BEARING_FOUND) != 0u ? length(bearing_offset(bearing)) : float(reach);
        imageStore(depths, cell, vec4((bearing & BEARING_INSIDE) != 0u ? gap : -gap));
    }
}
