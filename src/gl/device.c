#include "gl/device.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct loader {
    const cumulus_context_desc *desc;
    const char *missing; // the first core function that the host could not give
} loader;

// NULL if the host has no such function. wglGetProcAddress may also say that with 1, 2, 3 or -1.
static cumulus_gl_function look_up(const cumulus_context_desc *desc, const char *name) {
    const cumulus_gl_function function = desc->get_proc_address(desc->user, name);
    const intptr_t address = (intptr_t)function;
    return address >= -1 && address <= 3 ? NULL : function;
}

// An extension's functions end in their vendor's capitals, as in glViewportSwizzleNV.
static bool is_core_function(const char *name) {
    const unsigned char *end = (const unsigned char *)name + strlen(name);
    return !isupper(end[-1]) || !isupper(end[-2]);
}

static GLADapiproc load(void *user, const char *name) {
    loader *self = user;
    const cumulus_gl_function function = look_up(self->desc, name);
    if (!function && !self->missing && is_core_function(name)) {
        self->missing = name;
    }
    return (GLADapiproc)function;
}

static cumulus_result report_missing(cml_hooks *hooks, const char *name) {
    return CML_FAIL(hooks, CUMULUS_ERROR_GL_DRIVER,
                    "get_proc_address has no %s. On Windows, wglGetProcAddress alone is not "
                    "enough: where it gives NULL, 1, 2, 3 or -1, return "
                    "GetProcAddress(GetModuleHandleA(\"opengl32.dll\"), name)",
                    name);
}

static cumulus_result check_version(cml_hooks *hooks, const char *version) {
    if (!version) {
        return CML_FAIL(hooks, CUMULUS_ERROR_NO_GL_CONTEXT,
                        "no OpenGL context is current on this thread");
    }
    // Desktop GL starts with its number; "OpenGL ES ..." reads as 0.
    char *end = NULL;
    const long major = strtol(version, &end, 10);
    const long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    if (major < 4 || (major == 4 && minor < 3)) {
        return CML_FAIL(hooks, CUMULUS_ERROR_GL_VERSION,
                        "the context's GL version is \"%s\"; desktop OpenGL 4.3 or later is needed",
                        version);
    }
    return CUMULUS_OK;
}

static cumulus_result load_functions(cml_gl *gl, const cumulus_context_desc *desc) {
    loader host = {.desc = desc};
    // glad calls these three while it loads, so they are checked before it starts.
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load(&host, "glGetString");
    if (!get_string) {
        return report_missing(gl->hooks, host.missing);
    }
    CML_TRY(check_version(gl->hooks, (const char *)get_string(GL_VERSION)));
    if (!load(&host, "glGetIntegerv") || !load(&host, "glGetStringi")) {
        return report_missing(gl->hooks, host.missing);
    }
    if (!cml_gladLoadGLContextUserPtr(&gl->call, load, &host)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_GL_DRIVER, "cannot list the GL extensions");
    }
    return host.missing ? report_missing(gl->hooks, host.missing) : CUMULUS_OK;
}

