#include "clouds.h"

#include <stdio.h>
#include <string.h>

/* From 1.2 km south of the cloud and 400 m up, through a 16:9 lens with no far plane. */
static const double VIEW[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -400, -1200, 1};
static const double LENS[16] = {1.6875, 0, 0, 0, 0, 3, 0, 0, 0, 0, -1, -1, 0, 0, -20, 0};

static void print_message(void *user, uint32_t level, const char *message) {
    (void)user;
    if (level <= CUMULUS_LOG_WARNING) {
        fprintf(stderr, "libcumulus: %s\n", message);
    }
}

static bool add_cloud(cumulus_context *context) {
    cumulus_volume_desc desc;
    cumulus_volume_desc_init(&desc, sizeof desc);
    desc.wind[0] = 8.0;
    cumulus_shape shape;
    cumulus_shape_init(&shape, sizeof shape);
    shape.cell_size = 24.0f;
    cumulus_volume *volume = NULL;
    return cumulus_volume_create(context, &desc, &volume) == CUMULUS_OK &&
           cumulus_volume_set_shape(volume, &shape) == CUMULUS_OK;
}

/* A disturber takes the convex hull of its mesh, so two opposite ends are enough. */
static bool cut_opening(cumulus_context *context) {
    static const float CORNERS[8][3] = {{-50, 350, -600}, {50, 350, -600}, {-50, 450, -600},
                                        {50, 450, -600},  {-50, 350, 600}, {50, 350, 600},
                                        {-50, 450, 600},  {50, 450, 600}};
    static const uint32_t ENDS[12] = {0, 1, 2, 1, 2, 3, 4, 5, 6, 5, 6, 7};
    cumulus_mesh box;
    cumulus_mesh_init(&box, sizeof box);
    box.positions = CORNERS;
    box.vertex_count = 8;
    box.indices = ENDS;
    box.index_count = 12;
    cumulus_disturber *disturber = NULL;
    return cumulus_disturber_create(context, NULL, &disturber) == CUMULUS_OK &&
           cumulus_disturber_set_mesh(disturber, &box) == CUMULUS_OK;
}

bool clouds_create(clouds *scene, cumulus_gl_function (*load)(void *user, const char *name)) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    desc.get_proc_address = load;
    desc.log = print_message;
    cumulus_light *sun = NULL;
    *scene = (clouds){0};
    return cumulus_context_create(&desc, &scene->context) == CUMULUS_OK &&
           add_cloud(scene->context) && cut_opening(scene->context) &&
           cumulus_light_create(scene->context, NULL, &sun) == CUMULUS_OK &&
           cumulus_pass_create(scene->context, NULL, &scene->pass) == CUMULUS_OK;
}

bool clouds_draw(const clouds *scene, uint32_t framebuffer, double seconds) {
    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    frame.framebuffer = framebuffer;
    frame.viewport[2] = PICTURE_WIDTH;
    frame.viewport[3] = PICTURE_HEIGHT;
    memcpy(frame.view, VIEW, sizeof VIEW);
    memcpy(frame.projection, LENS, sizeof LENS);
    frame.time = seconds;
    frame.tone_map = 1; /* the window holds a finished picture, not HDR */
    return cumulus_render(scene->pass, &frame) == CUMULUS_OK;
}
