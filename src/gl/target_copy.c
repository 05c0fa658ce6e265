#include "gl/target_copy.h"

#include "gl/raster.h"
#include "gl/state.h"

void cml_target_copy(cml_gl *gl, const cml_target *target, const cml_texture *copy) {
    cml_gl_bind_draw_framebuffer(gl, target->framebuffer);
    const GLenum attachment = cml_target_first_attachment(gl);
    GLint hosts_framebuffer = 0;
    GLint hosts_read_buffer = GL_NONE;
    gl->call.GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &hosts_framebuffer);
    gl->call.BindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    gl->call.GetIntegerv(GL_READ_BUFFER, &hosts_read_buffer);
    gl->call.ReadBuffer(attachment);
    cml_gl_bind_draw_framebuffer(gl, gl->empty_framebuffer);
    gl->call.FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, copy->name, 0);
    // The scissor test, window rectangles and rasterizer discard all apply to a blit.
    const int *from = target->viewport;
    cml_saved_raster hosts_raster;
    cml_raster_set(gl, &hosts_raster, target, from);

    gl->call.BlitFramebuffer(from[0], from[1], from[0] + from[2], from[1] + from[3], 0, 0, from[2],
                             from[3], GL_COLOR_BUFFER_BIT, GL_NEAREST);

    cml_raster_restore(gl, &hosts_raster);
    gl->call.FramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0);
    gl->call.ReadBuffer((GLenum)hosts_read_buffer);
    gl->call.BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)hosts_framebuffer);
}
