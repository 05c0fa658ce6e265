/* Loads a scene: checks all of its text, creates its objects, and hands them out. */
#include "io/scene/scene.h"

#include <stdlib.h>

_Static_assert(CML_IO_SCENE_VERSION == 1, "an empty scene states the version");
static const char EMPTY_SCENE[] = "[scene]\nversion = 1\n";

void cml_io_list_handles(cumulus_scene *scene) {
    size_t count = 0;
    for (cml_io_kind kind = 0; kind < CML_IO_KIND_COUNT; kind++) {
        for (size_t i = 0; i < scene->document.count; i++) {
            const cml_io_section *section = &scene->document.sections[i];
            const cml_io_kind listed = section->kind == CML_IO_SUN ? CML_IO_LIGHT : section->kind;
            if (section->handle && listed == kind) {
                scene->handles[count++] = section->handle;
            }
        }
        scene->first_handles[kind + 1] = count;
    }
}

static cumulus_result build(cml_io_location where, cumulus_scene *scene) {
    cml_io_document *document = &scene->document;
    CML_IO_TRY(cml_io_check_document(where, document));
    CML_IO_TRY(cml_io_check_sky(where, document));
    CML_IO_TRY(cml_io_check_billboard_sets(where, document));
    /* Finds a mistyped path before time is spent on the objects ahead of it. */
    CML_IO_TRY(cml_io_for_each_path(where, document, cml_io_try_asset));
    cml_io_add_implicit_weather(document);

    const cml_io_job job = cml_io_job_for(scene, where, document);
    CML_IO_TRY(cml_io_check_globe(&job));
    CML_IO_TRY(cml_io_create_objects(&job));
    cml_io_list_handles(scene);
    scene->view = cml_io_view_of(document);
    cml_io_place_camera(scene->context, document, &scene->view);
    scene->pass = cml_io_document_values(document, CML_IO_RENDER).render;

    /* Last, since destroying the scene would not bring back what the host had set. The schema has
     * the ranges of the light and the gains, so only the terrain can fail. */
    const cml_io_section *terrain = cml_io_document_find(document, CML_IO_TERRAIN, NULL);
    CML_IO_TRY(terrain ? cml_io_set_terrain(&job, terrain) : CUMULUS_OK);
    scene->has_set_terrain = terrain != NULL;
    const cumulus_ambient ambient = cml_io_document_values(document, CML_IO_AMBIENT).ambient;
    const cumulus_gains gains = cml_io_document_values(document, CML_IO_GAINS).gains;
    cumulus_result result = cumulus_context_set_ambient(scene->context, &ambient);
    result = result == CUMULUS_OK ? cumulus_context_set_gains(scene->context, &gains) : result;
    return result == CUMULUS_OK
               ? result
               : CML_IO_FAIL(where, result, "%s", cumulus_context_error(scene->context));
}

/* From `text`, or else from the file where.path. */
static cumulus_result open_scene(cml_io_location where, cumulus_context *context, const char *text,
                                 cumulus_scene **scene) {
    cumulus_scene *opened = calloc(1, sizeof *opened);
    if (!opened) {
        return CML_IO_FAIL_MEMORY(where);
    }
    opened->context = context;
    cumulus_result result = cml_io_document_read(where, text, &opened->document);
    if (result == CUMULUS_OK) {
        result = build(where, opened);
    }
    if (result != CUMULUS_OK) {
        cumulus_scene_destroy(opened);
        return result;
    }
    *scene = opened;
    return CUMULUS_OK;
}

cumulus_result cumulus_scene_load(cumulus_context *context, const char *path, cumulus_scene **scene,
                                  cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, context);
    CML_IO_REQUIRE_ARGUMENT(call, path);
    CML_IO_REQUIRE_ARGUMENT(call, scene);
    return open_scene((cml_io_location){path, 0, error}, context, NULL, scene);
}

cumulus_result cumulus_scene_create(cumulus_context *context, cumulus_scene **scene,
                                    cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, context);
    CML_IO_REQUIRE_ARGUMENT(call, scene);
    return open_scene(call, context, EMPTY_SCENE, scene);
}

void cumulus_scene_destroy(cumulus_scene *scene) {
    if (!scene) {
        return;
    }
    for (size_t i = scene->document.count; i-- > 0;) {
        cml_io_destroy_object(&scene->document.sections[i]);
    }
    if (scene->has_set_terrain) {
        cumulus_context_set_terrain(scene->context, NULL);
    }
    cml_io_document_release(&scene->document);
    free(scene);
}

cumulus_result cumulus_scene_update(cumulus_scene *scene, double time, uint32_t waits,
                                    cumulus_io_error *error) {
    CML_IO_REQUIRE_HANDLE(((cml_io_location){__func__, 0, error}), scene);
    cumulus_result first = CUMULUS_OK;
    for (size_t i = 0; i < scene->document.count; i++) {
        cumulus_sequence *sequence = scene->document.sections[i].sequence;
        if (sequence) {
            const bool has_failed = first != CUMULUS_OK;
            const cumulus_result result =
                cumulus_sequence_update(sequence, time, waits, has_failed ? NULL : error);
            first = has_failed ? first : result;
        }
    }
    return first;
}

static void *handle_at(const cumulus_scene *scene, cml_io_kind kind, size_t index) {
    if (!scene || index >= scene->first_handles[kind + 1] - scene->first_handles[kind]) {
        return NULL;
    }
    return scene->handles[scene->first_handles[kind] + index];
}

cumulus_volume *cumulus_scene_volume(const cumulus_scene *scene, size_t index) {
    return handle_at(scene, CML_IO_CLOUD, index);
}

cumulus_light *cumulus_scene_light(const cumulus_scene *scene, size_t index) {
    return handle_at(scene, CML_IO_LIGHT, index);
}

cumulus_disturber *cumulus_scene_disturber(const cumulus_scene *scene, size_t index) {
    return handle_at(scene, CML_IO_DISTURBER, index);
}

cumulus_ripple *cumulus_scene_ripple(const cumulus_scene *scene, size_t index) {
    return handle_at(scene, CML_IO_RIPPLE, index);
}

cumulus_billboards *cumulus_scene_billboards(const cumulus_scene *scene, size_t index) {
    return handle_at(scene, CML_IO_BILLBOARDS, index);
}

cumulus_weather *cumulus_scene_weather(const cumulus_scene *scene) {
    return handle_at(scene, CML_IO_WEATHER, 0);
}

cumulus_atmosphere *cumulus_scene_atmosphere(const cumulus_scene *scene) {
    return handle_at(scene, CML_IO_ATMOSPHERE, 0);
}
