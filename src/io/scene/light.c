/* The [light] sections, and [sun] while there is no atmosphere. */
#include "io/scene/objects.h"

#include <string.h>

static cumulus_result create(const cml_io_job *job, cml_io_section *section,
                             const cml_io_light *given) {
    cumulus_light_desc desc = given->desc;
    desc.inner_angle = (float)cml_io_radians(given->inner_angle);
    desc.outer_angle = (float)cml_io_radians(given->outer_angle);
    cml_io_direction_to_host(&job->space, desc.to_light);
    cml_io_direction_to_host(&job->space, desc.direction);
    cml_io_direction_to_host(&job->space, desc.width_direction);
    cml_io_position_to_host(&job->space, desc.position);
    cumulus_light *light = NULL;
    const cumulus_result result = cumulus_light_create(job->context, &desc, &light);
    section->handle = light;
    return cml_io_forward_error(job, section, result);
}

static cumulus_light_desc live_desc(const cml_io_section *section) {
    cumulus_light_desc desc;
    cumulus_light_desc_init(&desc, sizeof desc);
    cumulus_light_get(section->handle, &desc);
    return desc;
}

cumulus_result cml_io_create_light(const cml_io_job *job, cml_io_section *section) {
    return create(job, section, &section->values.light);
}

void cml_io_read_back_light(const cml_io_job *job, cml_io_section *section) {
    const cml_io_light *given = &section->values.light;
    cml_io_values live = {.light.desc = live_desc(section)};
    cml_io_light *light = &live.light;
    cml_io_direction_to_file(&job->space, given->desc.to_light, light->desc.to_light);
    cml_io_direction_to_file(&job->space, given->desc.direction, light->desc.direction);
    cml_io_direction_to_file(&job->space, given->desc.width_direction, light->desc.width_direction);
    cml_io_position_to_file(&job->space, given->desc.position, light->desc.position);
    light->outer_angle = cml_io_find_degrees(light->desc.outer_angle, true, given->outer_angle);
    const double inner_angle = cml_io_key_line(section, "inner_angle")
                                   ? given->inner_angle
                                   : CML_IO_INNER_ANGLE_RATIO * light->outer_angle;
    light->inner_angle = cml_io_find_degrees(light->desc.inner_angle, true, inner_angle);
    cml_io_section_update(section, &live);
    cml_io_section_drop(section, cml_io_keys_unused_by_light(light->desc.type));
}

cumulus_result cml_io_create_sun(const cml_io_job *job, cml_io_section *section) {
    const cml_io_section *air = cml_io_document_find(job->document, CML_IO_ATMOSPHERE, NULL);
    if (air && air->handle) {
        return CUMULUS_OK;
    }
    cml_io_light light = cml_io_section_of(CML_IO_LIGHT).values.light;
    memcpy(light.desc.to_light, section->values.sun.direction.vector, sizeof light.desc.to_light);
    memcpy(light.desc.irradiance, section->values.sun.irradiance, sizeof light.desc.irradiance);
    return create(job, section, &light);
}

void cml_io_read_back_sun(const cml_io_job *job, cml_io_section *section) {
    const cumulus_light_desc desc = live_desc(section);
    if (desc.type != CUMULUS_LIGHT_DIRECTIONAL) {
        cml_io_section light = cml_io_section_of(CML_IO_LIGHT);
        light.name =
            cml_io_document_find(job->document, CML_IO_LIGHT, "sun") ? "former sun" : "sun";
        light.handle = section->handle;
        *section = light;
        cml_io_read_back_light(job, section);
        return;
    }
    cml_io_values live = section->values;
    memcpy(live.sun.direction.vector, desc.to_light, sizeof desc.to_light);
    cml_io_direction_to_file(&job->space, section->values.sun.direction.vector,
                             live.sun.direction.vector);
    memcpy(live.sun.irradiance, desc.irradiance, sizeof desc.irradiance);
    cml_io_choose_direction_keys(section, "to_sun", &live.sun.direction);
    cml_io_section_update(section, &live);
}
