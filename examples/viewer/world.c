#include "world.h"

#include "complain.h"
#include "daytime.h"
#include "pilot.h"
#include "table_cache.h"

#include <stdlib.h>

bool world_add(world *sky, const char *kind, const char *const *keys) {
    cumulus_scene *scene = sky->set.scene;
    const bool had_atmosphere = cumulus_scene_atmosphere(scene) != NULL;
    cumulus_io_error error;
    if (cumulus_scene_add(scene, kind, NULL, keys, NULL, &error) != CUMULUS_OK) {
        return COMPLAIN("%s", error.message);
    }
    sky->is_edited = true;
    if (had_atmosphere || !cumulus_scene_atmosphere(scene)) {
        return true;
    }
    sky->hour = (float)daytime_hour(&sky->set);
    return stage_check(&sky->set, table_cache_provide(cumulus_scene_atmosphere(scene)));
}

bool world_remove(world *sky, const void *handle) {
    cumulus_io_error error;
    sky->is_edited = true;
    return cumulus_scene_remove(sky->set.scene, handle, &error) == CUMULUS_OK ||
           COMPLAIN("%s", error.message);
}

cumulus_weather *world_weather(world *sky) {
    const cumulus_scene *scene = sky->set.scene;
    return cumulus_scene_weather(scene) || world_add(sky, "weather", NULL)
               ? cumulus_scene_weather(scene)
               : NULL;
}

/* A scene has none unless it names one, and the library's defaults do. */
static bool add_moon(const stage *set) {
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    return stage_check(
        set, cumulus_atmosphere_set_heavens(cumulus_scene_atmosphere(set->scene), &heavens));
}

/* An afternoon over the bay, with the clouds clear of the peaks. */
static bool make_default_sky(world *sky) {
    stage *set = &sky->set;
    if (!world_add(sky, "atmosphere", (const char *[]){"visibility", "120000", NULL}) ||
        !world_add(sky, "weather", NULL) || !add_moon(set) || !daytime_set_hour(set, 15.7)) {
        return false;
    }
    cumulus_layer layers[2];
    for (size_t index = 0; index < 2; ++index) {
        cumulus_layer_init(&layers[index], sizeof layers[index]);
        cumulus_weather_get_layer(cumulus_scene_weather(set->scene), index, &layers[index]);
    }
    layers[0].base = 1700.0f;
    layers[0].coverage = 0.28f;
    pilot_place(&set->view, (const double[3]){600.0, 750.0, 2500.0});
    pilot_face(&set->view, (bearing){4.0 * DEGREE, -8.0 * DEGREE});
    set->view.fov_y = 50.0 * DEGREE;
    set->view.auto_exposure = 1;
    set->view.time = -280.0; /* a tall cloud is then over the head of the bay */
    return stage_check(
        set, cumulus_weather_set_layers(cumulus_scene_weather(set->scene), layers, 2, 0.0));
}

static bool create_pass(const stage *set, cumulus_pass_kind kind, cumulus_pass **pass) {
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    return stage_check(set, cumulus_pass_create(set->context, &desc, pass));
}

static bool equip(world *sky) {
    const stage *set = &sky->set;
    if (cumulus_scene_atmosphere(set->scene)) {
        sky->hour = (float)daytime_hour(set);
        sky->has_terrain = !level_is_centred(set->context) && set->view.position[1] >= 0.0;
    }
    sky->is_edited = false;
    return create_pass(set, CUMULUS_PASS_VIEW, &sky->view_pass) &&
           create_pass(set, CUMULUS_PASS_SHADOW, &sky->shadow_pass) &&
           create_pass(set, CUMULUS_PASS_ENVIRONMENT, &sky->ground_environment.pass) &&
           create_pass(set, CUMULUS_PASS_ENVIRONMENT, &sky->flight_environment.pass) &&
           stage_check(set, cumulus_query_create(set->context, &sky->dials.query)) &&
           flight_create(&sky->trip, set);
}

world *world_open(const char *path, const stage_options *options) {
    world *sky = calloc(1, sizeof *sky);
    if (!sky) {
        complain("no memory for a scene");
        return NULL;
    }
    if (stage_open(&sky->set, path, options) && (path || make_default_sky(sky)) && equip(sky)) {
        return sky;
    }
    world_close(sky);
    return NULL;
}

void world_close(world *sky) {
    if (sky) {
        stage_close(&sky->set);
        free(sky);
    }
}

bool world_save(world *sky, const char *path) {
    stage *set = &sky->set;
    cumulus_io_error error;
    if (cumulus_scene_set_view(set->scene, &set->view, &error) != CUMULUS_OK ||
        cumulus_scene_set_pass(set->scene, &set->pass_desc, &error) != CUMULUS_OK ||
        cumulus_scene_save(set->scene, path, &error) != CUMULUS_OK) {
        return COMPLAIN("%s", error.message);
    }
    sky->is_edited = false;
    return true;
}
