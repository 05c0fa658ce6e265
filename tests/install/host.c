/* A host that knows libcumulus only as installed. It draws a generated cloud over black, and prints
 * the library's version and the red radiance at the picture's centre and in its corner. */
#include "camera.h"
#include "headless.h"
#include "target.h"

#include <cumulus/cumulus.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 32 };

static void print_message(void *user, uint32_t level, const char *message) {
    fprintf(user, "level %u: %s\n", (unsigned)level, message);
}

static bool draw_cloud(const target *canvas) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    desc.get_proc_address = headless_get_proc_address;
    desc.log = print_message;
    desc.user = stderr;
    cumulus_shape shape;
    cumulus_shape_init(&shape, sizeof shape);
    shape.cell_size = 32.0f;

    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    frame.framebuffer = canvas->framebuffer;
    frame.viewport[2] = frame.viewport[3] = SIDE;
    camera_look_at((const double[3]){0.0, 300.0, 3000.0}, (const double[3]){0.0, 300.0, 0.0},
                   frame.view);
    camera_perspective(1.0, 1.0, 1.0, 1e4, frame.projection);

    cumulus_context *context = NULL;
    cumulus_volume *volume = NULL;
    cumulus_light *sun = NULL;
    cumulus_pass *pass = NULL;
    const bool drawn = cumulus_context_create(&desc, &context) == CUMULUS_OK &&
                       cumulus_volume_create(context, NULL, &volume) == CUMULUS_OK &&
                       cumulus_volume_set_shape(volume, &shape) == CUMULUS_OK &&
                       cumulus_light_create(context, NULL, &sun) == CUMULUS_OK &&
                       cumulus_pass_create(context, NULL, &pass) == CUMULUS_OK &&
                       cumulus_render(pass, &frame) == CUMULUS_OK;
    cumulus_context_destroy(context);
    return drawn;
}

int main(void) {
    headless gl;
    target canvas;
    if (!headless_create(&gl, NULL) || !target_create(&canvas, SIDE, SIDE, GL_RGBA32F)) {
        fprintf(stderr, "no framebuffer: %s\n", gl.error);
        return EXIT_FAILURE;
    }
    target_clear(&canvas, (const float[3]){0.0f, 0.0f, 0.0f}, 1.0f);
    const bool drawn = draw_cloud(&canvas);

    static float pixels[SIDE][SIDE][4];
    target_read(&canvas, (float *)pixels);
    const unsigned version = cumulus_version();
    printf("%u.%u.%u %g %g\n", version / 10000, version / 100 % 100, version % 100,
           pixels[SIDE / 2][SIDE / 2][0], pixels[0][0][0]);
    target_destroy(&canvas);
    headless_destroy(&gl);
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
