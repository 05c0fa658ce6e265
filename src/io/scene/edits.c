/* The [disturber] and [ripple] sections. */
#include "io/scene/objects.h"

cumulus_result cml_io_create_disturber(const cml_io_job *job, cml_io_section *section) {
    cml_io_disturber given = section->values.disturber;
    cml_io_transform_to_host(&job->space, given.desc.transform);
    cml_io_vector_to_host(&job->space, given.desc.velocity);
    cumulus_disturber *disturber = NULL;
    cumulus_result result = cumulus_disturber_create(job->context, &given.desc, &disturber);
    section->handle = disturber;
    if (result == CUMULUS_OK && given.mesh) {
        cumulus_mesh_file *file = NULL;
        cumulus_mesh mesh;
        CML_IO_TRY(cml_io_section_mesh(job, section, &file, &mesh));
        result = cumulus_disturber_set_mesh(disturber, &mesh);
        cumulus_mesh_file_destroy(file);
    } else if (result == CUMULUS_OK) {
        cml_io_reorient_doubles(job->space.to_host, given.from);
        cml_io_reorient_doubles(job->space.to_host, given.to);
        result = cumulus_disturber_set_capsule(disturber, given.from, given.to, given.radius);
    }
    return cml_io_forward_error(job, section, result);
}

void cml_io_read_back_disturber(const cml_io_job *job, cml_io_section *section) {
    cml_io_values live = section->values;
    cumulus_disturber_get(section->handle, &live.disturber.desc);
    cml_io_transform_to_file(&job->space, section->values.disturber.desc.transform,
                             live.disturber.desc.transform);
    cml_io_vector_to_file(&job->space, section->values.disturber.desc.velocity,
                          live.disturber.desc.velocity);
    cml_io_choose_placement_keys(section, live.disturber.desc.transform, &live.disturber.placement);
    cml_io_section_update(section, &live);
}

cumulus_result cml_io_create_ripple(const cml_io_job *job, cml_io_section *section) {
    cumulus_ripple_desc desc = section->values.ripple;
    cml_io_position_to_host(&job->space, desc.position);
    cumulus_ripple *ripple = NULL;
    const cumulus_result result = cumulus_ripple_create(job->context, &desc, &ripple);
    section->handle = ripple;
    return cml_io_forward_error(job, section, result);
}

void cml_io_read_back_ripple(const cml_io_job *job, cml_io_section *section) {
    cml_io_values live = section->values;
    cumulus_ripple_get(section->handle, &live.ripple);
    cml_io_position_to_file(&job->space, section->values.ripple.position, live.ripple.position);
    cml_io_section_update(section, &live);
}
