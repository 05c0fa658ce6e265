#include "terrain.h"

#include "cleanup.h"
#include "host.h"

cumulus_terrain plateau(double west_m, double altitude_m) {
    float *altitudes = scratch(2, sizeof *altitudes);
    altitudes[0] = altitudes[1] = (float)altitude_m;
    cumulus_terrain terrain;
    cumulus_terrain_init(&terrain, sizeof terrain);
    terrain.width = 1;
    terrain.height = 2;
    terrain.texel_size = 100e3;
    terrain.corner[0] = west_m;
    terrain.corner[1] = -100e3;
    terrain.altitudes = altitudes;
    return terrain;
}

static void remove_terrain(void *context) {
    cumulus_context_set_terrain(context, NULL);
}

void set_terrain(cumulus_terrain terrain) {
    assert_ok(cumulus_context_set_terrain(world(), &terrain));
    cleanup_add(remove_terrain, world());
}

GLuint add_depth_row(const float *depths, int count) {
    const GLuint texture = host_add_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, count, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 depths);
    return texture;
}
