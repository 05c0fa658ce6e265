#include "render/surfaces.h"

#include "render/layout.h"

// Sizes are rounded up to this, so that dragging a window's edge seldom makes new textures.
enum { SIZE_GRAIN = 64 };

static int rounded_up(int pixels) {
    return (pixels + SIZE_GRAIN - 1) / SIZE_GRAIN * SIZE_GRAIN;
}

int cml_ray_count(int block_side, int pixels) {
    return (pixels + block_side - 1) / block_side;
}

bool cml_surfaces_suit(const cml_surfaces *surfaces, const cml_quality *quality,
                       const int size[2]) {
    // Dynamic resolution goes down to half of each side, and must not cost the history.
    const int most_waste = 5;
    const int *capacity = surfaces->capacity;
    return surfaces->quality == quality && size[0] <= capacity[0] && size[1] <= capacity[1] &&
           capacity[0] * capacity[1] / most_waste <= rounded_up(size[0]) * rounded_up(size[1]);
}

cumulus_result cml_surfaces_remake(cml_surfaces *surfaces, cml_gl *gl, const cml_quality *quality,
                                   const int size[2]) {
    cml_surfaces made = {.quality = quality,
                         .capacity = {rounded_up(size[0]), rounded_up(size[1])}};
    const int width = made.capacity[0];
    const int height = made.capacity[1];
    const int columns = cml_ray_count(quality->block_side, width);
    const int rows = cml_ray_count(quality->block_side, height);
    const cml_texture_desc descs[] = {
        {"far layer", FORMAT_RGBA16F, {columns, rows, 0}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
        {"auxiliary layers",
         FORMAT_RGBA16F,
         {columns, rows, AUX_COUNT},
         CML_LAYERS,
         CML_ACCOUNT_PASS},
        {"ray rates",
         FORMAT_R32UI,
         {cml_ray_count(2 * GROUP_WIDTH, columns), cml_ray_count(2 * GROUP_HEIGHT, rows), 0},
         CML_ONE_LEVEL,
         CML_ACCOUNT_PASS},
        {"contrast", FORMAT_R8, {columns, rows, 0}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
        {"history", FORMAT_RGBA16F, {width, height, 0}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
        {"history", FORMAT_RGBA16F, {width, height, 0}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
        {"history state", FORMAT_RG16F, {width, height, 0}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
        {"history state", FORMAT_RG16F, {width, height, 0}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
    };
    const int count = quality->has_history ? CML_COUNT(descs) : CML_SURFACE_HISTORY;
    CML_TRY(cml_textures_create(gl, descs, count, made.textures));
    cml_textures_destroy(gl, surfaces->textures, CML_SURFACE_COUNT);
    *surfaces = made;
    return CUMULUS_OK;
}
