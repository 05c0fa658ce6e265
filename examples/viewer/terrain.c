#include "terrain.h"

#include "shader_program.h"
#include "shaders/land_measures.h"
#include "shaders/units.h"

#include <math.h>

/* Along a grid's side. Each is a multiple of 4. */
enum { FEWEST_CELLS = 64, MOST_CELLS = 512 };
static const double HIGHEST_PEAK_M = 1500.0;
static const double WAVE_PERIOD_S = 400.0;
/* From high up the land would show that it repeats, and that it is lit as if it were flat. Between
 * these altitudes it fades into the planet's plain ground. */
static const double FADE_START_M = 25e3;
static const double FADE_END_M = 100e3;

bool terrain_create(terrain *hills) {
    hills->program = shader_program_link(SHADER(terrain_vert), SHADER(terrain_frag));
    glGenVertexArrays(1, &hills->no_vertices);
    return hills->program && land_create(&hills->ground);
}

void terrain_destroy(terrain *hills) {
    land_destroy(&hills->ground);
    glDeleteProgram(hills->program);
    glDeleteVertexArrays(1, &hills->no_vertices);
}

static cumulus_atmosphere_desc atmosphere_of(const cumulus_scene *scene) {
    cumulus_atmosphere_desc air;
    cumulus_atmosphere_desc_init(&air, sizeof air);
    if (cumulus_scene_atmosphere(scene)) {
        cumulus_atmosphere_get(cumulus_scene_atmosphere(scene), &air);
    }
    return air;
}

/* A grid moves by two cells at a time, so its vertices stay on the same places of the land. */
static double grid_corner(double eye, int level, int cells) {
    const double cell_m = ldexp(LAND_TEXEL_M, level);
    return cell_m * (2.0 * round(eye / (2.0 * cell_m)) - 0.5 * cells);
}

/* Each grid but the first has a hole for the one before. */
static void draw_grid(const double eye[2], int level, int cells) {
    float corner[2];
    int hole[2];
    for (int axis = 0; axis < 2; ++axis) {
        const double own = grid_corner(eye[axis], level, cells);
        corner[axis] = (float)(own - eye[axis]);
        hole[axis] = (int)lround((grid_corner(eye[axis], level - 1, cells) - own) /
                                 ldexp(LAND_TEXEL_M, level));
    }
    const int row_length = 2 * cells + 2;
    GLint firsts[2 * MOST_CELLS];
    GLsizei lengths[2 * MOST_CELLS];
    GLsizei strips = 0;
    for (int row = 0; row < cells; ++row) {
        int start = 0;
        if (level > 0 && row >= hole[1] && row < hole[1] + cells / 2) {
            firsts[strips] = row * row_length;
            lengths[strips++] = 2 * hole[0] + 2;
            start = 2 * hole[0] + cells;
        }
        firsts[strips] = row * row_length + start;
        lengths[strips++] = row_length - start;
    }
    glUniform1i(uniform_named("level"), level);
    glUniform2fv(uniform_named("corner"), 1, corner);
    glMultiDrawArrays(GL_TRIANGLE_STRIP, firsts, lengths, strips);
}

void terrain_draw(const terrain *hills, const lighting *light) {
    const stage *set = light->set;
    const double *position = set->view.position;
    const double fade = fmax(position[1] - FADE_START_M, 0.0) / (FADE_END_M - FADE_START_M);
    if (fade >= 1.0) {
        return;
    }
    const double eye[2] = {fmod(position[0], LAND_SIDE_M), fmod(position[2], LAND_SIDE_M)};
    const cumulus_atmosphere_desc air = atmosphere_of(set->scene);
    const double radius = air.planet_radius;
    const double horizon =
        sqrt(2.0 * radius * fmax(position[1], 0.0)) + sqrt(2.0 * radius * HIGHEST_PEAK_M);
    const int cells =
        4 * (int)(fmin(fmax(0.45 * set->canvas.height, FEWEST_CELLS), MOST_CELLS) / 4);

    glUseProgram(hills->program);
    lighting_apply(light);
    glUniform3f(uniform_named("eye"), (float)eye[0], (float)position[1], (float)eye[1]);
    glUniform1f(uniform_named("planet_radius"), (float)radius);
    glUniform1f(uniform_named("wave_drift"), (float)fmod(set->view.time / WAVE_PERIOD_S, 1.0));
    glUniform3fv(uniform_named("plain_albedo"), 1, air.ground_albedo);
    glUniform1f(uniform_named("fade"), (float)fade);
    glUniform1i(uniform_named("cells"), cells);
    bind_texture(UNIT_SOURCE, GL_TEXTURE_2D, hills->ground.relief);
    bind_texture(UNIT_GRAIN, GL_TEXTURE_2D, hills->ground.grain);
    glBindVertexArray(hills->no_vertices);
    for (int level = 0; ldexp(LAND_TEXEL_M, level - 2) * cells < horizon; ++level) {
        draw_grid(eye, level, cells);
    }
}
