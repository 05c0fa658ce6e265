/* The contract of contract.c, for maps, textures, queries and multisampled depth. */
#include "suite.h"

#include "imitation.h"
#include "support/attachments.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/outputs.h"
#include "support/scenes.h"
#include "under.h"

#include <string.h>

enum { SIDE = 8, PICTURES = 7 };

typedef struct outcome {
    picture pictures[PICTURES];
} outcome;

/* A slanting edge of geometry runs across the cloud. */
static view *add_multisampled_view(void) {
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_LOW);
    camera->frame.depth_texture = attach_multisampled(camera->canvas, 4);
    target_clear(camera->canvas, camera->background, 1.0f);
    glEnable(GL_DEPTH_TEST);
    draw_triangle(use_host_shader("void main() { colour = vec4(0.0); }"), (vector){-1, -1, 0},
                  (vector){0.3, -1, 0}, (vector){-0.2, 1, 0});
    glDisable(GL_DEPTH_TEST);
    return camera;
}

static picture answers_under(int choice) {
    cumulus_query *query = add_query();
    cumulus_answers answers;
    CALL_UNDER(choice, answers = ask_and_wait(query, &ORIGIN, &(vector){0, 0, 500}, 1));
    const picture image = picture_create(1, 1);
    image.rgba[RED] = answers.extinctions[0];
    image.rgba[GREEN] = answers.transmittances[0];
    CALL_UNDER(choice, cleanup_now(query));
    return image;
}

static outcome run_under(int choice, view *camera) {
    cumulus_pass *passes[] = {world_add_pass(NULL), add_shadow_pass(16, 1000),
                              add_environment_pass(4, 6)};
    camera->pass = passes[0];
    view_keep_textures(camera);
    view_clear(camera);
    cumulus_pass_outputs outputs[COUNT(passes)];
    for (int i = 0; i < COUNT(passes); ++i) {
        CALL_UNDER(choice, outputs[i] = render_outputs(passes[i], camera->frame));
    }
    glFinish();
    CALL_UNDER(choice, outputs[2] = render_outputs(passes[2], camera->frame));
    const outcome found = {{
        picture_resolved(camera->canvas),
        read_texture(GL_TEXTURE_2D, outputs[0].colour_texture, 0),
        read_texture(GL_TEXTURE_2D_ARRAY, outputs[0].depth_texture, 0),
        read_texture(GL_TEXTURE_2D_ARRAY, outputs[1].depth_texture, 0),
        read_texture(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, outputs[2].environment_texture, 1),
        answers_under(choice),
        picture_create(7, 1),
    }};
    memcpy(found.pictures[PICTURES - 1].rgba, outputs[2].ambient, sizeof outputs[2].ambient);
    for (int i = 0; i < COUNT(passes); ++i) {
        CALL_UNDER(choice, cleanup_now(passes[i]));
    }
    return found;
}

static void assert_same_under(int choice, view *camera, const outcome *wanted) {
    const outcome got = run_under(choice, camera);
    for (int i = 0; i < PICTURES; ++i) {
        ck_assert_msg(picture_mean(wanted->pictures[i], GREEN) +
                              picture_mean(wanted->pictures[i], RED) !=
                          0.0,
                      "output %d is blank", i);
        ck_assert_msg(picture_equals(got.pictures[i], wanted->pictures[i]),
                      "under %s, output %d differs", name_of(choice), i);
    }
    host_assert_no_complaints();
}

START_TEST(no_hostile_state_alters_the_outputs_or_is_altered) {
    open_host(_i);
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    view *camera = add_multisampled_view();
    hostile_prepare();
    add_lit_lumps();
    const outcome wanted = run_under(NO_ITEM, camera);
    for (int choice = next_choice(NO_ITEM); choice != NO_ITEM; choice = next_choice(choice)) {
        assert_same_under(choice, camera, &wanted);
    }
    assert_same_under(EVERY_ITEM, camera, &wanted);
}
END_TEST

void add_output_tests(Suite *suite) {
    tcase_add_loop_test(runner_add_group(suite, "outputs"),
                        no_hostile_state_alters_the_outputs_or_is_altered, 0, profile_count());
}
