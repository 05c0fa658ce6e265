#include "suite.h"

view *tracing_view(int side) {
    view *camera = view_create(side, side, CUMULUS_QUALITY_PATH_TRACED);
    /* llvmpipe would compile the kernel once more for a frame with no depth texture. */
    target_clear(camera->canvas, camera->background, 1.0f);
    camera->frame.depth_texture = camera->canvas->depth_texture;
    return camera;
}

picture trace(view *camera, int paths) {
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.paths_per_frame = (uint32_t)paths;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
    return view_render(camera, 1);
}

void set_gains(double direct, double in_scattering, double ambient) {
    cumulus_gains gains = world_gains();
    gains.direct = (float)direct;
    gains.in_scattering = (float)in_scattering;
    gains.ambient = (float)ambient;
    assert_ok(cumulus_context_set_gains(world(), &gains));
}

Suite *test_suite(void) {
    Suite *suite = suite_create("trace");
    add_medium_tests(suite);
    add_scattering_tests(suite);
    add_light_tests(suite);
    add_progress_tests(suite);
    add_host_tests(suite);
    return suite;
}
