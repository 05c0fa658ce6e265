/* How a scene asks to be viewed: [scene], [camera] and [render]. */
#include "io/scene/scene.h"
#include "io/structs.h"

#include <stdlib.h>
#include <string.h>

static const cml_growable VIEW = CML_IO_STRUCT(cumulus_scene_view, exposure);
static const cml_growable PASS = CML_IO_STRUCT(cumulus_pass_desc, time_budget);

cumulus_scene_view cml_io_view_of(const cml_io_document *document) {
    const cml_io_values picture = cml_io_document_values(document, CML_IO_SCENE);
    const cml_io_values camera = cml_io_document_values(document, CML_IO_CAMERA);
    const cml_io_automatic exposure = picture.scene.exposure;
    cumulus_scene_view view = {
        .struct_size = sizeof view,
        .fov_y = cml_io_radians(camera.camera.fov_y),
        .time = picture.scene.time,
        .exposure = exposure.is_automatic ? 1.0 : exposure.number,
        .auto_exposure = exposure.is_automatic,
    };
    memcpy(view.background, picture.scene.background, sizeof view.background);
    memcpy(view.position, camera.camera.position, sizeof view.position);
    memcpy(view.target, camera.camera.target, sizeof view.target);
    return view;
}

void cml_io_read_back_view(const cml_io_job *job, const cumulus_scene_view *view) {
    cml_io_values picture = cml_io_document_values(job->document, CML_IO_SCENE);
    memcpy(picture.scene.background, view->background, sizeof view->background);
    picture.scene.time = view->time;
    picture.scene.exposure = (cml_io_automatic){
        .number = view->auto_exposure ? 0.0 : view->exposure, .is_automatic = view->auto_exposure};
    cml_io_document_update(job->document, CML_IO_SCENE, &picture);

    cml_io_values camera = cml_io_document_values(job->document, CML_IO_CAMERA);
    memcpy(camera.camera.position, view->position, sizeof view->position);
    memcpy(camera.camera.target, view->target, sizeof view->target);
    camera.camera.fov_y = cml_io_find_degrees(view->fov_y, false, camera.camera.fov_y);
    cml_io_document_update(job->document, CML_IO_CAMERA, &camera);
}

void cumulus_scene_view_init(cumulus_scene_view *view, size_t size) {
    const cumulus_scene_view defaults = cml_io_view_of(&(cml_io_document){0});
    cml_growable_init(&(cml_growable){.defaults = &defaults, .size = sizeof defaults}, view, size);
}

/* Checks values against the ranges of the scene format, by formatting and parsing each. */
static cumulus_result check_values(cml_io_location where, const cml_io_section *section) {
    cml_io_values values = section->values;
    cumulus_result result = CUMULUS_OK;
    for (const cml_io_key *key = cml_io_schema_of(section->kind)->keys;
         key->name && result == CUMULUS_OK; key++) {
        cml_io_string text = {0};
        cml_io_write_value(key, &values, &text);
        result = text.text ? cml_io_read_value(where, key, text.text, &values)
                           : CML_IO_FAIL_MEMORY(where);
        free(text.text);
    }
    return cml_io_as_argument_error(result == CUMULUS_OK ? cml_io_check_section(where, section)
                                                         : result);
}

static cumulus_scene_view view_for_host(const cumulus_scene *scene) {
    const cml_io_space space = cml_io_space_of(scene->context);
    cumulus_scene_view view = scene->view;
    cml_io_position_to_host(&space, view.position);
    cml_io_position_to_host(&space, view.target);
    return view;
}

cumulus_result cumulus_scene_get_view(const cumulus_scene *scene, cumulus_scene_view *view,
                                      cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    cumulus_scene_view known = view_for_host(scene);
    float suggested = 1.0F;
    /* It fails only if the origin has moved out of the camera's range, where no frame is drawn. */
    if (known.auto_exposure &&
        cumulus_context_suggest_exposure(scene->context, known.position, known.time, &suggested) ==
            CUMULUS_OK) {
        known.exposure = suggested;
    }
    return CML_IO_WRITE_STRUCT(call, &VIEW, &known, view);
}

static cumulus_result take_view(cml_io_location where, cumulus_scene *scene,
                                cumulus_scene_view *view) {
    cml_io_section sections[2];
    cml_io_document described = {.sections = sections};
    const cml_io_job job = cml_io_job_for(scene, where, &described);
    cml_io_position_to_file(&job.space, scene->view.position, view->position);
    cml_io_position_to_file(&job.space, scene->view.target, view->target);
    cml_io_read_back_view(&job, view);
    for (size_t i = 0; i < described.count; i++) {
        CML_IO_TRY(check_values(where, &sections[i]));
    }
    scene->view = cml_io_view_of(&described);
    return CUMULUS_OK;
}

cumulus_result cumulus_scene_set_view(cumulus_scene *scene, const cumulus_scene_view *view,
                                      cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    cumulus_scene_view full = view_for_host(scene);
    full.auto_exposure = 0; /* a host that does not know the field means its `exposure` */
    CML_IO_TRY(CML_IO_READ_STRUCT(call, &VIEW, view, &full));
    if (full.auto_exposure > 1) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "cumulus_scene_view.auto_exposure is %u; it must be 0 or 1",
                           (unsigned)full.auto_exposure);
    }
    return take_view(call, scene, &full);
}

cumulus_result cumulus_scene_get_pass(const cumulus_scene *scene, cumulus_pass_desc *desc,
                                      cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    return CML_IO_WRITE_STRUCT(call, &PASS, &scene->pass, desc);
}

cumulus_result cumulus_scene_set_pass(cumulus_scene *scene, const cumulus_pass_desc *desc,
                                      cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    cml_io_section section = cml_io_section_of(CML_IO_RENDER);
    section.values.render = scene->pass;
    CML_IO_TRY(CML_IO_READ_STRUCT(call, &PASS, desc, &section.values.render));
    if (section.values.render.kind != CUMULUS_PASS_VIEW) {
        return CML_IO_FAIL(call, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "cumulus_pass_desc.kind is %u, but a scene's is CUMULUS_PASS_VIEW",
                           (unsigned)section.values.render.kind);
    }
    CML_IO_TRY(check_values(call, &section));
    scene->pass = section.values.render;
    return CUMULUS_OK;
}
