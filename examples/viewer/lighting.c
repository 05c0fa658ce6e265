#include "lighting.h"

#include "shader_program.h"
#include "shaders/units.h"

#include <math.h>

/* Metres. A directional light is a lamp that is this far away. */
static const double FAR_OFF = 1e8;

typedef struct lamp_table {
    int count;
    float places[MOST_LIT_LAMPS][4];
    float directions[MOST_LIT_LAMPS][4];
    float intensities[MOST_LIT_LAMPS][4];
} lamp_table;

static double length_of(const float vector[3]) {
    return hypotf(hypotf(vector[0], vector[1]), vector[2]);
}

/* Without an atmosphere, the key light is one of the scene's. */
static bool is_key(const lighting *light, const cumulus_light_desc *desc) {
    double cosine = 0.0;
    for (int axis = 0; axis < 3; ++axis) {
        cosine += light->sunlight.to_key[axis] * desc->to_light[axis] / length_of(desc->to_light);
    }
    return desc->type == CUMULUS_LIGHT_DIRECTIONAL &&
           !cumulus_scene_atmosphere(light->set->scene) && cosine > 0.99999;
}

static void add_lamp(lamp_table *table, const cumulus_light_desc *desc,
                     const cumulus_scene_view *view) {
    float *place = table->places[table->count];
    float *direction = table->directions[table->count];
    float *intensity = table->intensities[table->count];
    ++table->count;
    const bool is_far = desc->type == CUMULUS_LIGHT_DIRECTIONAL;
    for (int axis = 0; axis < 3; ++axis) {
        place[axis] = (float)(is_far ? FAR_OFF * desc->to_light[axis] / length_of(desc->to_light)
                                     : desc->position[axis] - view->position[axis]);
        direction[axis] = (float)(desc->direction[axis] / length_of(desc->direction));
        intensity[axis] =
            (float)(view->exposure *
                    (is_far ? desc->irradiance[axis] * FAR_OFF * FAR_OFF : desc->intensity[axis]));
    }
    place[3] = is_far ? (float)(10.0 * FAR_OFF) : desc->range;
    direction[3] = -3.0f;
    intensity[3] = -2.0f;
    if (desc->type == CUMULUS_LIGHT_SPOT) {
        direction[3] = cosf(desc->outer_angle);
        intensity[3] = fmaxf(cosf(desc->inner_angle), direction[3] + 1e-6f);
    } else if (desc->type == CUMULUS_LIGHT_AREA) {
        direction[3] = 0.0f;
        intensity[3] = 1.0f;
    }
}

static void add_strikes(lamp_table *table, const stage *set) {
    const cumulus_weather *weather = cumulus_scene_weather(set->scene);
    const double now = set->view.time;
    cumulus_strike strike;
    cumulus_strike_init(&strike, sizeof strike);
    strike.time = now - CUMULUS_LONGEST_STRIKE;
    uint32_t is_found = 0;
    while (weather && table->count < MOST_LIT_LAMPS &&
           cumulus_weather_find_strike(weather, strike.time, now, &strike, &is_found) ==
               CUMULUS_OK &&
           is_found) {
        cumulus_light_desc desc;
        cumulus_light_desc_init(&desc, sizeof desc);
        if (cumulus_weather_get_strike_light(weather, &strike, now, &desc) == CUMULUS_OK) {
            add_lamp(table, &desc, &set->view);
        }
    }
}

static void apply_lamps(const lighting *light) {
    lamp_table table = {0};
    const cumulus_scene *scene = light->set->scene;
    for (size_t index = 0; table.count < MOST_LIT_LAMPS && cumulus_scene_light(scene, index);
         ++index) {
        cumulus_light_desc desc;
        cumulus_light_desc_init(&desc, sizeof desc);
        cumulus_light_get(cumulus_scene_light(scene, index), &desc);
        if (!is_key(light, &desc)) {
            add_lamp(&table, &desc, &light->set->view);
        }
    }
    add_strikes(&table, light->set);
    glUniform1i(uniform_named("lamp_count"), table.count);
    glUniform4fv(uniform_named("lamp_places"), MOST_LIT_LAMPS, table.places[0]);
    glUniform4fv(uniform_named("lamp_directions"), MOST_LIT_LAMPS, table.directions[0]);
    glUniform4fv(uniform_named("lamp_intensities"), MOST_LIT_LAMPS, table.intensities[0]);
}

/* The shaders' points are from the eye, so that floats are enough for them anywhere. */
static void apply_shadow(const cumulus_pass_outputs *shadow, const double eye[3]) {
    const double *from_world = shadow->shadow_from_world;
    float from_eye[16];
    for (int index = 0; index < 12; ++index) {
        from_eye[index] = (float)from_world[index];
    }
    for (int row = 0; row < 4; ++row) {
        from_eye[12 + row] = (float)(from_world[row] * eye[0] + from_world[4 + row] * eye[1] +
                                     from_world[8 + row] * eye[2] + from_world[12 + row]);
    }
    glUniformMatrix4fv(uniform_named("shadow_from_eye"), 1, GL_FALSE, from_eye);
    bind_texture(UNIT_SHADOW, GL_TEXTURE_2D, shadow->shadow_texture);
    bind_texture(UNIT_SHADOW_DEPTH, GL_TEXTURE_2D_ARRAY, shadow->depth_texture);
}

static void apply_exposed(const char *name, const float *colours, int count, double exposure) {
    float exposed[27];
    for (int index = 0; index < 3 * count; ++index) {
        exposed[index] = (float)(colours[index] * exposure);
    }
    glUniform3fv(uniform_named(name), count, exposed);
}

void lighting_apply(const lighting *light) {
    const cumulus_scene_view *view = &light->set->view;
    glUniformMatrix4fv(uniform_named("clip_from_eye"), 1, GL_FALSE, light->clip_from_eye);
    glUniform3fv(uniform_named("to_key"), 1, light->sunlight.to_key);
    apply_exposed("key_irradiance", light->sunlight.key_irradiance, 1, view->exposure);
    apply_exposed("ambient", light->environment.ambient, 9, light->ambient_exposure);
    bind_texture(UNIT_ENVIRONMENT, GL_TEXTURE_CUBE_MAP, light->environment.environment_texture);
    apply_shadow(&light->shadow, view->position);
    apply_lamps(light);
}

void lighting_apply_veil(const cumulus_pass_outputs *view) {
    bind_texture(UNIT_CLOUD_COLOUR, GL_TEXTURE_2D, view->colour_texture);
    bind_texture(UNIT_CLOUD_DEPTH, GL_TEXTURE_2D_ARRAY, view->depth_texture);
    bind_texture(UNIT_HAZE, GL_TEXTURE_3D, view->haze_texture);
}
