#include "gl/raster.h"

#include "core/scalar.h"

#include <string.h>

// Of the compatibility profile, so absent from our core loader.
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42, CLAMP_FRAGMENT_COLOR = 0x891B };

// GL_MAX_CLIP_DISTANCES is 8 on every driver we know.
enum { MAX_CLIP_DISTANCES = 32 };

static const GLint NO_SWIZZLE[4] = {
    GL_VIEWPORT_SWIZZLE_POSITIVE_X_NV, GL_VIEWPORT_SWIZZLE_POSITIVE_Y_NV,
    GL_VIEWPORT_SWIZZLE_POSITIVE_Z_NV, GL_VIEWPORT_SWIZZLE_POSITIVE_W_NV};

// Each would drop, move or alter our fragments.
static void disable_unwanted(const cml_gl *gl, cml_switches *hosts) {
    const GladGLContext *has = &gl->call;
    const struct {
        GLenum capability;
        bool exists;
    } unwanted[] = {
        {GL_COLOR_LOGIC_OP, true},
        {GL_CULL_FACE, true},
        {GL_DEPTH_TEST, true},
        {GL_DITHER, true},
        {GL_POLYGON_SMOOTH, true},
        {GL_PRIMITIVE_RESTART, true},
        {GL_RASTERIZER_DISCARD, true},
        {GL_SAMPLE_ALPHA_TO_COVERAGE, true},
        {GL_SAMPLE_ALPHA_TO_ONE, true},
        {GL_SAMPLE_COVERAGE, true},
        {GL_SAMPLE_MASK, true},
        {GL_SAMPLE_SHADING, true},
        {GL_STENCIL_TEST, true},
        {ALPHA_TEST, gl->is_compatibility},
        {POLYGON_STIPPLE, gl->is_compatibility},
        {GL_CONSERVATIVE_RASTERIZATION_INTEL, has->INTEL_conservative_rasterization},
        {GL_CONSERVATIVE_RASTERIZATION_NV, has->NV_conservative_raster},
        {GL_COVERAGE_MODULATION_TABLE_NV, has->NV_framebuffer_mixed_samples},
        {GL_DEPTH_BOUNDS_TEST_EXT, has->EXT_depth_bounds_test},
        {GL_FRAGMENT_COVERAGE_TO_COLOR_NV, has->NV_fragment_coverage_to_color},
        {GL_RASTER_MULTISAMPLE_EXT, has->EXT_raster_multisample},
    };
    // The other five are the three below that each viewport has, sRGB and multisampling.
    _Static_assert(CML_COUNT(unwanted) + MAX_CLIP_DISTANCES + 5 <= CML_MAX_SWITCHES, "all fit");
    for (size_t i = 0; i < CML_COUNT(unwanted); i++) {
        if (unwanted[i].exists) {
            cml_switch_set(gl, hosts, unwanted[i].capability, false);
        }
    }
    for (int i = 0; i < cml_min(gl->max_clip_distances, MAX_CLIP_DISTANCES); i++) {
        cml_switch_set(gl, hosts, GL_CLIP_DISTANCE0 + (GLenum)i, false);
    }
    cml_switch_off_for_first_viewport(gl, hosts, GL_SCISSOR_TEST);
    if (has->NV_scissor_exclusive) {
        cml_switch_off_for_first_viewport(gl, hosts, GL_SCISSOR_TEST_EXCLUSIVE_NV);
    }
    if (has->NV_shading_rate_image) {
        cml_switch_off_for_first_viewport(gl, hosts, GL_SHADING_RATE_IMAGE_NV);
    }
}

static bool is_filled(const GLint polygon_modes[2]) {
    return polygon_modes[0] == GL_FILL && polygon_modes[1] == GL_FILL;
}

