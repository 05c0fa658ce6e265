/* Makes a scene file's volumes and lights in a context, once all of its text has passed. */
#include "file.h"
#include "placement.h"
#include "scene_billboards.h"
#include "scene_document.h"
#include "scene_edits.h"
#include "scene_refusal.h"
#include "scene_rules.h"
#include "scene_sky.h"
#include "scene_source.h"
#include "scene_weather.h"
#include "sized.h"

#include <stdlib.h>
#include <string.h>

struct cumulus_scene {
    cumulus_context *context;
    cumulus_scene_view view;
    cumulus_pass_desc pass;
    cumulus_ambient ambient;
    cumulus_gains gains;
    cumulus_atmosphere *atmosphere;
    size_t volume_count;
    size_t light_count;
    cml_io_edits edits;
    cumulus_volume *volumes[CUMULUS_MAX_VOLUMES];
    cumulus_light *lights[CUMULUS_MAX_LIGHTS + 1]; /* each [light], and [sun] */
    cumulus_weather *weather;
    cumulus_billboards *billboards[CUMULUS_MAX_BILLBOARD_SETS];
};

static void take_picture_settings(const cml_io_values *values, cumulus_scene_view *view) {
    memcpy(view->background, values->scene.background, sizeof view->background);
    view->exposure = values->scene.exposure;
    view->time = values->scene.time;
}

/* The default target is a direction, so it moves with the camera. */
static void take_camera(const cml_io_values *values, bool has_target, cumulus_scene_view *view) {
    for (int axis = 0; axis < 3; axis++) {
        view->position[axis] = values->camera.position[axis];
        view->target[axis] = values->camera.target[axis] + (has_target ? 0 : view->position[axis]);
    }
    view->fov_y = cml_io_radians(values->camera.fov_y);
}

void cumulus_scene_view_init(cumulus_scene_view *view, size_t size) {
    const cml_io_values scene = cml_io_schema_defaults(CML_IO_SCENE);
    const cml_io_values camera = cml_io_schema_defaults(CML_IO_CAMERA);
    cumulus_scene_view defaults = {.struct_size = sizeof defaults};
    take_picture_settings(&scene, &defaults);
    take_camera(&camera, false, &defaults);
    cml_io_sized_init(view, size, &defaults);
}

static cumulus_result add_light(cml_io_place place, cumulus_scene *scene,
                                const cml_io_section *section, const cumulus_light_desc *desc) {
    cumulus_result result =
        cumulus_light_create(scene->context, desc, &scene->lights[scene->light_count]);
    scene->light_count += result == CUMULUS_OK;
    return cml_io_relay(place, scene->context, section, result);
}

static cumulus_result add_sun(cml_io_place place, cumulus_scene *scene,
                              const cml_io_section *section) {
    const cml_io_values *values = &section->values;
    cumulus_light_desc desc;
    cumulus_light_desc_init(&desc, sizeof desc);
    cml_io_direction_from_angles(values->sun.elevation, values->sun.azimuth, desc.to_light);
    memcpy(desc.irradiance, values->sun.irradiance, sizeof desc.irradiance);
    return add_light(place, scene, section, &desc);
}

static cumulus_result add_named_light(cml_io_place place, cumulus_scene *scene,
                                      const cml_io_section *section) {
    const cml_io_light *light = &section->values.light;
    cumulus_light_desc desc = light->desc;
    /* With no inner angle, the outer quarter of the cone fades. */
    const double inner_angle =
        cml_io_key_line(section, "inner_angle") ? light->inner_angle : 0.75 * light->outer_angle;
    desc.inner_angle = (float)cml_io_radians(inner_angle);
    desc.outer_angle = (float)cml_io_radians(light->outer_angle);
    return add_light(place, scene, section, &desc);
}

