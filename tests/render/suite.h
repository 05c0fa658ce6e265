#ifndef TESTS_RENDER_SUITE_H
#define TESTS_RENDER_SUITE_H

#include "support/runner.h"

void add_budget_tests(Suite *suite);
void add_camera_tests(Suite *suite);
void add_dense_tests(Suite *suite);
void add_depth_tests(Suite *suite);
void add_exposure_tests(Suite *suite);
void add_framebuffer_tests(Suite *suite);
void add_globe_tests(Suite *suite);
void add_history_tests(Suite *suite);
void add_ray_rate_tests(Suite *suite);
void add_sample_tests(Suite *suite);
void add_stats_tests(Suite *suite);
void add_transmittance_tests(Suite *suite);
void add_upsampling_tests(Suite *suite);
void add_viewport_tests(Suite *suite);

#endif
