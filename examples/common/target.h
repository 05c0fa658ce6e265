/* A framebuffer with a colour texture and a depth texture, as a host would render into. These
 * functions expect GL's default state, and change the framebuffer and GL_TEXTURE_2D bindings, the
 * viewport and the clear values. */
#ifndef EXAMPLE_TARGET_H
#define EXAMPLE_TARGET_H

#include <epoxy/gl.h>
#include <stdbool.h>

typedef struct target {
    GLuint framebuffer;
    GLuint colour_texture;
    GLuint depth_texture; /* GL_DEPTH_COMPONENT32F */
    int width;
    int height;
} target;

/* `colour_format` is a sized one, such as GL_RGBA16F. Fails if the driver cannot make it so. */
bool target_create(target *canvas, int width, int height, GLenum colour_format);
/* Does nothing to one that is zeroed, or whose creation failed. */
void target_destroy(target *canvas);

/* Binds the framebuffer, sets the viewport to all of it, and clears it with an alpha of 1. */
void target_clear(const target *canvas, const float colour[3], float depth);

/* Fills width * height * 4 floats, bottom row first. It also reads the window's own framebuffer,
 * given a target with only a size. */
void target_read(const target *canvas, float *rgba);

#endif
