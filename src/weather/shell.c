#include "weather/shell.h"

#include "core/scalar.h"
#include "gl/kernel.h"
#include "sky/air_path.h"

#include <math.h>

// A shell fades out as the air passes this little of its light. A sparse layer has less to pass.
static const double HIDING_TRANSMITTANCES[2] = {0.045, 0.06};
// That is not done while the sun, which is far brighter, could be behind it: below this sine.
static const double LOW_SUN_SINE = 0.1;

// That of any of its cascades has the layer's handover.
static const cml_ring *finest_ring(const cumulus_weather *weather, const cml_layer *layer) {
    return &layer->clipmaps[weather->shown.nested].cascades[0].volume.ring;
}

// A layer that came after the latest pass has not been laid out, and shows nothing yet.
static bool has_cloud(const cml_layer *layer) {
    return layer->is_shown && layer->now.coverage > 0.0F;
}

static double horizon_m(double radius_m, double altitude_m) {
    return sqrt(fmax(altitude_m, 0.0) * (2.0 * radius_m + altitude_m));
}

static bool is_in_sight(const cumulus_weather *weather, const cml_layer *layer,
                        const cml_site *site, bool is_orthographic) {
    // For an eye below sea level, the ground is just under it.
    const double ground_m = fmin(site->altitude_m - 1.0, 0.0);
    const double farthest_m =
        horizon_m(site->radius_m, site->altitude_m - ground_m) +
        horizon_m(site->radius_m, (double)layer->now.base + layer->now.thickness - ground_m);
    return has_cloud(layer) &&
           (is_orthographic || farthest_m > finest_ring(weather, layer)->handover_m[0]);
}

bool cml_shells_are_in_sight(const cumulus_weather *weather, const cml_site *site,
                             bool is_orthographic) {
    bool is_any = false;
    for (int i = 0; i < weather->layer_count; i++) {
        is_any |= is_in_sight(weather, weather->layers[i], site, is_orthographic);
    }
    return is_any;
}

static cml_weather_resources upload(cumulus_weather *weather, cml_gl *gl, const cml_layer *layer,
                                    const cml_site *site) {
    const struct layer_record record = cml_weather_describe_at(weather, layer, site);
    return cml_builder_upload(&weather->builder, gl, &record, cml_weather_map_for(weather, layer));
}

// From above, rays come to the highest layer first. From below, they come to the lowest.
static double order_of(const cml_layer *layer, const cml_site *site) {
    const double over_m = layer->now.base + 0.5 * layer->now.thickness - site->altitude_m;
    return over_m < 0.0 ? -1.0 / (1.0 - over_m) : over_m;
}

// From 0 to 1. The clearest way to a shell is to the layer's top, in the middle of the handover.
static float strength_of(const cumulus_weather *weather, const cml_layer *layer, const cml_sky *sky,
                         const cml_site *site, const cml_frame_block *frame) {
    if (!sky->atmosphere || !sky->block.display.draws_haze || frame->camera.is_orthographic ||
        frame->lighting.to_sun[1] < LOW_SUN_SINE) {
        return 1.0F;
    }
    const double *handover_m = finest_ring(weather, layer)->handover_m;
    const double passed = cml_air_transmittance_between(
        &sky->block.air, sky->block.daylight.haze_per_m, site->altitude_m,
        (double)layer->now.base + layer->now.thickness, 0.5 * (handover_m[0] + handover_m[1]));
    return (float)cml_smoothstep(HIDING_TRANSMITTANCES[0], HIDING_TRANSMITTANCES[1],
                                 passed * fmin(0.1 + 1.2 * layer->now.coverage, 1.0));
}

