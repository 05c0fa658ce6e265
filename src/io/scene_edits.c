#include "scene_edits.h"

#include "file.h"
#include "placement.h"
#include "scene_refusal.h"

#include <stdlib.h>

static cumulus_result wrap_mesh(cml_io_place place, const cumulus_context *context,
                                const cml_io_section *section, cumulus_disturber *disturber) {
    char *path = cml_io_path_from(place.path, section->values.disturber.mesh);
    if (!path) {
        return CML_IO_FAIL_MEMORY(place);
    }
    cumulus_mesh_file *file = NULL;
    cumulus_mesh mesh;
    cumulus_mesh_init(&mesh, sizeof mesh);
    cumulus_io_error cause;
    cumulus_result result = cumulus_mesh_file_read(path, &file, &cause);
    if (result == CUMULUS_OK) {
        result = cumulus_mesh_file_get(file, &mesh, &cause);
    }
    if (result == CUMULUS_OK) {
        result =
            cml_io_relay(place, context, section, cumulus_disturber_set_mesh(disturber, &mesh));
    } else {
        cml_io_report(cml_io_at_line(place, cml_io_key_line(section, "mesh")), "%s", cause.message);
    }
    cumulus_mesh_file_destroy(file);
    free(path);
    return result;
}

static cumulus_result add_disturber(cml_io_place place, cumulus_context *context,
                                    const cml_io_section *section, cml_io_edits *edits) {
    const cml_io_disturber *given = &section->values.disturber;
    cumulus_disturber_desc desc = given->desc;
    if (!cml_io_key_line(section, "transform")) {
        cml_io_compose_transform(given->position, given->rotation, given->scale, desc.transform);
    }
    cumulus_disturber *disturber = NULL;
    const cumulus_result result = cumulus_disturber_create(context, &desc, &disturber);
    if (result != CUMULUS_OK) {
        return cml_io_relay(place, context, section, result);
    }
    edits->disturbers[edits->disturber_count++] = disturber;
    if (given->mesh) {
        return wrap_mesh(place, context, section, disturber);
    }
    return cml_io_relay(
        place, context, section,
        cumulus_disturber_set_capsule(disturber, given->from, given->to, given->radius));
}

cumulus_result cml_io_add_edits(cml_io_place place, const cml_io_document *document,
                                cumulus_context *context, cml_io_edits *edits) {
    cumulus_result result = CUMULUS_OK;
    for (size_t i = 0; i < document->count && result == CUMULUS_OK; i++) {
        const cml_io_section *section = &document->sections[i];
        if (section->kind == CML_IO_DISTURBER) {
            result = add_disturber(place, context, section, edits);
        } else if (section->kind == CML_IO_RIPPLE) {
            result = cml_io_relay(place, context, section,
                                  cumulus_ripple_create(context, &section->values.ripple,
                                                        &edits->ripples[edits->ripple_count]));
            edits->ripple_count += result == CUMULUS_OK;
        }
    }
    return result;
}

void cml_io_edits_destroy(cml_io_edits *edits) {
    while (edits->disturber_count > 0) {
        cumulus_disturber_destroy(edits->disturbers[--edits->disturber_count]);
    }
    while (edits->ripple_count > 0) {
        cumulus_ripple_destroy(edits->ripples[--edits->ripple_count]);
    }
}