// A mode that the driver will not tell us could not be put back, so it is taken to be GL_FILL.
static void fill_polygons(cml_gl *gl, GLint hosts[2]) {
    hosts[0] = GL_NONE;
    if (!gl->refuses_polygon_mode_query) {
        gl->call.GetIntegerv(GL_POLYGON_MODE, hosts);
    }
    if (hosts[0] == GL_NONE) {
        gl->refuses_polygon_mode_query = true;
        hosts[0] = hosts[1] = GL_FILL;
    } else if (!gl->is_compatibility) {
        // The core profile has one mode, and a driver may give it once or twice.
        hosts[1] = hosts[0];
    }
    if (!is_filled(hosts)) {
        gl->call.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
}

static void restore_polygon_modes(const cml_gl *gl, const GLint hosts[2]) {
    if (hosts[0] != hosts[1]) {
        gl->call.PolygonMode(GL_FRONT, (GLenum)hosts[0]);
        gl->call.PolygonMode(GL_BACK, (GLenum)hosts[1]);
    } else if (!is_filled(hosts)) {
        gl->call.PolygonMode(GL_FRONT_AND_BACK, (GLenum)hosts[0]);
    }
}

// The test has no switch. It passes everything only when it excludes no rectangles.
static bool has_window_rectangles(const cml_saved_raster *hosts) {
    return hosts->window_mode == GL_INCLUSIVE_EXT || hosts->window_count > 0;
}

static void clear_window_rectangles(const cml_gl *gl, cml_saved_raster *hosts) {
    if (!gl->call.WindowRectanglesEXT) {
        return;
    }
    gl->call.GetIntegerv(GL_WINDOW_RECTANGLE_MODE_EXT, &hosts->window_mode);
    gl->call.GetIntegerv(GL_NUM_WINDOW_RECTANGLES_EXT, &hosts->window_count);
    hosts->window_count = cml_min(hosts->window_count, CML_MAX_WINDOW_RECTANGLES);
    for (GLint i = 0; i < hosts->window_count; i++) {
        gl->call.GetIntegeri_v(GL_WINDOW_RECTANGLE_EXT, (GLuint)i, hosts->windows[i]);
    }
    if (has_window_rectangles(hosts)) {
        gl->call.WindowRectanglesEXT(GL_EXCLUSIVE_EXT, 0, NULL);
    }
}

static bool is_swizzled(const cml_gl *gl, const cml_saved_raster *hosts) {
    return gl->call.ViewportSwizzleNV && memcmp(hosts->swizzle, NO_SWIZZLE, sizeof NO_SWIZZLE) != 0;
}

static void set_swizzle(const cml_gl *gl, const GLint swizzle[4]) {
    gl->call.ViewportSwizzleNV(0, (GLenum)swizzle[0], (GLenum)swizzle[1], (GLenum)swizzle[2],
                               (GLenum)swizzle[3]);
}

static void set_viewport(const cml_gl *gl, cml_saved_raster *hosts, const int viewport[4]) {
    gl->call.GetFloati_v(GL_VIEWPORT, 0, hosts->viewport);
    gl->call.ViewportIndexedf(0, (GLfloat)viewport[0], (GLfloat)viewport[1], (GLfloat)viewport[2],
                              (GLfloat)viewport[3]);
    for (GLenum axis = 0; gl->call.ViewportSwizzleNV && axis < 4; axis++) {
        gl->call.GetIntegeri_v(GL_VIEWPORT_SWIZZLE_X_NV + axis, 0, &hosts->swizzle[axis]);
    }
    if (is_swizzled(gl, hosts)) {
        set_swizzle(gl, NO_SWIZZLE);
    }
}

void cml_raster_set(cml_gl *gl, cml_saved_raster *hosts, const cml_target *target,
                    const int viewport[4]) {
    *hosts = (cml_saved_raster){0};
    disable_unwanted(gl, &hosts->switches);
    cml_switch_set(gl, &hosts->switches, GL_FRAMEBUFFER_SRGB, target->encodes_srgb);
    if (target->depth_samples > 0) {
        cml_switch_set(gl, &hosts->switches, GL_MULTISAMPLE, true);
    }
    gl->call.GetIntegerv(GL_VERTEX_ARRAY_BINDING, &hosts->vertex_array);
    gl->call.BindVertexArray(gl->vertex_array);
    set_viewport(gl, hosts, viewport);
    fill_polygons(gl, hosts->polygon_modes);
    clear_window_rectangles(gl, hosts);
    if (gl->is_compatibility) {
        gl->call.GetIntegerv(CLAMP_FRAGMENT_COLOR, &hosts->colour_clamp);
        gl->call.ClampColor(CLAMP_FRAGMENT_COLOR, GL_FALSE);
    }
}

void cml_raster_restore(const cml_gl *gl, const cml_saved_raster *hosts) {
    if (gl->is_compatibility) {
        gl->call.ClampColor(CLAMP_FRAGMENT_COLOR, (GLenum)hosts->colour_clamp);
    }
    if (has_window_rectangles(hosts)) {
        gl->call.WindowRectanglesEXT((GLenum)hosts->window_mode, hosts->window_count,
                                     hosts->windows[0]);
    }
    restore_polygon_modes(gl, hosts->polygon_modes);
    if (is_swizzled(gl, hosts)) {
        set_swizzle(gl, hosts->swizzle);
    }
    gl->call.ViewportIndexedfv(0, hosts->viewport);
    gl->call.BindVertexArray((GLuint)hosts->vertex_array);
    cml_switches_restore(gl, &hosts->switches);
}
