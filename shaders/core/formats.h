// The formats of textures. C and GLSL both include this.
//
// An image must name its format. A kernel that can write several declares the image once for each,
// as NAME_FORMAT, and is told by one of these numbers which to use. The declarations share a
// binding.
#ifndef CML_FORMATS_H
#define CML_FORMATS_H

#define FORMAT_NONE 0
#define FORMAT_R8 1
#define FORMAT_R16F 2
#define FORMAT_R32UI 3
#define FORMAT_RG16F 4
#define FORMAT_RGBA8 5
#define FORMAT_RGBA16F 6
#define FORMAT_RGBA32F 7
#define FORMAT_R11F_G11F_B10F 8
#define FORMAT_R32F 9
#define FORMAT_COUNT 10

#endif
