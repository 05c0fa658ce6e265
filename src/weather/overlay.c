#include "weather/overlay.h"

#include "core/scalar.h"

#include <math.h>

void cml_overlay_stop(cml_overlay *overlay, cml_gl *gl) {
    cml_textures_destroy(gl, overlay->textures, CML_OVERLAY_TEXTURES);
    cml_buffer_destroy(gl, &overlay->particle_buffer);
    cml_buffer_destroy(gl, &overlay->lightning_buffer);
    cml_buffer_destroy(gl, &overlay->channel_buffer);
}

static int blocks_of(int count, int side) {
    return (count + side - 1) / side;
}

static cumulus_result prepare_lightning(cml_overlay *overlay, cml_gl *gl, const int rays[2]) {
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_weather_bolts));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_weather_glow));
    CML_TRY(cml_buffer_provide(gl, CML_UNIFORM_BUFFER, sizeof(struct lightning_record), "lightning",
                               &overlay->lightning_buffer));
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, sizeof overlay->channels, "bolts",
                               &overlay->channel_buffer));
    const int blocks[2] = {blocks_of(rays[0], GLOW_BLOCK_RAYS),
                           blocks_of(rays[1], GLOW_BLOCK_RAYS)};
    CML_TRY(cml_texture_grow(gl, "glow of lightning", FORMAT_RGBA16F, blocks,
                             &overlay->textures[CML_OVERLAY_GLOW]));
    cml_texture *deep = &overlay->textures[CML_OVERLAY_DEEP];
    if (deep->size[0] < rays[0] || deep->size[1] < rays[1]) {
        const cml_texture_desc desc = {
            "deep image for lightning",
            FORMAT_RGBA16F,
            {cml_max(rays[0], deep->size[0]), cml_max(rays[1], deep->size[1]), 2},
            CML_LAYERS,
            CML_ACCOUNT_OTHER};
        cml_texture made;
        CML_TRY(cml_textures_create(gl, &desc, 1, &made));
        cml_textures_destroy(gl, deep, 1);
        *deep = made;
    }
    return CUMULUS_OK;
}

cumulus_result cml_overlay_prepare(cml_overlay *overlay, cml_gl *gl, const int pixels[2],
                                   const int rays[2], bool has_particles, bool has_lightning) {
    if (!has_particles && !has_lightning) {
        return CUMULUS_OK;
    }
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_weather_clear_strokes));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_weather_overlay));
    cml_texture *textures = overlay->textures;
    CML_TRY(cml_texture_grow(gl, "strokes", FORMAT_R32UI, pixels, &textures[CML_OVERLAY_STROKES]));
    CML_TRY(cml_texture_grow(gl, "overlaid clouds", FORMAT_RGBA16F, pixels,
                             &textures[CML_OVERLAY_CLOUDS]));
    if (has_particles) {
        CML_TRY(cml_kernel_prepare(gl, &cml_kernel_weather_particles));
        CML_TRY(cml_buffer_provide(gl, CML_UNIFORM_BUFFER, sizeof(struct particle_record),
                                   "particles", &overlay->particle_buffer));
    }
    return has_lightning ? prepare_lightning(overlay, gl, rays) : CUMULUS_OK;
}

static void store_projection(const cml_camera *camera, float rows[3][4]) {
    cml_matrix_store_rows(cml_camera_pixels_from(camera, camera->eye), 3, rows);
}

_Static_assert(sizeof(struct lightning_record) >= sizeof(struct precipitation_record),
               "it can stand in for that");

static void draw_lightning(cml_overlay *overlay, cml_gl *gl, const cml_shared_sets *shared,
                           const cml_overlay_view *view, const cml_volume_table *table,
                           const cml_precipitation *precipitation, const cml_texture *deep_image,
                           int block_side) {
    struct lightning_record record = {.has_clouds = deep_image->name != 0};
    store_projection(&view->camera, record.pixels_from_world);
    cml_flashes_describe(&view->flashes, table, &record);
    cml_buffer_fill(gl, &overlay->lightning_buffer, &record, sizeof record);
    int count = 0;
    for (int i = 0; i < view->flashes.count; i++) {
        count += cml_bolt_channels(&view->flashes.bolts[i], &overlay->channels[count]);
    }
    cml_buffer_fill(gl, &overlay->channel_buffer, overlay->channels,
                    (size_t)count * sizeof *overlay->channels);

    // Any array can stand in for a deep image that is not read.
    const cml_lightning_resources lightning = {
        .lightning_block = {&overlay->lightning_buffer, CML_READ},
        .deep_rays = {record.has_clouds ? deep_image : &overlay->textures[CML_OVERLAY_DEEP],
                      CML_NEAREST}};
    // Dry weather has no map of sources, and reads none, so the lightning's own stand in.
    const cml_precipitation_resources falling =
        precipitation->sources.name != 0
            ? cml_precipitation_resources_of(precipitation)
            : (cml_precipitation_resources){
                  .precipitation_block = lightning.lightning_block,
                  .sources = {&overlay->textures[CML_OVERLAY_DEEP], CML_LINEAR}};
    const int side = GLOW_BLOCK_RAYS * block_side;
    CML_DISPATCH(
        gl, weather_glow,
        .size = {blocks_of(view->camera.size[0], side), blocks_of(view->camera.size[1], side), 1},
        .frame = shared->frame, .field = shared->field, .sky = shared->sky, .lightning = lightning,
        .precipitation = falling, .glow_image = {&overlay->textures[CML_OVERLAY_GLOW], CML_WRITE});
    CML_DISPATCH(gl, weather_bolts, .groups = {count, 1, 1}, .frame = shared->frame,
                 .sky = shared->sky, .lightning = lightning,
                 .channel_table = {&overlay->channel_buffer, CML_READ},
                 .stroke_image = {&overlay->textures[CML_OVERLAY_STROKES], CML_WRITE});
}