void cml_shells_draw(cumulus_weather *weather, cml_gl *gl, const cml_shared_sets *shared,
                     const cml_sky *sky, const cml_site *site, const cml_frame_block *frame,
                     const cml_shell_images *images) {
    const cml_layer *sorted[CML_MAX_LIVE_LAYERS];
    int count = 0;
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        if (is_in_sight(weather, layer, site, frame->camera.is_orthographic)) {
            int place = count++;
            for (; place > 0 && order_of(sorted[place - 1], site) > order_of(layer, site);
                 place--) {
                sorted[place] = sorted[place - 1];
            }
            sorted[place] = layer;
        }
    }
    const int side = frame->ray_grid.block_side;
    const bool has_auxiliary = !images->is_traced;
    for (int i = 0; i < count; i++) {
        const double *handover_m = finest_ring(weather, sorted[i])->handover_m;
        const float strength = strength_of(weather, sorted[i], sky, site, frame);
        if (strength == 0.0F) {
            continue;
        }
        // The path tracer follows the cascades to their end.
        CML_DISPATCH_VARIANT(gl, weather_shell_view,
                             cml_kernels_weather_shell_view[sorted[i]->kind->form.form],
                             .size = {(frame->camera.viewport[2] + side - 1) / side,
                                      (frame->camera.viewport[3] + side - 1) / side, 1},
                             .frame = shared->frame, .sky = shared->sky,
                             .weather = upload(weather, gl, sorted[i], site),
                             .far_layer = {images->far_layer, CML_WRITE},
                             .auxiliary = {images->auxiliary, CML_WRITE},
                             .deep_image = {images->deep_image, CML_WRITE},
                             .parameters = {.handover_m = {(float)handover_m[has_auxiliary ? 0 : 1],
                                                           (float)handover_m[1]},
                                            .anisotropy = cml_cloud_anisotropy(sorted[i]->kind),
                                            .halo = sorted[i]->kind->halo,
                                            .strength = strength,
                                            .has_auxiliary = has_auxiliary});
    }
}

void cml_shells_cast_shadows(cumulus_weather *weather, cml_gl *gl, const cml_shared_sets *shared,
                             const cml_site *site, const cml_frame_block *frame,
                             const cml_texture *deep_image, const int scroll[2]) {
    const int side = frame->ray_grid.block_side;
    const int rays = (frame->camera.viewport[2] + side - 1) / side;
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        const double *handover_m = finest_ring(weather, layer)->handover_m;
        if (has_cloud(layer)) {
            CML_DISPATCH_VARIANT(
                gl, weather_shell_shadow, cml_kernels_weather_shell_shadow[layer->kind->form.form],
                .size = {rays, rays, 1}, .frame = shared->frame,
                .weather = upload(weather, gl, layer, site), .deep_image = {deep_image, CML_WRITE},
                .parameters = {.scroll = {CML_XY(scroll)},
                               .handover_m = {(float)handover_m[0], (float)handover_m[1]}});
        }
    }
}

void cml_shells_answer(cumulus_weather *weather, cml_gl *gl, const cml_field *field,
                       const cml_site *site, const cml_buffer *questions, const cml_buffer *answers,
                       int count) {
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        if (!has_cloud(layer)) {
            continue;
        }
        const cml_ring *ring = finest_ring(weather, layer);
        const cml_slab slab = cml_layer_slab(layer);
        CML_DISPATCH_VARIANT(
            gl, weather_query, cml_kernels_weather_query[layer->kind->form.form],
            .groups = {count, 1, 1}, .field = cml_field_resources_of(field),
            .weather = upload(weather, gl, layer, site), .question_table = {questions, CML_READ},
            .answer_table = {answers, CML_WRITE},
            .parameters = {
                .altitudes_m = {(float)(layer->now.base + fmax(slab.floor_m, slab.bottom_m)),
                                (float)(layer->now.base + slab.top_m)},
                .finest_ring_m = (float)ring->queried_within_m,
                .last_ring_m = (float)ring->handover_m[1],
                .warp_shift = cml_warp_shift(layer->kind, layer->kind->form.cell_m)});
    }
}
