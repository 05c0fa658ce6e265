/* Saves a scene: reads its objects back into a copy of its document, and writes that. */
#include "io/scene/scene.h"
#include "io/system.h"

#include <stdlib.h>

static void read_back(const cml_io_job *job, const cumulus_scene *scene) {
    cml_io_read_back_view(job, &scene->view);
    cml_io_read_back_globe(job, &scene->view);
    cml_io_document_update(job->document, CML_IO_RENDER, &(cml_io_values){.render = scene->pass});

    cml_io_values live = cml_io_schema_defaults(CML_IO_AMBIENT);
    cumulus_context_get_ambient(job->context, &live.ambient);
    cml_io_document_update(job->document, CML_IO_AMBIENT, &live);
    live = cml_io_schema_defaults(CML_IO_GAINS);
    cumulus_context_get_gains(job->context, &live.gains);
    cml_io_document_update(job->document, CML_IO_GAINS, &live);

    cml_io_read_back_objects(job);
    if (job->document->count == 0) {
        cml_io_document_ensure(job->document, CML_IO_SCENE); /* an empty file is refused */
    }
}

/* The API takes a few values that the format does not, such as a direction longer than 1e12. */
static cumulus_result check_readable(cml_io_location where, const char *text) {
    cml_io_document document = {0};
    cumulus_result result = cml_io_document_read(where, text, &document);
    if (result == CUMULUS_OK) {
        result = cml_io_check_document(where, &document);
    }
    cml_io_document_release(&document);
    if (result != CUMULUS_OK) {
        cml_io_report_more(where, "; so the scene is not saved");
    }
    return cml_io_as_argument_error(result);
}

cumulus_result cumulus_scene_save(const cumulus_scene *scene, const char *path,
                                  cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, scene);
    CML_IO_REQUIRE_ARGUMENT(call, path);
    CML_IO_TRY(cumulus_scene_check_output(scene, path, error));
    const cml_io_location where = {path, 0, error};
    cml_io_document draft;
    CML_IO_TRY(cml_io_document_draft(where, &scene->document, &draft));
    const cml_io_job job = cml_io_job_for(scene, where, &draft);
    read_back(&job, scene);

    char *folder = NULL;
    cml_io_string text = {0};
    cumulus_result result = cml_io_folder_of(where, path, &folder);
    if (result == CUMULUS_OK) {
        result = cml_io_write_document(where, &draft, folder, &text);
    }
    if (result == CUMULUS_OK) {
        result = check_readable(where, text.text);
    }
    if (result == CUMULUS_OK) {
        result = cml_io_replace_file(where, text.text, text.length);
    }
    free(text.text);
    free(folder);
    free(draft.sections);
    return result;
}
