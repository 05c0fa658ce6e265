/* The tracer among the host's geometry, targets and other passes. */
#include "suite.h"

#include "support/attachments.h"
#include "support/outputs.h"

#include <math.h>

/* The slab's optical depth is 1, and its middle is 600 m away. */
static view *view_of_slab(void) {
    add_slab(1.0 / SLAB_THICKNESS);
    set_gains(0, 0, 0);
    view *camera = tracing_view(8);
    view_set_lens(camera, 2 * DEGREE);
    return camera;
}

START_TEST(paths_from_the_eye_stop_at_the_hosts_geometry) {
    view *camera = view_of_slab();
    view_set_wall(camera, 600);
    assert_near(picture_mean(trace(camera, 128), TRANSMITTANCE), exp(-0.5), 0.03);
}
END_TEST

START_TEST(only_the_pixels_whose_geometry_has_moved_start_again) {
    view *camera = view_of_slab();
    float depths[64];
    for (int i = 0; i < COUNT(depths); ++i) {
        depths[i] = 1.0f;
    }
    view_set_depth(camera, depths);
    const picture before = trace(camera, 64);
    depths[0] = view_depth_at(camera, 100);
    view_set_depth(camera, depths);
    const picture after = trace(camera, 1);
    ck_assert_float_eq(picture_at(after, 0, 0)[TRANSMITTANCE], 1.0f);
    ck_assert_double_lt(picture_worst_difference(picture_crop(after, 1, 0, 7, 8),
                                                 picture_crop(before, 1, 0, 7, 8), TRANSMITTANCE),
                        1.0 / 64);
}
END_TEST

/* A wall in the middle of the slab covers two of each pixel's four samples. */
START_TEST(each_sample_of_a_pixel_gets_the_cloud_before_it) {
    view *camera = view_of_slab();
    camera->frame.depth_texture = attach_multisampled(camera->canvas, 4);
    target_clear(camera->canvas, camera->background, 1.0f);
    const double wall = 2.0 * view_depth_at(camera, 600) - 1.0;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, 3);
    draw_triangle(use_host_shader("void main() { colour = vec4(0.0); }"), (vector){-1, -1, wall},
                  (vector){3, -1, wall}, (vector){-1, 3, wall});
    glDisable(GL_SAMPLE_MASK);
    glDisable(GL_DEPTH_TEST);
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.paths_per_frame = 128;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
    view_clear(camera);
    assert_ok(cumulus_render(camera->pass, &camera->frame));
    assert_near(picture_mean(picture_resolved(camera->canvas), TRANSMITTANCE),
                0.5 * (exp(-0.5) + exp(-1.0)), 0.035);
}
END_TEST

START_TEST(kept_textures_have_the_gap_between_two_clouds) {
    view *camera = view_of_slab();
    place_volume(add_slab(1.0 / SLAB_THICKNESS), matrix_translation((vector){0, 0, -2000}));
    view_keep_textures(camera);
    trace(camera, 128);
    const picture both =
        read_texture(GL_TEXTURE_2D_ARRAY, outputs_of(camera->pass).depth_texture, 0);
    const double opacity = 1.0 - exp(-1.0);
    for (int index = 0; index < 2; ++index) {
        /* Red and green are where the part starts and ends, in kilometres; blue is its opacity. */
        const picture part = picture_crop(both, 0, 8 * index, 8, 8);
        ck_assert_double_eq_tol(picture_mean(part, RED), 0.536 + 2 * index, 0.02);
        ck_assert_double_eq_tol(picture_mean(part, GREEN), 0.664 + 2 * index, 0.025);
        ck_assert_double_eq_tol(picture_mean(part, BLUE), opacity * exp(-index), 0.025);
    }
}
END_TEST

static picture shadow_at(cumulus_quality quality) {
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_SHADOW);
    desc.quality = quality;
    desc.shadow_resolution = 16;
    desc.shadow_range = 300.0f;
    const cumulus_pass_outputs outputs = render_outputs(world_add_pass(&desc), frame_at(ORIGIN, 0));
    return read_texture(GL_TEXTURE_2D, outputs.shadow_texture, 0);
}

static picture profile_at(cumulus_quality quality) {
    view *camera = view_create(8, 8, quality);
    view_set_debug(camera, CUMULUS_DEBUG_PROFILE);
    return view_render(camera, 1);
}

START_TEST(what_cannot_be_traced_is_drawn_at_reference_quality) {
    add_lit_lumps();
    const picture shadow = shadow_at(CUMULUS_QUALITY_PATH_TRACED);
    ck_assert_double_lt(picture_mean(shadow, RED), 0.95);
    ck_assert(picture_equals(shadow, shadow_at(CUMULUS_QUALITY_REFERENCE)));
    const picture profile = profile_at(CUMULUS_QUALITY_PATH_TRACED);
    ck_assert_double_gt(picture_mean(profile, RED), 0.0);
    ck_assert(picture_equals(profile, profile_at(CUMULUS_QUALITY_REFERENCE)));
}
END_TEST

START_TEST(a_pass_that_stops_tracing_gives_the_memory_back) {
    view *camera = view_create(8, 8, CUMULUS_QUALITY_REFERENCE);
    view_render(camera, 1);
    const uint64_t marching_bytes = world_memory().gpu_bytes;
    cumulus_pass_desc desc = view_pass_desc(camera);
    for (int traces = 1; traces >= 0; --traces) {
        desc.quality = traces ? CUMULUS_QUALITY_PATH_TRACED : CUMULUS_QUALITY_REFERENCE;
        assert_ok(cumulus_pass_set(camera->pass, &desc));
        view_render(camera, 1);
        ck_assert_int_eq(world_memory().gpu_bytes != marching_bytes, traces);
    }
}
END_TEST

void add_host_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "hosts");
    tcase_add_test(group, paths_from_the_eye_stop_at_the_hosts_geometry);
    tcase_add_test(group, only_the_pixels_whose_geometry_has_moved_start_again);
    tcase_add_test(group, each_sample_of_a_pixel_gets_the_cloud_before_it);
    tcase_add_test(group, kept_textures_have_the_gap_between_two_clouds);
    tcase_add_test(group, what_cannot_be_traced_is_drawn_at_reference_quality);
    tcase_add_test(group, a_pass_that_stops_tracing_gives_the_memory_back);
}
