#include "weather/precipitation.h"

#include "core/hash.h"
#include "weather/roster.h"

void cml_precipitation_stop(cml_precipitation *precipitation, cml_gl *gl) {
    cml_textures_destroy(gl, &precipitation->sources, 1);
    cml_buffer_destroy(gl, &precipitation->buffer);
}

static bool can_precipitate(const cml_layer *layer) {
    return !layer->kind->is_high && !layer->kind->form.is_fog;
}

static bool is_precipitating(const cml_layer *layer) {
    return can_precipitate(layer) && layer->is_shown && layer->now.precipitation > 0.0F &&
           layer->now.coverage > 0.0F;
}

static int count_wet_layers(const cumulus_weather *weather) {
    int count = 0;
    for (int i = 0; weather && i < cml_roster_count(weather); i++) {
        const cml_layer *layer = cml_roster_at(weather, i);
        bool is_wet = layer->now.precipitation > 0.0F;
        for (int stage = 0; stage < layer->course.count; stage++) {
            const cumulus_easing *rate = &layer->course.stages[stage].precipitation;
            is_wet |= rate->from > 0.0 || rate->to > 0.0;
        }
        count += is_wet && can_precipitate(layer);
    }
    return count;
}

bool cml_precipitation_is_possible(const cumulus_weather *weather) {
    return count_wet_layers(weather) > 0;
}

double cml_precipitation_top_m(const cumulus_weather *weather) {
    double top_m = -INFINITY;
    for (int i = 0; weather && i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        const cml_map *map = cml_weather_map_for(weather, layer);
        double base_m = layer->now.base + (map && map->has_shape ? layer->now.thickness : 0.0);
        for (int storm = 0; storm < layer->storm_records.count; storm++) {
            base_m = fmax(base_m, layer->storm_records.all[storm].base_m);
        }
        top_m = is_precipitating(layer) ? fmax(top_m, base_m + MOST_PRECIPITATION_FADE_M) : top_m;
    }
    return top_m;
}

static bool is_near_a_storm(const cml_storm_records *storms, const cml_site *eye) {
    const cml_vector foot = cml_matrix_column(eye->planet_from_level, 3);
    bool is_near = false;
    for (int i = 0; i < storms->count; i++) {
        const struct storm_record *storm = &storms->all[i];
        is_near |=
            cml_vector_distance(foot, storms->feet[i]) <
            storm->tower_radius_m + STEEPEST_SLANT * fmax(storm->base_m - eye->altitude_m, 0.0);
    }
    return is_near;
}

bool cml_precipitation_may_reach(const cumulus_weather *weather, const cml_site *eye) {
    bool may_reach = false;
    for (int i = 0; weather && i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        may_reach |= is_precipitating(layer) &&
                     (!layer->storms || is_near_a_storm(&layer->storm_records, eye));
    }
    return may_reach && eye->altitude_m < cml_precipitation_top_m(weather);
}

uint64_t cml_precipitation_key(const cumulus_weather *weather) {
    uint64_t key = CML_HASH_START;
    for (int i = 0; weather && i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        const double settings[] = {layer->now.precipitation, layer->now.evaporation,
                                   weather->desc.freezing_level};
        if (is_precipitating(layer)) {
            key = cml_hash(cml_hash(key, settings, sizeof settings), layer->storm_records.all,
                           (size_t)layer->storm_records.count * sizeof *layer->storm_records.all);
        }
    }
    return key;
}

cumulus_result cml_precipitation_prepare(cumulus_weather *weather, cml_gl *gl) {
    cml_precipitation *own = &weather->precipitation;
    const int count = count_wet_layers(weather);
    if (count == 0) {
        return CUMULUS_OK;
    }
    CML_TRY(cml_kernels_prepare(gl, cml_kernels_weather_precipitation_map));
    CML_TRY(cml_buffer_provide(gl, CML_UNIFORM_BUFFER, sizeof(struct precipitation_record),
                               "precipitation", &own->buffer));
    if (own->sources.size[2] < count) {
        const int side = (int)weather->desc.resolution;
        const cml_texture_desc desc = {"sources of precipitation",
                                       FORMAT_RGBA16F,
                                       {side, side, count},
                                       CML_LAYERS,
                                       CML_ACCOUNT_FIELD};
        cml_texture made;
        CML_TRY(cml_textures_create(gl, &desc, 1, &made));
        cml_textures_destroy(gl, &own->sources, 1);
        own->sources = made;
    }
    return CUMULUS_OK;
}

void cml_precipitation_survey(cumulus_weather *weather, cml_gl *gl, const cml_shared_sets *shared,
                              const cml_site *eye) {
    cml_precipitation *own = &weather->precipitation;
    struct precipitation_record record = {.freezing_level_m = (float)weather->desc.freezing_level};
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        if (!is_precipitating(layer)) {
            continue;
        }
        const struct layer_record described = cml_weather_describe_at(weather, layer, eye);
        CML_DISPATCH_VARIANT(gl, weather_precipitation_map,
                             cml_kernels_weather_precipitation_map[layer->kind->form.form],
                             .size = {CML_XY(own->sources.size), 1}, .frame = shared->frame,
                             .weather = cml_builder_upload(&weather->builder, gl, &described,
                                                           cml_weather_map_for(weather, layer)),
                             .source_image = {&own->sources, CML_WRITE},
                             .parameters = {.slice = record.layer_count});
        record.layers[record.layer_count++] = (struct falling_layer_record){
            .wind = {described.wind_across[2], -described.wind_across[0]},
            .base_m = described.base_m,
            .evaporation_per_m = described.evaporation_per_m};
    }
    own->freezing_level_m = weather->desc.freezing_level;
    cml_buffer_fill(gl, &own->buffer, &record, sizeof record);
}

cml_precipitation_resources cml_precipitation_resources_of(const cml_precipitation *precipitation) {
    return (cml_precipitation_resources){.precipitation_block = {&precipitation->buffer, CML_READ},
                                         .sources = {&precipitation->sources, CML_LINEAR}};
}

void cml_precipitation_fill_froxels(const cml_precipitation *precipitation, cml_gl *gl,
                                    const cml_shared_sets *shared, const cml_texture *shafts,
                                    const int size[2]) {
    // It reads the light shafts through the image.
    cml_sky_resources sky = shared->sky;
    sky.shafts.texture = cml_texture_or(&cml_no_texture, CML_LIKE_SHAFTS);
    CML_DISPATCH(gl, weather_precipitation_shafts, .size = {CML_XY(size), 1},
                 .frame = shared->frame, .field = shared->field, .light = shared->light, .sky = sky,
                 .precipitation = cml_precipitation_resources_of(precipitation),
                 .shafts_image = {shafts, CML_WRITE});
}

void cml_precipitation_answer(cumulus_weather *weather, cml_gl *gl, const cml_site *eye,
                              const cml_buffer *questions, const cml_buffer *answers, int count) {
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        if (!is_precipitating(layer)) {
            continue;
        }
        const struct layer_record described = cml_weather_describe_at(weather, layer, eye);
        CML_DISPATCH_VARIANT(
            gl, weather_precipitation_query,
            cml_kernels_weather_precipitation_query[layer->kind->form.form], .size = {count, 1, 1},
            .weather = cml_builder_upload(&weather->builder, gl, &described,
                                          cml_weather_map_for(weather, layer)),
            .question_table = {questions, CML_READ}, .answer_table = {answers, CML_WRITE},
            .parameters = {.count = count,
                           .freezing_level_m = (float)weather->desc.freezing_level});
    }
}
