// One mip level of a noise texture, as the mean of the level above it.

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
layout(rgba8) writeonly uniform image3D smaller;
layout(rgba8) readonly uniform image3D larger;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; i++) {
        sum += imageLoad(larger, 2 * texel + (ivec3(i, i >> 1, i >> 2) & 1));
    }
    // A store beyond a level's edge does nothing.
    imageStore(smaller, texel, sum / 8.0);
}
