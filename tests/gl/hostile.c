#include "hostile.h"

#include "snapshot.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/runner.h"

#include <string.h>

static const GLenum TEXTURE_TARGETS[] = {GL_TEXTURE_1D,       GL_TEXTURE_2D,
                                         GL_TEXTURE_3D,       GL_TEXTURE_2D_ARRAY,
                                         GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE};

/* No driver asks for a coarser alignment of a buffer range. */
enum { RANGE_BYTES = 256 };

static struct {
    GLuint program;
    GLuint pipeline;
    GLuint vertex_array;
    GLuint buffer;
    GLuint sampler;
    GLuint textures[COUNT(TEXTURE_TARGETS)];
    GLuint image;
    GLuint read_framebuffer;
    GLuint draw_framebuffer;
} props;

static GLuint create_program(void) {
    const char *source = "#version 430\nout vec4 colour;\nvoid main() { colour = vec4(1.0); }\n";
    return glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &source);
}

static void create_texture(GLenum kind, GLuint *texture) {
    glGenTextures(1, texture);
    glBindTexture(kind, *texture);
    if (kind == GL_TEXTURE_1D) {
        glTexStorage1D(kind, 2, GL_RGBA8, 4);
    } else if (kind == GL_TEXTURE_RECTANGLE) {
        glTexStorage2D(kind, 1, GL_RGBA8, 4, 4);
    } else if (kind == GL_TEXTURE_2D || kind == GL_TEXTURE_CUBE_MAP) {
        glTexStorage2D(kind, 2, GL_RGBA8, 4, 4);
    } else {
        glTexStorage3D(kind, 2, GL_RGBA8, 4, 4, 4);
    }
    glBindTexture(kind, 0);
}

static void release_props(void *unused) {
    (void)unused;
    for (int item = 0; item < hostile_count(); ++item) {
        hostile_set(item, false);
    }
    glDeleteProgram(props.program);
    glDeleteProgramPipelines(1, &props.pipeline);
    glDeleteVertexArrays(1, &props.vertex_array);
    glDeleteBuffers(1, &props.buffer);
    glDeleteSamplers(1, &props.sampler);
    glDeleteTextures(COUNT(props.textures), props.textures);
    glDeleteTextures(1, &props.image);
}

