#include "render/describe.h"

#include <cglm/vec3.h>
#include <string.h>

_Static_assert(VIEW_DIRECT == CUMULUS_DEBUG_DIRECT && VIEW_DISTANCE == CUMULUS_DEBUG_DISTANCE &&
                   VIEW_LIGHT_CACHE == CUMULUS_DEBUG_LIGHT_CACHE,
               "the kernels number the debug views as the API does");

// Cloud carries a lamp's light beyond its range, by less than this factor.
static const float LAMP_REACH_IN_RANGES = 2.0F;

struct settings_record cml_describe_settings(const cumulus_pass *pass, float step_factor) {
    const cml_quality *quality = cml_pass_quality(pass);
    return (struct settings_record){
        .step_scale = quality->step_scale * step_factor,
        .opaque_below = quality->opaque_below,
        .skip_bias_cells = quality->skip_bias_cells,
        .is_skipping = quality->may_skip && pass->desc.skipping,
        .uses_light_cache = (int)pass->desc.light_cache,
        .is_exact = quality->light == CML_LIGHT_EXACT,
        .coarse_contrast = quality->coarse_contrast,
        .debug_view = (int)pass->desc.debug_view,
        .is_counting = pass->desc.measure == CUMULUS_MEASURE_WORK,
    };
}

static void expose(const float colour[3], float exposure, float exposed[3]) {
    glm_vec3_scale((vec3){colour[0], colour[1], colour[2]}, exposure, exposed);
}

// A debug view shows one term, or none.
static float gain_in_view(float gain, int view, int own_view) {
    return view == VIEW_PICTURE || view == own_view ? gain : 0.0F;
}

struct lighting_record cml_describe_lighting(cumulus_context *context, const cml_site *site,
                                             float exposure, int debug_view) {
    const cml_lights *lights = &context->lights;
    const cumulus_gains *gains = &lights->gains;
    struct lighting_record record = {
        .exposure = exposure,
        .direct_gain = gain_in_view(gains->direct, debug_view, VIEW_DIRECT),
        .in_scattering_gain = gain_in_view(gains->in_scattering, debug_view, VIEW_IN_SCATTERING),
        .ambient_gain = gain_in_view(gains->ambient, debug_view, VIEW_AMBIENT),
        .shafts_gain = gain_in_view(gains->shafts, debug_view, VIEW_PICTURE),
        .lit_tint = {CML_XYZ(gains->lit_tint)},
        .shade_tint = {CML_XYZ(gains->shade_tint)},
        .fade_per_m =
            gains->fade_distance > 0.0F ? 1.0F / fmaxf(gains->fade_distance, 1e-6F) : 0.0F,
    };
    expose(lights->ambient.sky, exposure, record.sky);
    expose(lights->ambient.ground, exposure, record.ground);

    const cumulus_light *key = context->sky.atmosphere ? NULL : cml_lights_brightest(lights);
    cml_vector to_key = {{0.0, 1.0, 0.0}};
    if (key) {
        to_key = cml_space_direction(&context->space, key->desc.to_light);
        expose(key->desc.irradiance, exposure, record.sun_irradiance);
    } else if (context->sky.atmosphere) {
        const cumulus_heavens *heavens = &context->sky.atmosphere->heavens;
        const cml_key_light body = cml_sky_describe(&context->sky, &context->space, site, exposure,
                                                    debug_view == VIEW_PICTURE);
        to_key = cml_space_direction(&context->space,
                                     body.body == BODY_SUN ? heavens->to_sun : heavens->to_moon);
        memcpy(record.sun_irradiance, body.irradiance, sizeof body.irradiance);
    }
    cml_vector_store(to_key, context->renderer.to_key);
    cml_vector_store(cml_affine_direction(site->eye_from_world, to_key), record.to_sun);

    cml_lamp_table *lamps = &context->renderer.lamps;
    cml_lamp_table_fill(lamps, lights, key, &context->space, site);
    record.lamp_count = lamps->count;
    for (int i = 0; i < lamps->count; i++) {
        struct lamp_record *lamp = &lamps->records[i];
        const float reach_m = glm_vec3_norm(lamp->position) + LAMP_REACH_IN_RANGES * lamp->range_m;
        record.lamp_reach_m = fmaxf(record.lamp_reach_m, reach_m);
    }
    return record;
}

struct target_record cml_describe_target(const cumulus_pass *pass, const cml_target *target,
                                         bool is_near_side) {
    const cumulus_atmosphere *atmosphere = pass->context->sky.atmosphere;
    const cml_texture *image = &target->image;
    const bool is_picture = pass->desc.debug_view == CUMULUS_DEBUG_NONE;
    struct target_record record = {
        .depth_samples = target->depth_samples,
        .is_near_side = is_near_side,
        .image_size = {CML_XY(image->size)},
        .image_format = image->format,
        .shows_discs = is_picture && atmosphere && atmosphere->desc.draw_sky,
        .keeps_deep_image = pass->desc.keep_textures || pass->motion.is_wanted ||
                            pass->context->renderer.overlay.flashes.count > 0,
    };
    // Our sky replaces every pixel that has no geometry.
    if (is_picture && target->is_hdr && (!record.shows_discs || target->depth.name)) {
        const bool can_be_sampled = image->name && image->image_level == 0;
        record.host_colour_source = can_be_sampled ? HOST_COLOUR_ATTACHMENT : HOST_COLOUR_COPY;
    }
    if (target->depth_samples == 0) {
        record.depth_corner[0] = target->viewport[0];
        record.depth_corner[1] = target->viewport[1];
    }
    if (target->is_tone_mapped) {
        record.output_kind = target->encodes_srgb ? OUTPUT_TONE_MAPPED : OUTPUT_TONE_MAPPED_SRGB;
    }
    return record;
}

struct field_record cml_describe_field(const cml_field *field, const cml_volume_table *table) {
    const int *size = field->store.arrangement.shape.size;
    return (struct field_record){
        .atlas_size = {(float)size[0], (float)size[1], (float)size[2]},
        .volume_count = table->count,
        .focus = table->focus,
        .placed_count = table->placed_count,
    };
}
