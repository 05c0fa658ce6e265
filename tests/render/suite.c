#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("render");
    add_budget_tests(suite);
    add_camera_tests(suite);
    add_dense_tests(suite);
    add_depth_tests(suite);
    add_exposure_tests(suite);
    add_framebuffer_tests(suite);
    add_globe_tests(suite);
    add_history_tests(suite);
    add_ray_rate_tests(suite);
    add_sample_tests(suite);
    add_stats_tests(suite);
    add_transmittance_tests(suite);
    add_upsampling_tests(suite);
    add_viewport_tests(suite);
    return suite;
}
