/* Runs pure functions from the library's shader sources on a square of texels. */
#ifndef TESTS_KERNEL_H
#define TESTS_KERNEL_H

enum { KERNEL_LARGEST_SIDE = 512 };

typedef struct texel {
    float red, green, blue, alpha;
} texel;

/* `body` is that of a GLSL function from `vec2 pixel`, which counts from the square's centre, and
 * `vec4 given`, to a vec4. It can call what `file` defines. The texels last until the next call,
 * and are checked to be finite and not negative. */
const texel *kernel_run(const char *file, const char *body, int side, const float given[4]);

double texel_luminance(texel value);

#endif