// For extensions that glad is not told of: we call none of their functions, or those have the names
// of core ones and would count as required.
static bool has_extension(const cml_gl *gl, const char *wanted) {
    GLint count = 0;
    gl->call.GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *name = (const char *)gl->call.GetStringi(GL_EXTENSIONS, (GLuint)i);
        if (name && strcmp(name, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_compatibility_context(const cml_gl *gl) {
    GLint profile = 0;
    gl->call.GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    // NVIDIA names no profile for some contexts.
    return profile == 0 ? has_extension(gl, "GL_ARB_compatibility")
                        : (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
}

static void load_legacy_functions(cml_gl *gl, const cumulus_context_desc *desc) {
    cml_legacy_functions *legacy = &gl->legacy;
    if (gl->is_compatibility) {
        legacy->pixel_transfer = (cml_pixel_transfer)look_up(desc, "glPixelTransferf");
        legacy->get_texture_environment =
            (cml_get_texture_environment)look_up(desc, "glGetTexEnvfv");
        legacy->set_texture_environment = (cml_set_texture_environment)look_up(desc, "glTexEnvf");
    }
    if (gl->is_compatibility && has_extension(gl, "GL_ARB_imaging")) {
        legacy->matrix_mode = (cml_enum_setter)look_up(desc, "glMatrixMode");
        legacy->load_matrix = (cml_load_matrix)look_up(desc, "glLoadMatrixf");
    }
}

static void load_direct_state_access(cml_gl *gl, const cumulus_context_desc *desc) {
    gl->get_level_parameter =
        (cml_get_level_parameter)look_up(desc, "glGetTextureLevelParameteriv");
    gl->get_renderbuffer_parameter =
        (cml_get_renderbuffer_parameter)look_up(desc, "glGetNamedRenderbufferParameteriv");
    gl->bind_texture_unit = (cml_bind_texture_unit)look_up(desc, "glBindTextureUnit");
}

// AMD's own drivers from before OpenGL 4.6 may raise errors for two valid queries. Trying them to
// find out would leave an error in the host's queue.
static void avoid_refused_queries(cml_gl *gl, int version) {
    const char *vendor = (const char *)gl->call.GetString(GL_VENDOR);
    const bool is_old_amd = version < 46 && vendor && strstr(vendor, "ATI Technologies");
    gl->refuses_polygon_mode_query = is_old_amd && !gl->is_compatibility;
    gl->subroutines.refuses_compute_query = is_old_amd;
}

static void read_features(cml_gl *gl, const cumulus_context_desc *desc) {
    GLint major = 0;
    GLint minor = 0;
    gl->call.GetIntegerv(GL_MAJOR_VERSION, &major);
    gl->call.GetIntegerv(GL_MINOR_VERSION, &minor);
    const int version = 10 * major + minor;
    gl->is_compatibility = is_compatibility_context(gl);
    gl->has_query_buffers = version >= 44 || gl->call.ARB_query_buffer_object;
    gl->has_parallel_compile = has_extension(gl, "GL_KHR_parallel_shader_compile") ||
                               has_extension(gl, "GL_ARB_parallel_shader_compile");
    load_legacy_functions(gl, desc);
    if (version >= 45 || has_extension(gl, "GL_ARB_direct_state_access")) {
        load_direct_state_access(gl, desc);
    }
    avoid_refused_queries(gl, version);
    gl->call.GetIntegerv(GL_MAX_DRAW_BUFFERS, &gl->max_draw_buffers);
    gl->call.GetIntegerv(GL_MAX_COLOR_ATTACHMENTS, &gl->max_colour_attachments);
    gl->call.GetIntegerv(GL_MAX_CLIP_DISTANCES, &gl->max_clip_distances);
    gl->call.GetIntegerv(GL_MAX_DEBUG_GROUP_STACK_DEPTH, &gl->max_debug_groups);
    gl->call.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &gl->max_storage_block);
}

static void make_samplers(cml_gl *gl) {
    static const struct {
        const char *name;
        GLint minify, magnify, first_wrap, wrap;
    } kinds[CML_SAMPLER_COUNT] = {
        [CML_NEAREST] = {"nearest", GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE},
        [CML_LINEAR] = {"linear", GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE},
        [CML_TILING] = {"tiling", GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR, GL_REPEAT, GL_REPEAT},
        [CML_TRILINEAR] = {"trilinear", GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE,
                           GL_CLAMP_TO_EDGE},
        [CML_TRILINEAR_TILING] = {"trilinear tiling", GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_REPEAT,
                                  GL_REPEAT},
        [CML_TRILINEAR_GLOBAL] = {"trilinear global", GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_REPEAT,
                                  GL_CLAMP_TO_EDGE},
    };
    gl->call.GenSamplers(CML_SAMPLER_COUNT, gl->samplers);
    for (int i = 0; i < CML_SAMPLER_COUNT; i++) {
        gl->call.SamplerParameteri(gl->samplers[i], GL_TEXTURE_MIN_FILTER, kinds[i].minify);
        gl->call.SamplerParameteri(gl->samplers[i], GL_TEXTURE_MAG_FILTER, kinds[i].magnify);
        gl->call.SamplerParameteri(gl->samplers[i], GL_TEXTURE_WRAP_S, kinds[i].first_wrap);
        gl->call.SamplerParameteri(gl->samplers[i], GL_TEXTURE_WRAP_T, kinds[i].wrap);
        gl->call.SamplerParameteri(gl->samplers[i], GL_TEXTURE_WRAP_R, kinds[i].wrap);
        cml_gl_label(gl, GL_SAMPLER, gl->samplers[i], kinds[i].name);
    }
}

static void make_vertex_array(cml_gl *gl) {
    GLint hosts = 0;
    gl->call.GetIntegerv(GL_VERTEX_ARRAY_BINDING, &hosts);
    gl->call.GenVertexArrays(1, &gl->vertex_array);
    gl->call.BindVertexArray(gl->vertex_array);
    gl->call.BindVertexArray((GLuint)hosts);
    (void)snprintf(gl->signature, sizeof gl->signature, "%s: context %p", gl->label, (void *)gl);
    gl->call.ObjectLabel(GL_VERTEX_ARRAY, gl->vertex_array, -1, gl->signature);
}

static void make_empty_framebuffer(cml_gl *gl) {
    GLint hosts = 0;
    gl->call.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &hosts);
    gl->call.GenFramebuffers(1, &gl->empty_framebuffer);
    gl->call.BindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->empty_framebuffer);
    // A size makes it complete.
    gl->call.FramebufferParameteri(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    gl->call.FramebufferParameteri(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
    gl->call.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)hosts);
}

cumulus_result cml_gl_start(cml_gl *gl, cml_hooks *hooks, const cumulus_context_desc *desc) {
    gl->hooks = hooks;
    (void)snprintf(gl->label, sizeof gl->label, "%s", desc->label ? desc->label : "cumulus");
    CML_TRY(load_functions(gl, desc));
    read_features(gl, desc);
    make_vertex_array(gl);
    make_samplers(gl);
    gl->call.GenProgramPipelines(1, &gl->program_keeper);
    make_empty_framebuffer(gl);
    cml_inform(hooks, "OpenGL %s on %s", (const char *)gl->call.GetString(GL_VERSION),
               (const char *)gl->call.GetString(GL_RENDERER));
    return CUMULUS_OK;
}

void cml_gl_stop(cml_gl *gl) {
    gl->call.DeleteFramebuffers(1, &gl->empty_framebuffer);
    gl->call.DeleteProgramPipelines(1, &gl->program_keeper);
    gl->call.DeleteSamplers(CML_SAMPLER_COUNT, gl->samplers);
    gl->call.DeleteVertexArrays(1, &gl->vertex_array);
}

bool cml_gl_is_current(const cml_gl *gl) {
    if (gl->is_abandoned || !gl->vertex_array || !gl->call.GetString(GL_VERSION) ||
        !gl->call.IsVertexArray(gl->vertex_array)) {
        return false;
    }
    char found[CML_SIGNATURE_SIZE] = "";
    gl->call.GetObjectLabel(GL_VERTEX_ARRAY, gl->vertex_array, sizeof found, NULL, found);
    return strcmp(found, gl->signature) == 0;
}

void cml_gl_finish(const cml_gl *gl) {
    gl->call.Finish();
}

void cml_gl_label(const cml_gl *gl, GLenum kind, GLuint object, const char *name) {
    char label[CML_SIGNATURE_SIZE];
    (void)snprintf(label, sizeof label, "%s: %s", gl->label, name);
    gl->call.ObjectLabel(kind, object, -1, label);
}
