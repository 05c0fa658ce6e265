// What a dispatch is made of: resources, the ways of using them, and the tables that the build
// generates from each shader. Nothing here is particular to OpenGL.
#ifndef CML_GL_BINDING_H
#define CML_GL_BINDING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/formats.h"

// What a GPU allocation counts toward in cumulus_memory.
typedef enum cml_account {
    CML_ACCOUNT_FIELD,
    CML_ACCOUNT_LIGHT,
    CML_ACCOUNT_NOISE,
    CML_ACCOUNT_PASS,
    CML_ACCOUNT_OTHER,
    CML_ACCOUNT_COUNT
} cml_account;

// What is bound for a sampler that has no texture. llvmpipe compiles a kernel again, for seconds,
// when a texture's format changes or a side stops being a power of two. So the large kernels ask
// for placeholders that are like their usual textures in both.
typedef enum cml_placeholder {
    CML_LIKE_ANY_2D, // the default, which stands for the next where the sampler is 3D
    CML_LIKE_ANY_3D,
    CML_LIKE_AIR_TABLE,
    CML_LIKE_FLOAT_PICTURE,
    CML_LIKE_AERIAL_TABLE,
    CML_LIKE_SHAFTS,
    CML_LIKE_LIGHT_ATLAS,
    CML_PLACEHOLDER_COUNT
} cml_placeholder;

// Its name is 0 when there is none.
typedef struct cml_texture {
    uint32_t name;
    uint32_t target; // only src/gl knows its meaning
    int format;      // of core/formats.h
    int size[3];
    int levels;
    int image_level; // the mip level that it gives as an image
    bool is_shared;  // the host uses it too, between our calls
    cml_account account;
    uint64_t bytes;
    cml_placeholder placeholder; // only when there is none
} cml_texture;

typedef enum cml_buffer_kind {
    CML_UNIFORM_BUFFER,
    CML_STORAGE_BUFFER,
    CML_READBACK_BUFFER // a copy for the CPU to read
} cml_buffer_kind;

// All zero when there is none.
typedef struct cml_buffer {
    uint32_t name;
    cml_buffer_kind kind;
    size_t size;
} cml_buffer;

typedef enum cml_sampler {
    CML_NEAREST,
    CML_LINEAR,
    CML_TILING, // linear, repeating, and from the nearest mip level
    // These three blend between mip levels.
    CML_TRILINEAR,
    CML_TRILINEAR_TILING,
    CML_TRILINEAR_GLOBAL, // repeats along the first axis only
    CML_SAMPLER_COUNT
} cml_sampler;

typedef enum cml_access {
    CML_READ,
    CML_WRITE, // and perhaps read
    // A write that need not wait for others of this kind in the same public call: it is to other
    // texels, or by atomics whose order does not matter.
    CML_WRITE_UNORDERED
} cml_access;

// How a dispatch lists a sampler, an image and a block. For a texture that it will not touch, it
// lists one that is all zero, such as cml_no_texture.
typedef struct cml_sampled {
    const cml_texture *texture;
    cml_sampler sampler;
} cml_sampled;

typedef struct cml_image {
    const cml_texture *texture;
    cml_access access;
} cml_image;

typedef struct cml_block {
    const cml_buffer *buffer;
    cml_access access;
} cml_block;

extern const cml_texture cml_no_texture;
// `texture` if it exists, and otherwise one that is sampled as that placeholder.
const cml_texture *cml_texture_or(const cml_texture *texture, cml_placeholder placeholder);

// Every kernel's arguments start with these. Give one of them: `size` counts invocations, and is
// rounded up to whole work groups.
#define CML_DISPATCH_SIZE \
    int size[3];          \
    int groups[3]

// The push constants that Vulkan guarantees.
enum { CML_MOST_PARAMETER_BYTES = 128 };

typedef enum cml_binding_kind {
    CML_BINDING_SAMPLER,
    CML_BINDING_SAMPLER_3D,
    CML_BINDING_IMAGE,
    CML_BINDING_UNIFORM_BLOCK,
    CML_BINDING_STORAGE_BLOCK,
    CML_BINDING_PARAMETERS
} cml_binding_kind;

typedef struct cml_binding {
    cml_binding_kind kind;
    uint32_t point;
    size_t offset, size; // of its member in the kernel's arguments
} cml_binding;

// Specialization constants, as bits. A kernel's text defines those that it has as 0.
enum { CML_HAS_CUTS = 1, CML_HAS_TWO_PROFILES = 2, CML_SPECIALIZATIONS = 4 };

typedef enum cml_shader_stage {
    CML_SHADER_COMP,
    CML_SHADER_VERT,
    CML_SHADER_FRAG
} cml_shader_stage;

typedef struct cml_kernel {
    const char *name;
    const unsigned char *text;
    int index; // below CML_KERNEL_COUNT
    cml_shader_stage stage;
    unsigned constants; // the specialization constants that it has
    int group_size[3];
    const cml_binding *bindings;
    int binding_count;
} cml_kernel;

#endif
