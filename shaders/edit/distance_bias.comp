// Adds a bias to a slot's whole distance field, in steps of its 8-bit code. A negative bias keeps
// the field conservative while ripples move cloud. Removing it restores every value, except those
// that were clamped deep inside the cloud.
layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 slot_origin;
    ivec3 slot_size;
    int codes;
};
layout(rgba8) uniform image3D traits_image;

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (all(lessThan(cell, slot_size / 2))) {
        vec4 traits = imageLoad(traits_image, slot_origin / 2 + cell);
        imageStore(traits_image, slot_origin / 2 + cell,
                   traits + vec4(0.0, 0.0, float(codes) / 255.0, 0.0));
    }
}
