#include "target.h"

static GLuint create_texture(int width, int height, GLenum format) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glBindTexture(GL_TEXTURE_2D, 0);
    return texture;
}

bool target_create(target *canvas, int width, int height, GLenum colour_format) {
    *canvas = (target){.width = width, .height = height};
    canvas->colour_texture = create_texture(width, height, colour_format);
    canvas->depth_texture = create_texture(width, height, GL_DEPTH_COMPONENT32F);
    glGenFramebuffers(1, &canvas->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, canvas->colour_texture, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, canvas->depth_texture, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        target_destroy(canvas);
        return false;
    }
    return true;
}

void target_destroy(target *canvas) {
    if (canvas->framebuffer != 0) {
        glDeleteFramebuffers(1, &canvas->framebuffer);
        glDeleteTextures(1, &canvas->colour_texture);
        glDeleteTextures(1, &canvas->depth_texture);
    }
    *canvas = (target){0};
}

void target_clear(const target *canvas, const float colour[3], float depth) {
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glViewport(0, 0, canvas->width, canvas->height);
    glClearColor(colour[0], colour[1], colour[2], 1.0f);
    glClearDepth(depth);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void target_read(const target *canvas, float *rgba) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
    glReadPixels(0, 0, canvas->width, canvas->height, GL_RGBA, GL_FLOAT, rgba);
}
