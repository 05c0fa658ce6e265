#include "land.h"

#include "complain.h"
#include "headless.h"
#include "shader_program.h"
#include "shaders/land_measures.h"
#include "shaders/units.h"

#include <math.h>
#include <stdlib.h>

enum { WIDEST_GULLY_TEXELS = 64, NARROWEST_GULLY_TEXELS = 4 };

typedef struct kernels {
    GLuint uplift;
    GLuint erode;
    GLuint relief;
    GLuint grain;
} kernels;

/* A new map, written by the current kernel from `source`, which is deleted. */
static GLuint run_kernel(GLuint source, GLenum format, int side) {
    GLuint map = 0;
    glGenTextures(1, &map);
    bind_texture(UNIT_SOURCE, GL_TEXTURE_2D, map);
    glTexStorage2D(GL_TEXTURE_2D, format == GL_R32F ? 1 : ilogb(side) + 1, format, side, side);
    glBindImageTexture(0, map, 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
    glBindTexture(GL_TEXTURE_2D, source);
    glDispatchCompute((GLuint)side / KERNEL_SIDE, (GLuint)side / KERNEL_SIDE, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glDeleteTextures(1, &source);
    glBindTexture(GL_TEXTURE_2D, map);
    return map;
}

static void filter_for_distance(void) {
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic") && !headless_is_software()) {
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8.0f);
    }
}

static void generate(land *ground, const kernels *kernel) {
    glUseProgram(kernel->uplift);
    GLuint heights = run_kernel(0, GL_R32F, LAND_TEXELS);
    glUseProgram(kernel->erode);
    for (int width = WIDEST_GULLY_TEXELS; width >= NARROWEST_GULLY_TEXELS; width /= 2) {
        glUniform1i(uniform_named("width_texels"), width);
        heights = run_kernel(heights, GL_R32F, LAND_TEXELS);
    }
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, ground->heights);

    glUseProgram(kernel->relief);
    ground->relief = run_kernel(heights, GL_RGBA16F, LAND_TEXELS);
    filter_for_distance();
    glUseProgram(kernel->grain);
    ground->grain = run_kernel(0, GL_RGBA16F, GRAIN_TEXELS);
    filter_for_distance();
}

bool land_create(land *ground) {
    *ground = (land){.heights = calloc((size_t)LAND_TEXELS * LAND_TEXELS, sizeof(float))};
    if (!ground->heights) {
        return COMPLAIN("no memory for the land");
    }
    const kernels kernel = {shader_program_link_kernel(SHADER(uplift_comp)),
                            shader_program_link_kernel(SHADER(erode_comp)),
                            shader_program_link_kernel(SHADER(relief_comp)),
                            shader_program_link_kernel(SHADER(grain_comp))};
    const bool is_linked = kernel.uplift && kernel.erode && kernel.relief && kernel.grain;
    if (is_linked) {
        generate(ground, &kernel);
    }
    glDeleteProgram(kernel.uplift);
    glDeleteProgram(kernel.erode);
    glDeleteProgram(kernel.relief);
    glDeleteProgram(kernel.grain);
    return is_linked;
}

void land_destroy(land *ground) {
    glDeleteTextures(1, &ground->relief);
    glDeleteTextures(1, &ground->grain);
    free(ground->heights);
    *ground = (land){0};
}

static size_t wrapped(double texel) {
    return (size_t)(texel - LAND_TEXELS * floor(texel / LAND_TEXELS));
}

double land_height(const land *ground, const double point[3]) {
    const double east = point[0] / LAND_TEXEL_M - 0.5;
    const double south = point[2] / LAND_TEXEL_M - 0.5;
    double height = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        const double column = floor(east) + (corner & 1);
        const double row = floor(south) + (corner >> 1);
        height += (1.0 - fabs(east - column)) * (1.0 - fabs(south - row)) *
                  ground->heights[wrapped(row) * LAND_TEXELS + wrapped(column)];
    }
    return fmax(height, 0.0);
}

/* The window is as wide as the land's map, and this many times coarser. */
enum { WINDOW_STEP = 4, WINDOW_TEXELS = LAND_TEXELS / WINDOW_STEP };

static bool set_window(const land *ground, const stage *set, const double middle[2]) {
    float *altitudes = malloc(sizeof *altitudes * WINDOW_TEXELS * WINDOW_TEXELS);
    if (!altitudes) {
        return COMPLAIN("no memory for the land's shadows");
    }
    cumulus_terrain map;
    cumulus_terrain_init(&map, sizeof map);
    map.width = map.height = WINDOW_TEXELS;
    map.texel_size = WINDOW_STEP * LAND_TEXEL_M;
    map.corner[0] = middle[0] - 0.5 * LAND_SIDE_M;
    map.corner[1] = middle[1] - 0.5 * LAND_SIDE_M;
    map.altitudes = altitudes;
    for (int row = 0; row < WINDOW_TEXELS; ++row) {
        for (int column = 0; column < WINDOW_TEXELS; ++column) {
            const double point[3] = {map.corner[0] + (column + 0.5) * map.texel_size, 0.0,
                                     map.corner[1] + (row + 0.5) * map.texel_size};
            altitudes[row * WINDOW_TEXELS + column] = (float)land_height(ground, point);
        }
    }
    const bool is_set = stage_check(set, cumulus_context_set_terrain(set->context, &map));
    free(altitudes);
    return is_set;
}

bool land_cast_shadows(const land *ground, const stage *set, land_window *window) {
    if (!ground) {
        const bool was_set = window->is_set;
        window->is_set = false;
        return !was_set || stage_check(set, cumulus_context_set_terrain(set->context, NULL));
    }
    /* It moves by whole texels, so the shadows stay where they are. */
    const double stride_m = LAND_SIDE_M / 8.0;
    const double *eye = set->view.position;
    if (window->is_set &&
        fmax(fabs(eye[0] - window->middle[0]), fabs(eye[2] - window->middle[1])) < stride_m) {
        return true;
    }
    window->middle[0] = stride_m * round(eye[0] / stride_m);
    window->middle[1] = stride_m * round(eye[2] / stride_m);
    window->is_set = set_window(ground, set, window->middle);
    return window->is_set;
}