static struct particle_record describe_particles(const cml_overlay_view *view,
                                                 const cml_site *eye) {
    const double lives = floor(view->time / PARTICLE_LIFE_S);
    struct particle_record record = {.has_shelter = view->shelter.texture.name != 0,
                                     .lives = (int)((uint64_t)(int64_t)lives & INT32_MAX),
                                     .life_phase = (float)(view->time / PARTICLE_LIFE_S - lives),
                                     .seed = (int)(view->seed * 2654435761U >> 1)};
    cml_matrix_store_rows(cml_affine_linear_part(cml_affine_inverse(eye->planet_from_level)), 3,
                          record.world_from_planet);
    const cml_vector point =
        cml_affine_point(eye->planet_from_level, (cml_vector){{0.0, eye->altitude_m, 0.0}});
    for (int cube = 0; cube < PARTICLE_CUBES; cube++) {
        for (int axis = 0; axis < 3; axis++) {
            const double sides =
                point.at[axis] / (SMALLEST_PARTICLE_CUBE_M * pow(PARTICLE_CUBE_RATIO, cube));
            record.eye_places[cube][axis] = (float)(sides - floor(sides));
        }
    }
    store_projection(&view->camera, record.pixels_from_world);
    cml_matrix_store_rows(cml_matrix_product(view->shelter.map_from_world, eye->world_from_eye), 3,
                          record.shelter_from_world);
    cml_vector_store(view->eye_velocity, record.eye_velocity);
    return record;
}

void cml_overlay_draw(cml_overlay *overlay, cml_gl *gl, const cml_shared_sets *shared,
                      const cml_overlay_view *view, const cml_volume_table *table,
                      const cml_precipitation *precipitation, const cml_texture *deep_image,
                      int block_side) {
    const cml_image strokes = {&overlay->textures[CML_OVERLAY_STROKES], CML_WRITE};
    CML_DISPATCH(gl, weather_clear_strokes, .size = {CML_XY(view->camera.size), 1},
                 .frame = shared->frame, .stroke_image = strokes);
    // The bolts go first, since they compare whole texels.
    if (view->flashes.count > 0) {
        draw_lightning(overlay, gl, shared, view, table, precipitation, deep_image, block_side);
    }
    if (view->has_particles) {
        const struct particle_record record = describe_particles(view, &table->site);
        cml_buffer_fill(gl, &overlay->particle_buffer, &record, sizeof record);
        const bool may_snow =
            table->site.altitude_m > precipitation->freezing_level_m - MELTING_DEPTH_M;
        const int batches =
            PARTICLE_CUBES + (may_snow ? (PARTICLE_CUBES - 1) * EXTRA_FLAKE_BATCHES : 0);
        CML_DISPATCH(gl, weather_particles, .size = {batches * PARTICLES_PER_BATCH, 1, 1},
                     .frame = shared->frame,
                     .precipitation = cml_precipitation_resources_of(precipitation),
                     .particle_block = {&overlay->particle_buffer, CML_READ},
                     .shelter = {&view->shelter.texture, CML_NEAREST}, .stroke_image = strokes);
    }
}

const cml_texture *cml_overlay_apply(const cml_overlay *overlay, cml_gl *gl,
                                     const cml_shared_sets *shared, const cml_overlay_view *view,
                                     const cml_texture *clouds, bool has_strokes) {
    const cml_texture *textures = overlay->textures;
    const bool has_glow = view->flashes.count > 0;
    CML_DISPATCH(gl, weather_overlay, .size = {CML_XY(view->camera.size), 1},
                 .frame = shared->frame, .sky = shared->sky, .clouds = {clouds, CML_NEAREST},
                 .glow = {has_glow ? &textures[CML_OVERLAY_GLOW] : &cml_no_texture, CML_LINEAR},
                 .stroke_image = {&textures[CML_OVERLAY_STROKES], CML_READ},
                 .overlaid = {&textures[CML_OVERLAY_CLOUDS], CML_WRITE},
                 .parameters = {.has_clouds = clouds->name != 0,
                                .has_strokes = has_strokes,
                                .has_glow = has_glow,
                                .nearest_flash_m = (float)cml_flashes_nearest_m(&view->flashes),
                                .flash_irradiance = (float)cml_flashes_irradiance(&view->flashes)});
    return &textures[CML_OVERLAY_CLOUDS];
}