void hostile_prepare(void) {
    props.read_framebuffer = host_add_target(4, 4, GL_RGBA8)->framebuffer;
    props.draw_framebuffer = host_add_target(4, 4, GL_RGBA8UI)->framebuffer;
    props.program = create_program();
    glGenProgramPipelines(1, &props.pipeline);
    glUseProgramStages(props.pipeline, GL_FRAGMENT_SHADER_BIT, props.program);
    glGenVertexArrays(1, &props.vertex_array);
    glGenBuffers(1, &props.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, props.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)RANGE_BYTES * (BUFFER_BINDINGS + 1), NULL,
                 GL_DYNAMIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glGenSamplers(1, &props.sampler);
    glSamplerParameteri(props.sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(props.sampler, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    glSamplerParameterf(props.sampler, GL_TEXTURE_MIN_LOD, 3.0f);
    for (int kind = 0; kind < COUNT(TEXTURE_TARGETS); ++kind) {
        create_texture(TEXTURE_TARGETS[kind], &props.textures[kind]);
    }
    create_texture(GL_TEXTURE_3D, &props.image);
    if (is_compatibility_context()) {
        static const GLubyte NO_PIXELS[128] = {0};
        glPolygonStipple(NO_PIXELS);
    }
    cleanup_add(release_props, &props);
}

static void set_capability(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

static void program(bool on) {
    glUseProgram(on ? props.program : 0);
}

/* It ceases to exist as soon as any other program becomes current. */
static void program_flagged_for_deletion(bool on) {
    const GLuint doomed = on ? create_program() : 0;
    glUseProgram(doomed);
    glDeleteProgram(doomed);
}

static void pipeline(bool on) {
    glBindProgramPipeline(on ? props.pipeline : 0);
}

static void vertex_array(bool on) {
    glBindVertexArray(props.vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, props.buffer);
    glBindVertexArray(on ? props.vertex_array : 0);
    glBindBuffer(GL_ARRAY_BUFFER, on ? props.buffer : 0);
}

static void primitive_restart(bool on) {
    set_capability(GL_PRIMITIVE_RESTART, on);
    set_capability(GL_PRIMITIVE_RESTART_FIXED_INDEX, on);
    glPrimitiveRestartIndex(on);
}

static void textures(bool on) {
    for (int unit = TEXTURE_UNITS - 1; unit >= 0; --unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        for (int kind = 0; kind < COUNT(TEXTURE_TARGETS); ++kind) {
            glBindTexture(TEXTURE_TARGETS[kind], on ? props.textures[kind] : 0);
        }
    }
}

static void active_unit(bool on) {
    glActiveTexture(GL_TEXTURE0 + (on ? TEXTURE_UNITS - 3 : 0));
}

static void samplers(bool on) {
    for (int unit = 0; unit < TEXTURE_UNITS; ++unit) {
        glBindSampler(unit, on ? props.sampler : 0);
    }
}

static void image_units(bool on) {
    for (int unit = 0; unit < IMAGE_UNITS; ++unit) {
        glBindImageTexture(unit, on ? props.image : 0, on, on && unit % 2, on,
                           on ? GL_WRITE_ONLY : GL_READ_ONLY, on ? GL_R32UI : GL_R8);
    }
}

/* Ranges and whole buffers alternate, and the generic binding is left different from both. */
static void indexed_buffers(GLenum kind, bool on) {
    for (int index = 0; index < BUFFER_BINDINGS; ++index) {
        if (on && index % 2 == 0) {
            glBindBufferRange(kind, index, props.buffer, (GLintptr)RANGE_BYTES * (index + 1), 16);
        } else {
            glBindBufferBase(kind, index, on ? props.buffer : 0);
        }
    }
    glBindBuffer(kind, 0);
}

static void uniform_buffers(bool on) {
    indexed_buffers(GL_UNIFORM_BUFFER, on);
}

static void storage_buffers(bool on) {
    indexed_buffers(GL_SHADER_STORAGE_BUFFER, on);
}

static void generic_buffers(bool on) {
    static const GLenum KINDS[] = {GL_UNIFORM_BUFFER,           GL_SHADER_STORAGE_BUFFER,
                                   GL_ATOMIC_COUNTER_BUFFER,    GL_DRAW_INDIRECT_BUFFER,
                                   GL_DISPATCH_INDIRECT_BUFFER, GL_COPY_READ_BUFFER,
                                   GL_COPY_WRITE_BUFFER};
    for (int kind = 0; kind < COUNT(KINDS); ++kind) {
        glBindBuffer(KINDS[kind], on ? props.buffer : 0);
    }
}

static void query_buffer(bool on) {
    glBindBuffer(GL_QUERY_BUFFER, on ? props.buffer : 0);
}

static void pixel_buffers(bool on) {
    glBindBuffer(GL_PIXEL_PACK_BUFFER, on ? props.buffer : 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, on ? props.buffer : 0);
}

static void pixel_store(GLenum pack, GLenum unpack, GLint value) {
    glPixelStorei(pack, value);
    glPixelStorei(unpack, value);
}

static void alignment(bool on) {
    pixel_store(GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, on ? 8 : 4);
}

static void row_length_and_image_height(bool on) {
    pixel_store(GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH, on ? 3 : 0);
    pixel_store(GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT, on ? 2 : 0);
}

static void pixel_skips(bool on) {
    pixel_store(GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, on ? 3 : 0);
    pixel_store(GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_ROWS, on ? 2 : 0);
    pixel_store(GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES, on);
}

static void byte_swapping(bool on) {
    pixel_store(GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES, on);
    pixel_store(GL_PACK_LSB_FIRST, GL_UNPACK_LSB_FIRST, on);
}

static void framebuffers(bool on) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, on ? props.read_framebuffer : 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, on ? props.draw_framebuffer : 0);
}

static void no_dither(bool on) {
    set_capability(GL_DITHER, !on);
}

static void clear_values(bool on) {
    const float value = on ? 0.625f : 0.0f;
    glClearColor(value, value, value, value);
    glClearDepth(1.0 - value);
    glClearStencil(on ? 5 : 0);
}

static void viewports(bool on) {
    for (int index = 0; index < VIEWPORTS; ++index) {
        const float offset = on ? 1.5f + (float)index : 0.0f;
        glViewportIndexedf(index, offset, offset, 3.0f + offset, 2.0f + offset);
    }
}

static void scissors(bool on) {
    for (int index = 0; index < VIEWPORTS; ++index) {
        (on && index % 2 == 0 ? glEnablei : glDisablei)(GL_SCISSOR_TEST, index);
        glScissorIndexed(index, index, 1, 2, 3);
    }
}

static void depth_ranges(bool on) {
    for (int index = 0; index < VIEWPORTS; ++index) {
        glDepthRangeIndexed(index, on ? 0.75 : 0.0, on ? index / 32.0 : 1.0);
    }
}

static void clip_control(bool on) {
    glClipControl(on ? GL_UPPER_LEFT : GL_LOWER_LEFT, on ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

static void blending(bool on) {
    for (int index = 0; index < ATTACHMENTS; ++index) {
        const bool odd = index % 2;
        (on && odd ? glEnablei : glDisablei)(GL_BLEND, index);
        glBlendEquationSeparatei(index, on ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD,
                                 on && odd ? GL_MIN : GL_FUNC_ADD);
        glBlendFuncSeparatei(index, on ? GL_CONSTANT_COLOR : GL_ONE,
                             on && odd ? GL_DST_COLOR : GL_ZERO, on ? GL_ZERO : GL_ONE,
                             on ? GL_SRC_ALPHA : GL_ZERO);
    }
    glBlendColor(on ? 0.5f : 0.0f, 0.0f, 0.0f, 0.0f);
}

static void dual_source_factors(bool on) {
    for (int index = 1; index < ATTACHMENTS; ++index) {
        glBlendFuncSeparatei(index, GL_ONE, on && index % 2 ? GL_SRC1_COLOR : GL_ZERO, GL_ONE,
                             on && index % 2 == 0 ? GL_ONE_MINUS_SRC1_ALPHA : GL_ZERO);
    }
}

static void advanced_blending(bool on) {
    set_capability(GL_BLEND, on);
    glBlendEquation(on ? GL_MULTIPLY_KHR : GL_FUNC_ADD);
}

static void colour_masks(bool on) {
    for (int index = 0; index < ATTACHMENTS; ++index) {
        glColorMaski(index, !on || index & 1, !on || index & 2, !on || index & 4, GL_TRUE);
    }
}

static void logic_operation(bool on) {
    set_capability(GL_COLOR_LOGIC_OP, on);
    glLogicOp(on ? GL_INVERT : GL_COPY);
}

static void depth_test_that_fails(bool on) {
    set_capability(GL_DEPTH_TEST, on);
    glDepthFunc(on ? GL_NEVER : GL_LESS);
    glDepthMask(!on);
}

static void stencil_test_that_fails(bool on) {
    set_capability(GL_STENCIL_TEST, on);
    glStencilFunc(on ? GL_NEVER : GL_ALWAYS, on, 0xff);
    glStencilOp(on ? GL_INVERT : GL_KEEP, GL_KEEP, GL_KEEP);
}

static void sample_coverage(bool on) {
    set_capability(GL_SAMPLE_COVERAGE, on);
    glSampleCoverage(on ? 0.25f : 1.0f, GL_FALSE);
}

static void sample_mask(bool on) {
    set_capability(GL_SAMPLE_MASK, on);
    glSampleMaski(0, on ? 1 : 0xffff);
}

static void sample_shading(bool on) {
    set_capability(GL_SAMPLE_SHADING, on);
    glMinSampleShading(on);
}

static void no_multisampling(bool on) {
    set_capability(GL_MULTISAMPLE, !on);
}

static void culling(bool on) {
    set_capability(GL_CULL_FACE, on);
    glCullFace(on ? GL_FRONT_AND_BACK : GL_BACK);
    glFrontFace(on ? GL_CW : GL_CCW);
}

static void polygon_mode(bool on) {
    glPolygonMode(GL_FRONT_AND_BACK, on ? GL_LINE : GL_FILL);
}

static void polygon_offset(bool on) {
    set_capability(GL_POLYGON_OFFSET_FILL, on);
    glPolygonOffset(on ? 100.0f : 0.0f, on ? 1e8f : 0.0f);
}

static void clip_distances(bool on) {
    for (int plane = 0; plane < 8; ++plane) {
        set_capability(GL_CLIP_DISTANCE0 + plane, on);
    }
}

static void alpha_test(bool on) {
    set_capability(GL_ALPHA_TEST, on);
    glAlphaFunc(on ? GL_NEVER : GL_ALWAYS, 0.0f);
}

static void polygon_modes_apart(bool on) {
    glPolygonMode(GL_FRONT, on ? GL_POINT : GL_FILL);
    glPolygonMode(GL_BACK, on ? GL_LINE : GL_FILL);
}

static void polygon_stipple(bool on) {
    set_capability(GL_POLYGON_STIPPLE, on);
}

static void pixel_transfer(bool on) {
    glPixelTransferf(GL_RED_SCALE, on ? 0.25f : 1.0f);
    glPixelTransferf(GL_RED_BIAS, on ? 0.125f : 0.0f);
    glPixelTransferi(GL_MAP_COLOR, on);
}

static void colour_clamping(bool on) {
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, on ? GL_TRUE : GL_FIXED_ONLY);
}

static void lod_biases(bool on) {
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < TEXTURE_UNITS; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS,
                  on ? 3.0f + (float)unit / 8 : 0.0f);
    }
    glActiveTexture(active);
}

