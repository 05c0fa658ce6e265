/* Writes to standard output the pixels that cumulus-wgl saves on Windows, bottom row first. */
#include "clouds.h"
#include "headless.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    headless gl;
    headless_options options = headless_defaults();
    options.window_width = PICTURE_WIDTH;
    options.window_height = PICTURE_HEIGHT;
    if (!headless_create(&gl, &options)) {
        fprintf(stderr, "no window: %s\n", gl.error);
        return EXIT_FAILURE;
    }
    clouds scene;
    bool is_drawn = clouds_create(&scene, headless_get_proc_address);
    for (int frame = 1; is_drawn && frame <= SAVED_FRAME; ++frame) {
        glClearColor(SKY_COLOUR[0], SKY_COLOUR[1], SKY_COLOUR[2], 1.0f);
        glClear(GL_COLOR_BUFFER_BIT);
        is_drawn = clouds_draw(&scene, 0, frame * FRAME_SECONDS);
    }
    static unsigned char rows[PICTURE_HEIGHT][3 * PICTURE_WIDTH];
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    is_drawn = is_drawn && fwrite(rows, sizeof rows, 1, stdout) == 1;
    cumulus_context_destroy(scene.context);
    headless_destroy(&gl);
    return is_drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