static cumulus_result fill_from_file(cml_io_place place, const cumulus_scene *scene,
                                     const cml_io_section *section, cumulus_volume *volume) {
    const cml_io_cloud *cloud = &section->values.cloud;
    char *path = cml_io_path_from(place.path, cloud->file);
    if (!path) {
        return CML_IO_FAIL_MEMORY(place);
    }
    cumulus_grid_file_desc desc;
    cumulus_grid_file_desc_init(&desc, sizeof desc);
    memcpy(desc.cells, cloud->cells, sizeof desc.cells);
    desc.cell_size = cloud->voxel_size;

    cumulus_grid_file *file = NULL;
    cumulus_grid grid;
    cumulus_grid_init(&grid, sizeof grid);
    cumulus_io_error cause;
    cumulus_result result = cumulus_grid_file_read(path, &desc, &file, &cause);
    if (result == CUMULUS_OK) {
        result = cumulus_grid_file_get(file, &grid, &cause);
    }
    if (result == CUMULUS_OK) {
        result =
            cml_io_relay(place, scene->context, section, cumulus_volume_set_grid(volume, &grid));
    } else {
        cml_io_report(cml_io_at_line(place, cml_io_key_line(section, "file")), "%s", cause.message);
    }
    cumulus_grid_file_destroy(file);
    free(path);
    return result;
}

static cumulus_result add_cloud(cml_io_place place, cumulus_scene *scene,
                                const cml_io_section *section) {
    const cml_io_cloud *cloud = &section->values.cloud;
    cumulus_volume_desc desc = cloud->volume;
    if (!cml_io_key_line(section, "transform")) {
        cml_io_compose_transform(cloud->position, cloud->rotation, cloud->scale, desc.transform);
    }
    if (cml_io_key_line(section, "anisotropy") && !cml_io_key_line(section, "phase")) {
        desc.phase = CUMULUS_PHASE_HENYEY_GREENSTEIN;
    }
    cumulus_volume *volume = NULL;
    cumulus_result result = cumulus_volume_create(scene->context, &desc, &volume);
    if (result != CUMULUS_OK) {
        return cml_io_relay(place, scene->context, section, result);
    }
    scene->volumes[scene->volume_count++] = volume;
    if (cloud->file) {
        return fill_from_file(place, scene, section, volume);
    }
    if (cloud->mesh) {
        return cml_io_fill_from_mesh(place, section, scene->context, volume);
    }
    if (cml_io_is_grown(section)) {
        return cml_io_relay(place, scene->context, section,
                            cml_io_fill_from_automaton(section, volume));
    }
    cumulus_shape shape = cloud->shape;
    shape.cell_size = (float)cloud->voxel_size;
    return cml_io_relay(place, scene->context, section, cumulus_volume_set_shape(volume, &shape));
}

static cumulus_result add_section(cml_io_place place, cumulus_scene *scene,
                                  const cml_io_section *section) {
    switch (section->kind) {
    case CML_IO_SCENE:
        take_picture_settings(&section->values, &scene->view);
        return CUMULUS_OK;
    case CML_IO_CAMERA:
        take_camera(&section->values, cml_io_key_line(section, "target") != 0, &scene->view);
        return CUMULUS_OK;
    case CML_IO_AMBIENT:
        scene->ambient = section->values.ambient;
        return CUMULUS_OK;
    case CML_IO_GAINS:
        scene->gains = section->values.gains;
        return CUMULUS_OK;
    case CML_IO_RENDER:
        scene->pass = section->values.render;
        return CUMULUS_OK;
    case CML_IO_SUN:
        return scene->atmosphere ? CUMULUS_OK : add_sun(place, scene, section);
    case CML_IO_LIGHT:
        return add_named_light(place, scene, section);
    case CML_IO_CLOUD:
        return add_cloud(place, scene, section);
    default:
        return CUMULUS_OK;
    }
}

static cumulus_result build(cml_io_place place, const cml_io_document *document,
                            cumulus_scene *scene) {
    cumulus_scene_view_init(&scene->view, sizeof scene->view);
    scene->pass = cml_io_schema_defaults(CML_IO_RENDER).render;
    scene->ambient = cml_io_schema_defaults(CML_IO_AMBIENT).ambient;
    scene->gains = cml_io_schema_defaults(CML_IO_GAINS).gains;

    cumulus_result result = CUMULUS_OK;
    for (size_t i = 0; i < document->count && result == CUMULUS_OK; i++) {
        result = cml_io_check_section(place, &document->sections[i]);
    }
    if (result == CUMULUS_OK) {
        result = cml_io_add_sky(place, document, scene->context, &scene->atmosphere);
    }
    for (size_t i = 0; i < document->count && result == CUMULUS_OK; i++) {
        result = add_section(place, scene, &document->sections[i]);
    }
    if (result == CUMULUS_OK) {
        result = cml_io_add_edits(place, document, scene->context, &scene->edits);
    }
    if (result == CUMULUS_OK) {
        result = cml_io_add_weather(place, document, scene->context, &scene->weather);
    }
    if (result == CUMULUS_OK) {
        result = cml_io_add_billboards(place, document, scene->context, scene->volumes,
                                       scene->billboards);
    }
    if (result != CUMULUS_OK) {
        return result;
    }
    /* Last, since destroying the scene would not undo them. The schema has their ranges. */
    result = cumulus_context_set_ambient(scene->context, &scene->ambient);
    if (result == CUMULUS_OK) {
        result = cumulus_context_set_gains(scene->context, &scene->gains);
    }
    if (result != CUMULUS_OK) {
        cml_io_report(place, "%s", cumulus_context_error(scene->context));
    }
    return result;
}

