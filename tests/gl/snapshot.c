#include "snapshot.h"

#include "support/cleanup.h"
#include "support/runner.h"

#include <epoxy/gl.h>
#include <stdio.h>

typedef struct parameter {
    GLenum name;
    const char *text;
} parameter;

#define NAMED(name) \
    { name, #name }

static const parameter SINGLE[] = {NAMED(GL_CURRENT_PROGRAM),
                                   NAMED(GL_PROGRAM_PIPELINE_BINDING),
                                   NAMED(GL_VERTEX_ARRAY_BINDING),
                                   NAMED(GL_ARRAY_BUFFER_BINDING),
                                   NAMED(GL_ELEMENT_ARRAY_BUFFER_BINDING),
                                   NAMED(GL_PRIMITIVE_RESTART),
                                   NAMED(GL_PRIMITIVE_RESTART_INDEX),
                                   NAMED(GL_PRIMITIVE_RESTART_FIXED_INDEX),
                                   NAMED(GL_ACTIVE_TEXTURE),
                                   NAMED(GL_TEXTURE_CUBE_MAP_SEAMLESS),
                                   NAMED(GL_UNIFORM_BUFFER_BINDING),
                                   NAMED(GL_SHADER_STORAGE_BUFFER_BINDING),
                                   NAMED(GL_ATOMIC_COUNTER_BUFFER_BINDING),
                                   NAMED(GL_DRAW_INDIRECT_BUFFER_BINDING),
                                   NAMED(GL_DISPATCH_INDIRECT_BUFFER_BINDING),
                                   NAMED(GL_COPY_READ_BUFFER_BINDING),
                                   NAMED(GL_COPY_WRITE_BUFFER_BINDING),
                                   NAMED(GL_PIXEL_PACK_BUFFER_BINDING),
                                   NAMED(GL_PIXEL_UNPACK_BUFFER_BINDING),
                                   NAMED(GL_PACK_ALIGNMENT),
                                   NAMED(GL_PACK_ROW_LENGTH),
                                   NAMED(GL_PACK_IMAGE_HEIGHT),
                                   NAMED(GL_PACK_SKIP_PIXELS),
                                   NAMED(GL_PACK_SKIP_ROWS),
                                   NAMED(GL_PACK_SKIP_IMAGES),
                                   NAMED(GL_PACK_SWAP_BYTES),
                                   NAMED(GL_PACK_LSB_FIRST),
                                   NAMED(GL_UNPACK_ALIGNMENT),
                                   NAMED(GL_UNPACK_ROW_LENGTH),
                                   NAMED(GL_UNPACK_IMAGE_HEIGHT),
                                   NAMED(GL_UNPACK_SKIP_PIXELS),
                                   NAMED(GL_UNPACK_SKIP_ROWS),
                                   NAMED(GL_UNPACK_SKIP_IMAGES),
                                   NAMED(GL_UNPACK_SWAP_BYTES),
                                   NAMED(GL_UNPACK_LSB_FIRST),
                                   NAMED(GL_READ_FRAMEBUFFER_BINDING),
                                   NAMED(GL_DRAW_FRAMEBUFFER_BINDING),
                                   NAMED(GL_RENDERBUFFER_BINDING),
                                   NAMED(GL_READ_BUFFER),
                                   NAMED(GL_DRAW_BUFFER0),
                                   NAMED(GL_DRAW_BUFFER1),
                                   NAMED(GL_FRAMEBUFFER_SRGB),
                                   NAMED(GL_DITHER),
                                   NAMED(GL_COLOR_CLEAR_VALUE),
                                   NAMED(GL_DEPTH_CLEAR_VALUE),
                                   NAMED(GL_STENCIL_CLEAR_VALUE),
                                   NAMED(GL_BLEND_COLOR),
                                   NAMED(GL_COLOR_LOGIC_OP),
                                   NAMED(GL_LOGIC_OP_MODE),
                                   NAMED(GL_DEPTH_TEST),
                                   NAMED(GL_DEPTH_FUNC),
                                   NAMED(GL_DEPTH_WRITEMASK),
                                   NAMED(GL_DEPTH_CLAMP),
                                   NAMED(GL_STENCIL_TEST),
                                   NAMED(GL_STENCIL_FUNC),
                                   NAMED(GL_STENCIL_REF),
                                   NAMED(GL_STENCIL_FAIL),
                                   NAMED(GL_STENCIL_PASS_DEPTH_PASS),
                                   NAMED(GL_STENCIL_WRITEMASK),
                                   NAMED(GL_STENCIL_BACK_WRITEMASK),
                                   NAMED(GL_MULTISAMPLE),
                                   NAMED(GL_SAMPLE_ALPHA_TO_COVERAGE),
                                   NAMED(GL_SAMPLE_ALPHA_TO_ONE),
                                   NAMED(GL_SAMPLE_COVERAGE),
                                   NAMED(GL_SAMPLE_COVERAGE_VALUE),
                                   NAMED(GL_SAMPLE_MASK),
                                   NAMED(GL_SAMPLE_SHADING),
                                   NAMED(GL_MIN_SAMPLE_SHADING_VALUE),
                                   NAMED(GL_CULL_FACE),
                                   NAMED(GL_CULL_FACE_MODE),
                                   NAMED(GL_FRONT_FACE),
                                   NAMED(GL_POLYGON_MODE),
                                   NAMED(GL_POLYGON_SMOOTH),
                                   NAMED(GL_POLYGON_OFFSET_FILL),
                                   NAMED(GL_POLYGON_OFFSET_FACTOR),
                                   NAMED(GL_POLYGON_OFFSET_UNITS),
                                   NAMED(GL_RASTERIZER_DISCARD),
                                   NAMED(GL_CLIP_DISTANCE0),
                                   NAMED(GL_CLIP_DISTANCE1),
                                   NAMED(GL_CLIP_DISTANCE2),
                                   NAMED(GL_CLIP_DISTANCE3),
                                   NAMED(GL_CLIP_DISTANCE4),
                                   NAMED(GL_CLIP_DISTANCE5),
                                   NAMED(GL_CLIP_DISTANCE6),
                                   NAMED(GL_CLIP_DISTANCE7),
                                   NAMED(GL_DEBUG_GROUP_STACK_DEPTH),
                                   NAMED(GL_DEBUG_OUTPUT),
                                   NAMED(GL_DEBUG_OUTPUT_SYNCHRONOUS)};
static const parameter COMPATIBILITY[] = {NAMED(GL_ALPHA_TEST),      NAMED(GL_ALPHA_TEST_FUNC),
                                          NAMED(GL_POLYGON_STIPPLE), NAMED(GL_CLAMP_FRAGMENT_COLOR),
                                          NAMED(GL_RED_SCALE),       NAMED(GL_RED_BIAS),
                                          NAMED(GL_MAP_COLOR),       NAMED(GL_FOG),
                                          NAMED(GL_COLOR_SUM),       NAMED(GL_LIGHTING),
                                          NAMED(GL_MATRIX_MODE)};
static const struct {
    const char *extension;
    parameter capability;
} CAPABILITIES_OF_EXTENSIONS[] = {
    {"GL_EXT_depth_bounds_test", NAMED(GL_DEPTH_BOUNDS_TEST_EXT)},
    {"GL_INTEL_conservative_rasterization", NAMED(GL_CONSERVATIVE_RASTERIZATION_INTEL)},
    {"GL_NV_conservative_raster", NAMED(GL_CONSERVATIVE_RASTERIZATION_NV)},
    {"GL_NV_fragment_coverage_to_color", NAMED(GL_FRAGMENT_COVERAGE_TO_COLOR_NV)},
    {"GL_NV_scissor_exclusive", NAMED(GL_SCISSOR_TEST_EXCLUSIVE_NV)},
    {"GL_NV_shading_rate_image", NAMED(GL_SHADING_RATE_IMAGE_NV)}};
static const parameter WINDOW_RECTANGLES[] = {NAMED(GL_WINDOW_RECTANGLE_MODE_EXT),
                                              NAMED(GL_NUM_WINDOW_RECTANGLES_EXT)};
static const parameter PER_WINDOW_RECTANGLE[] = {NAMED(GL_WINDOW_RECTANGLE_EXT)};
static const parameter PER_SWIZZLED_VIEWPORT[] = {NAMED(GL_VIEWPORT_SWIZZLE_X_NV),
                                                  NAMED(GL_VIEWPORT_SWIZZLE_Y_NV)};
static const parameter CLIP_CONTROL[] = {NAMED(GL_CLIP_ORIGIN), NAMED(GL_CLIP_DEPTH_MODE)};
static const parameter QUERY_BUFFER[] = {NAMED(GL_QUERY_BUFFER_BINDING)};
static const parameter PER_TEXTURE_UNIT[] = {
    NAMED(GL_SAMPLER_BINDING),          NAMED(GL_TEXTURE_BINDING_1D),
    NAMED(GL_TEXTURE_BINDING_2D),       NAMED(GL_TEXTURE_BINDING_3D),
    NAMED(GL_TEXTURE_BINDING_2D_ARRAY), NAMED(GL_TEXTURE_BINDING_CUBE_MAP),
    NAMED(GL_TEXTURE_BINDING_BUFFER),   NAMED(GL_TEXTURE_BINDING_2D_MULTISAMPLE),
    NAMED(GL_TEXTURE_BINDING_RECTANGLE)};
static const parameter PER_IMAGE_UNIT[] = {
    NAMED(GL_IMAGE_BINDING_NAME),  NAMED(GL_IMAGE_BINDING_LEVEL),  NAMED(GL_IMAGE_BINDING_LAYERED),
    NAMED(GL_IMAGE_BINDING_LAYER), NAMED(GL_IMAGE_BINDING_ACCESS), NAMED(GL_IMAGE_BINDING_FORMAT)};
static const parameter PER_BUFFER_BINDING[] = {
    NAMED(GL_UNIFORM_BUFFER_BINDING),      NAMED(GL_UNIFORM_BUFFER_START),
    NAMED(GL_UNIFORM_BUFFER_SIZE),         NAMED(GL_SHADER_STORAGE_BUFFER_BINDING),
    NAMED(GL_SHADER_STORAGE_BUFFER_START), NAMED(GL_SHADER_STORAGE_BUFFER_SIZE)};
static const parameter PER_VIEWPORT[] = {NAMED(GL_VIEWPORT), NAMED(GL_SCISSOR_BOX),
                                         NAMED(GL_DEPTH_RANGE)};
static const parameter PER_ATTACHMENT[] = {
    NAMED(GL_BLEND_SRC_RGB),   NAMED(GL_BLEND_DST_RGB),      NAMED(GL_BLEND_SRC_ALPHA),
    NAMED(GL_BLEND_DST_ALPHA), NAMED(GL_BLEND_EQUATION_RGB), NAMED(GL_BLEND_EQUATION_ALPHA),
    NAMED(GL_COLOR_WRITEMASK)};
static const parameter PER_SAMPLE_WORD[] = {NAMED(GL_SAMPLE_MASK_VALUE)};

typedef struct reading {
    const char *text;
    int index;
    double values[4];
} reading;

struct snapshot {
    int count;
    reading readings[1280];
};

bool is_compatibility_context(void) {
    GLint profile = 0;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    return (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
}

bool has_clip_control(void) {
    return epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control");
}

bool has_query_buffers(void) {
    return epoxy_gl_version() >= 44 || epoxy_has_gl_extension("GL_ARB_query_buffer_object");
}

static double *add_reading(snapshot *state, const char *text, int index) {
    reading *added = &state->readings[state->count++];
    *added = (reading){.text = text, .index = index};
    return added->values;
}

static void read_single(snapshot *state, const parameter *table, int count, int label) {
    for (int row = 0; row < count; ++row) {
        glGetDoublev(table[row].name, add_reading(state, table[row].text, label));
    }
}

static void read_indexed(snapshot *state, const parameter *table, int count, int indices) {
    for (int row = 0; row < count; ++row) {
        for (int index = 0; index < indices; ++index) {
            GLint64 integers[4] = {0};
            glGetInteger64i_v(table[row].name, index, integers);
            double *values = add_reading(state, table[row].text, index);
            for (int part = 0; part < COUNT(integers); ++part) {
                values[part] = (double)integers[part];
            }
        }
    }
}

static void read_viewports(snapshot *state) {
    for (int index = 0; index < VIEWPORTS; ++index) {
        for (int row = 0; row < COUNT(PER_VIEWPORT); ++row) {
            glGetDoublei_v(PER_VIEWPORT[row].name, index,
                           add_reading(state, PER_VIEWPORT[row].text, index));
        }
        *add_reading(state, "GL_SCISSOR_TEST", index) = glIsEnabledi(GL_SCISSOR_TEST, index);
    }
}

static void read_texture_units(snapshot *state) {
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < TEXTURE_UNITS; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        read_single(state, PER_TEXTURE_UNIT, COUNT(PER_TEXTURE_UNIT), unit);
        GLfloat bias = 0.0f;
        if (is_compatibility_context()) {
            glGetTexEnvfv(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, &bias);
        }
        *add_reading(state, "GL_TEXTURE_LOD_BIAS", unit) = bias;
    }
    glActiveTexture(active);
}

static void read_extensions(snapshot *state) {
    for (int row = 0; row < COUNT(CAPABILITIES_OF_EXTENSIONS); ++row) {
        const parameter *capability = &CAPABILITIES_OF_EXTENSIONS[row].capability;
        if (epoxy_has_gl_extension(CAPABILITIES_OF_EXTENSIONS[row].extension)) {
            *add_reading(state, capability->text, 0) = glIsEnabled(capability->name);
        }
    }
    read_single(state, WINDOW_RECTANGLES,
                epoxy_has_gl_extension("GL_EXT_window_rectangles") ? COUNT(WINDOW_RECTANGLES) : 0,
                0);
    read_indexed(state, PER_WINDOW_RECTANGLE, COUNT(PER_WINDOW_RECTANGLE),
                 epoxy_has_gl_extension("GL_EXT_window_rectangles") ? 2 : 0);
    read_indexed(state, PER_SWIZZLED_VIEWPORT, COUNT(PER_SWIZZLED_VIEWPORT),
                 epoxy_has_gl_extension("GL_NV_viewport_swizzle") ? 1 : 0);
}

const snapshot *snapshot_take(void) {
    snapshot *state = scratch(1, sizeof *state);
    read_single(state, SINGLE, COUNT(SINGLE), 0);
    read_single(state, COMPATIBILITY, is_compatibility_context() ? COUNT(COMPATIBILITY) : 0, 0);
    read_single(state, CLIP_CONTROL, has_clip_control() ? COUNT(CLIP_CONTROL) : 0, 0);
    read_single(state, QUERY_BUFFER, has_query_buffers() ? COUNT(QUERY_BUFFER) : 0, 0);
    read_extensions(state);
    read_texture_units(state);
    read_viewports(state);
    read_indexed(state, PER_IMAGE_UNIT, COUNT(PER_IMAGE_UNIT), IMAGE_UNITS);
    read_indexed(state, PER_BUFFER_BINDING, COUNT(PER_BUFFER_BINDING), BUFFER_BINDINGS);
    read_indexed(state, PER_ATTACHMENT, COUNT(PER_ATTACHMENT), ATTACHMENTS);
    read_indexed(state, PER_SAMPLE_WORD, COUNT(PER_SAMPLE_WORD), 1);
    for (int attachment = 0; attachment < ATTACHMENTS; ++attachment) {
        *add_reading(state, "GL_BLEND", attachment) = glIsEnabledi(GL_BLEND, attachment);
    }
    return state;
}

const char *snapshot_find_change(const snapshot *before) {
    static char message[160];
    const snapshot *now = snapshot_take();
    for (int row = 0; row < before->count; ++row) {
        const reading *was = &before->readings[row];
        for (int part = 0; part < COUNT(was->values); ++part) {
            const double value = now->readings[row].values[part];
            if (value != was->values[part]) {
                snprintf(message, sizeof message, "%s at index %d went from %g to %g", was->text,
                         was->index, was->values[part], value);
                return message;
            }
        }
    }
    return NULL;
}
