/* The path tracer. Its pictures repeat, so each limit is a few standard deviations of the noise. */
#ifndef TESTS_TRACE_SUITE_H
#define TESTS_TRACE_SUITE_H

#include "support/runner.h"
#include "support/scenes.h"
#include "support/view.h"

void add_host_tests(Suite *suite);
void add_light_tests(Suite *suite);
void add_medium_tests(Suite *suite);
void add_progress_tests(Suite *suite);
void add_scattering_tests(Suite *suite);

/* Square, at path-traced quality, and otherwise as view_create makes it. */
view *tracing_view(int side);
/* One frame that adds so many paths to each pixel. */
picture trace(view *camera, int paths);
void set_gains(double direct, double in_scattering, double ambient);

#endif
