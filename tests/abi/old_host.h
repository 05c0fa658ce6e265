/* A host that knows only the headers of one release, with today's libraries. It is built for each
 * folder of a release, whose CUMULUS_VERSION is in RELEASE. Nothing in those folders changes. */
#ifndef TESTS_ABI_OLD_HOST_H
#define TESTS_ABI_OLD_HOST_H

#include "support/cleanup.h"
#include "support/runner.h"

#include <cumulus/io.h>

_Static_assert(CUMULUS_VERSION == RELEASE, "these are not the frozen headers");

#define assert_ok(call) ck_assert_msg((call) == CUMULUS_OK, "%s", cumulus_context_error(context))

enum { SIDE = 8 };

static const double DEGREE = 3.14159265358979323846 / 180.0;

/* A flat world, which lasts from open_host to close_host. */
extern cumulus_context *context;

void open_host(void);
void close_host(void);

/* What these return lasts until the test ends. */
cumulus_context *add_context(cumulus_context_desc desc);
cumulus_scene *load_in(cumulus_context *owner, const char *path);
cumulus_scene *load(const char *path);
/* It has no detail, and absorbs 0.01 of the light in each metre. */
cumulus_volume *add_black_volume(void);
const void *read_file(const char *path, size_t *size);
/* At reference quality. */
cumulus_pass *add_view(void);
/* Over white. It returns the pixels. */
const float *draw_frame(cumulus_pass *pass, const cumulus_frame *frame);
const float *draw(const double eye[3], const double looked_at[3], double fov_y);

cumulus_frame frame_from(const double eye[3], const double looked_at[3], double fov_y);

/* The tests of what each release added. A host also runs those of all earlier releases. */
void add_tests_of_1_0(TCase *group);
void add_tests_of_1_1(TCase *group);

#endif
