/* Shadow and environment passes, queries, and a host's own shaders that read them. All last until
 * the test ends. */
#ifndef TESTS_OUTPUTS_H
#define TESTS_OUTPUTS_H

#include "view.h"

cumulus_pass_desc pass_desc_of_kind(cumulus_pass_kind kind);
cumulus_pass *add_shadow_pass(int resolution, double range);
cumulus_pass *add_environment_pass(int resolution, int faces_per_frame);
void view_keep_textures(view *camera);
/* A frame with only a camera position and a time, as a shadow or environment pass needs. */
cumulus_frame frame_at(vector eye, double time);
cumulus_pass_outputs outputs_of(const cumulus_pass *pass);
/* Draws a frame, and returns the pass's outputs. */
cumulus_pass_outputs render_outputs(cumulus_pass *pass, cumulus_frame frame);
/* One level of a 2D texture or of a cube's face; the layers of a 3D one stand above each other. */
picture read_texture(GLenum kind, GLuint texture, int level);

cumulus_query *add_query(void);
cumulus_answers answers_of(cumulus_query *query);
/* Asks, and waits for the answers. `ends` may be NULL. */
cumulus_answers ask_and_wait(cumulus_query *query, const vector *points, const vector *ends,
                             int count);

/* Compiles `fragment` after cumulus.glsl, and makes it the current program. It writes `colour`. */
GLuint use_host_shader(const char *fragment);
/* Binds a texture to a unit of its own, for the sampler of that name. */
void set_sampler(GLuint program, const char *name, int unit, GLenum kind, GLuint texture);
/* Into the bound framebuffer. The corners are in normalised device coordinates. */
void draw_triangle(GLuint program, vector first, vector second, vector third);
void draw_all_over(GLuint program);

#endif
