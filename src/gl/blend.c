#include "gl/blend.h"

#include "core/scalar.h"

#include <string.h>

static cml_blend_state wanted_state(cml_blend blend, GLuint draw_buffer) {
    static const GLint FACTORS[][2] = {
        [CML_BLEND_OVER] = {GL_ONE, GL_SRC_ALPHA},
        [CML_BLEND_OVER_COLOURED] = {GL_ONE, GL_SRC1_COLOR},
        [CML_BLEND_MULTIPLY] = {GL_ZERO, GL_SRC_COLOR},
        [CML_BLEND_ADD] = {GL_ONE, GL_ONE},
    };
    if (draw_buffer == 0) {
        return (cml_blend_state){GL_TRUE,
                                 {FACTORS[blend][0], FACTORS[blend][1], GL_ZERO, GL_ONE},
                                 {GL_FUNC_ADD, GL_FUNC_ADD},
                                 {GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE}};
    }
    // Masking the others is not enough. A dual-source factor or an advanced equation on any of
    // several draw buffers makes the whole draw an error, even where blending is disabled.
    return (cml_blend_state){.factors = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
                             .equations = {GL_FUNC_ADD, GL_FUNC_ADD}};
}

static cml_blend_state current_state(const cml_gl *gl, GLuint draw_buffer) {
    cml_blend_state state = {.is_enabled = gl->call.IsEnabledi(GL_BLEND, draw_buffer)};
    gl->call.GetIntegeri_v(GL_BLEND_SRC_RGB, draw_buffer, &state.factors[0]);
    gl->call.GetIntegeri_v(GL_BLEND_DST_RGB, draw_buffer, &state.factors[1]);
    gl->call.GetIntegeri_v(GL_BLEND_SRC_ALPHA, draw_buffer, &state.factors[2]);
    gl->call.GetIntegeri_v(GL_BLEND_DST_ALPHA, draw_buffer, &state.factors[3]);
    gl->call.GetIntegeri_v(GL_BLEND_EQUATION_RGB, draw_buffer, &state.equations[0]);
    gl->call.GetIntegeri_v(GL_BLEND_EQUATION_ALPHA, draw_buffer, &state.equations[1]);
    gl->call.GetBooleani_v(GL_COLOR_WRITEMASK, draw_buffer, state.mask);
    return state;
}

static void set_equations(const cml_gl *gl, GLuint draw_buffer, const GLint equations[2]) {
    // The equations of KHR_blend_equation_advanced are refused by the separate form.
    if (equations[0] == equations[1]) {
        gl->call.BlendEquationi(draw_buffer, (GLenum)equations[0]);
    } else {
        gl->call.BlendEquationSeparatei(draw_buffer, (GLenum)equations[0], (GLenum)equations[1]);
    }
}

// Makes only the calls for what differs.
static void change_state(const cml_gl *gl, GLuint draw_buffer, cml_blend_state from,
                         cml_blend_state to) {
    if (to.is_enabled != from.is_enabled) {
        (to.is_enabled ? gl->call.Enablei : gl->call.Disablei)(GL_BLEND, draw_buffer);
    }
    if (memcmp(to.factors, from.factors, sizeof to.factors) != 0) {
        gl->call.BlendFuncSeparatei(draw_buffer, (GLenum)to.factors[0], (GLenum)to.factors[1],
                                    (GLenum)to.factors[2], (GLenum)to.factors[3]);
    }
    if (memcmp(to.equations, from.equations, sizeof to.equations) != 0) {
        set_equations(gl, draw_buffer, to.equations);
    }
    if (memcmp(to.mask, from.mask, sizeof to.mask) != 0) {
        gl->call.ColorMaski(draw_buffer, to.mask[0], to.mask[1], to.mask[2], to.mask[3]);
    }
}

void cml_blending_set(const cml_gl *gl, cml_saved_blending *saved, cml_blend blend,
                      bool has_one_draw_buffer) {
    saved->blend = blend;
    saved->count =
        has_one_draw_buffer ? 1 : (GLuint)cml_min(gl->max_draw_buffers, CML_MAX_DRAW_BUFFERS);
    for (GLuint i = 0; i < saved->count; i++) {
        saved->hosts[i] = current_state(gl, i);
        change_state(gl, i, saved->hosts[i], wanted_state(blend, i));
    }
}

void cml_blending_restore(const cml_gl *gl, const cml_saved_blending *saved) {
    for (GLuint i = 0; i < saved->count; i++) {
        change_state(gl, i, wanted_state(saved->blend, i), saved->hosts[i]);
    }
}