/* A fragment shader is meant to replace these. */
static void fixed_function_colouring(bool on) {
    set_capability(GL_FOG, on);
    set_capability(GL_COLOR_SUM, on);
    set_capability(GL_LIGHTING, on);
}

static void depth_bounds(bool on) {
    set_capability(GL_DEPTH_BOUNDS_TEST_EXT, on);
    glDepthBoundsEXT(on ? 0.25 : 0.0, on ? 0.375 : 1.0);
}

static void window_rectangles(bool on) {
    glWindowRectanglesEXT(on ? GL_INCLUSIVE_EXT : GL_EXCLUSIVE_EXT, on ? 2 : 0,
                          (const GLint[]){0, 1, 2, 3, 4, 0, 1, 2});
}

static void viewport_swizzle(bool on) {
    glViewportSwizzleNV(0, GL_VIEWPORT_SWIZZLE_POSITIVE_X_NV,
                        on ? GL_VIEWPORT_SWIZZLE_POSITIVE_X_NV : GL_VIEWPORT_SWIZZLE_POSITIVE_Y_NV,
                        GL_VIEWPORT_SWIZZLE_POSITIVE_Z_NV, GL_VIEWPORT_SWIZZLE_POSITIVE_W_NV);
}

static void exclusive_scissor(bool on) {
    set_capability(GL_SCISSOR_TEST_EXCLUSIVE_NV, on);
    glScissorExclusiveNV(0, 0, on ? 9 : 0, on ? 9 : 0);
}