cumulus_result cumulus_scene_load(cumulus_context *context, const char *path, cumulus_scene **scene,
                                  cumulus_io_error *error) {
    const cml_io_place call = {__func__, 0, error};
    if (!context) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_NULL_HANDLE, "context is NULL");
    }
    if (!path || !scene) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT, "%s is NULL",
                           path ? "scene" : "path");
    }
    const cml_io_place place = {path, 0, error};
    cumulus_scene *loaded = calloc(1, sizeof *loaded);
    if (!loaded) {
        return CML_IO_FAIL_MEMORY(place);
    }
    loaded->context = context;

    cml_io_document document = {0};
    cumulus_result result = cml_io_document_read(place, &document);
    if (result == CUMULUS_OK) {
        result = build(place, &document, loaded);
    }
    cml_io_document_release(&document);
    if (result != CUMULUS_OK) {
        cumulus_scene_destroy(loaded);
        return result;
    }
    *scene = loaded;
    return CUMULUS_OK;
}

void cumulus_scene_destroy(cumulus_scene *scene) {
    if (!scene) {
        return;
    }
    cumulus_weather_destroy(scene->weather);
    for (size_t i = 0; i < CUMULUS_MAX_BILLBOARD_SETS; i++) {
        cumulus_billboards_destroy(scene->billboards[i]);
    }
    for (size_t i = 0; i < scene->volume_count; i++) {
        cumulus_volume_destroy(scene->volumes[i]);
    }
    for (size_t i = 0; i < scene->light_count; i++) {
        cumulus_light_destroy(scene->lights[i]);
    }
    cml_io_edits_destroy(&scene->edits);
    cumulus_atmosphere_destroy(scene->atmosphere);
    free(scene);
}

cumulus_result cumulus_scene_get_view(const cumulus_scene *scene, cumulus_scene_view *view,
                                      cumulus_io_error *error) {
    const cml_io_place call = {__func__, 0, error};
    if (!scene) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_NULL_HANDLE, "scene is NULL");
    }
    return cml_io_sized_write(call, "cumulus_scene_view", &scene->view, view);
}

cumulus_result cumulus_scene_get_pass(const cumulus_scene *scene, cumulus_pass_desc *desc,
                                      cumulus_io_error *error) {
    const cml_io_place call = {__func__, 0, error};
    if (!scene) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_NULL_HANDLE, "scene is NULL");
    }
    return cml_io_sized_write(call, "cumulus_pass_desc", &scene->pass, desc);
}

cumulus_weather *cumulus_scene_weather(const cumulus_scene *scene) {
    return scene ? scene->weather : NULL;
}

cumulus_volume *cumulus_scene_volume(const cumulus_scene *scene, size_t index) {
    return scene && index < scene->volume_count ? scene->volumes[index] : NULL;
}

cumulus_billboards *cumulus_scene_billboards(const cumulus_scene *scene, size_t index) {
    return scene && index < CUMULUS_MAX_BILLBOARD_SETS ? scene->billboards[index] : NULL;
}

cumulus_atmosphere *cumulus_scene_atmosphere(const cumulus_scene *scene) {
    return scene ? scene->atmosphere : NULL;
}

cumulus_light *cumulus_scene_light(const cumulus_scene *scene, size_t index) {
    return scene && index < scene->light_count ? scene->lights[index] : NULL;
}

cumulus_disturber *cumulus_scene_disturber(const cumulus_scene *scene, size_t index) {
    return scene && index < scene->edits.disturber_count ? scene->edits.disturbers[index] : NULL;
}

cumulus_ripple *cumulus_scene_ripple(const cumulus_scene *scene, size_t index) {
    return scene && index < scene->edits.ripple_count ? scene->edits.ripples[index] : NULL;
}