typedef struct hostile_item {
    const char *name;
    void (*set)(bool on);
    GLenum capability; /* in place of `set`, for one that is merely enabled */
    bool (*exists)(void);
    const char *extension;
} hostile_item;

#define STATE(function) \
    { .name = #function, .set = (function) }
#define STATE_IF(condition, function) \
    { .name = #function, .set = (function), .exists = (condition) }
#define ENABLED(flag) \
    { .name = #flag, .capability = (flag) }

#define STATE_OF(owner, function) \
    { .name = #function, .set = (function), .extension = #owner }
#define ENABLED_IN(owner, flag) \
    { .name = #flag, .capability = (flag), .extension = #owner }

static const hostile_item ITEMS[] = {
    STATE(program),
    STATE(program_flagged_for_deletion),
    STATE(pipeline),
    STATE(vertex_array),
    STATE(primitive_restart),
    STATE(textures),
    STATE(active_unit),
    STATE(samplers),
    STATE(image_units),
    ENABLED(GL_TEXTURE_CUBE_MAP_SEAMLESS),
    STATE(uniform_buffers),
    STATE(storage_buffers),
    STATE(generic_buffers),
    STATE_IF(has_query_buffers, query_buffer),
    STATE(pixel_buffers),
    STATE(alignment),
    STATE(row_length_and_image_height),
    STATE(pixel_skips),
    STATE(byte_swapping),
    STATE(framebuffers),
    ENABLED(GL_FRAMEBUFFER_SRGB),
    STATE(no_dither),
    STATE(clear_values),
    STATE(viewports),
    STATE(scissors),
    STATE(depth_ranges),
    STATE_IF(has_clip_control, clip_control),
    STATE(blending),
    STATE(dual_source_factors),
    STATE_OF(GL_KHR_blend_equation_advanced, advanced_blending),
    STATE(colour_masks),
    STATE(logic_operation),
    STATE(depth_test_that_fails),
    ENABLED(GL_DEPTH_CLAMP),
    STATE(stencil_test_that_fails),
    ENABLED(GL_SAMPLE_ALPHA_TO_COVERAGE),
    ENABLED(GL_SAMPLE_ALPHA_TO_ONE),
    STATE(sample_coverage),
    STATE(sample_mask),
    STATE(sample_shading),
    STATE(no_multisampling),
    STATE(culling),
    STATE(polygon_mode),
    STATE(polygon_offset),
    ENABLED(GL_POLYGON_SMOOTH),
    ENABLED(GL_RASTERIZER_DISCARD),
    STATE(clip_distances),
    STATE_IF(is_compatibility_context, alpha_test),
    STATE_IF(is_compatibility_context, polygon_modes_apart),
    STATE_IF(is_compatibility_context, polygon_stipple),
    STATE_IF(is_compatibility_context, pixel_transfer),
    STATE_IF(is_compatibility_context, colour_clamping),
    STATE_IF(is_compatibility_context, lod_biases),
    STATE_IF(is_compatibility_context, fixed_function_colouring),
    /* extensions.c imitates these for drivers that lack them. */
    STATE_OF(GL_EXT_depth_bounds_test, depth_bounds),
    STATE_OF(GL_EXT_window_rectangles, window_rectangles),
    STATE_OF(GL_NV_viewport_swizzle, viewport_swizzle),
    STATE_OF(GL_NV_scissor_exclusive, exclusive_scissor),
    ENABLED_IN(GL_NV_conservative_raster, GL_CONSERVATIVE_RASTERIZATION_NV),
    ENABLED_IN(GL_INTEL_conservative_rasterization, GL_CONSERVATIVE_RASTERIZATION_INTEL),
    ENABLED_IN(GL_NV_fragment_coverage_to_color, GL_FRAGMENT_COVERAGE_TO_COLOR_NV),
    ENABLED_IN(GL_NV_shading_rate_image, GL_SHADING_RATE_IMAGE_NV),
};

int hostile_count(void) {
    return COUNT(ITEMS);
}

const char *hostile_name(int item) {
    return ITEMS[item].name;
}

int hostile_find(const char *name) {
    for (int item = 0; item < COUNT(ITEMS); ++item) {
        if (strcmp(ITEMS[item].name, name) == 0) {
            return item;
        }
    }
    ck_abort_msg("no hostile state is called %s", name);
    return 0;
}

bool hostile_applies(int item) {
    return (ITEMS[item].exists == NULL || ITEMS[item].exists()) &&
           (ITEMS[item].extension == NULL || epoxy_has_gl_extension(ITEMS[item].extension));
}

void hostile_set(int item, bool on) {
    if (!hostile_applies(item)) {
        return;
    }
    if (ITEMS[item].set != NULL) {
        ITEMS[item].set(on);
    } else {
        set_capability(ITEMS[item].capability, on);
    }
}
