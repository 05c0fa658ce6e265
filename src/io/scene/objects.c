#include "io/scene/objects.h"

/* Objects are created in stages: the sun depends on the atmosphere, and billboards on clouds. */
enum { NO_OBJECT, ATMOSPHERE_STAGE, MAIN_STAGE, WEATHER_STAGE, BILLBOARD_STAGE };

static const struct {
    int stage;
    cml_io_create *create;
    cml_io_read_back *read_back;
} kinds[CML_IO_KIND_COUNT] = {
    [CML_IO_ATMOSPHERE] = {ATMOSPHERE_STAGE, cml_io_create_atmosphere, cml_io_read_back_atmosphere},
    [CML_IO_SUN] = {MAIN_STAGE, cml_io_create_sun, cml_io_read_back_sun},
    [CML_IO_LIGHT] = {MAIN_STAGE, cml_io_create_light, cml_io_read_back_light},
    [CML_IO_CLOUD] = {MAIN_STAGE, cml_io_create_cloud, cml_io_read_back_cloud},
    [CML_IO_DISTURBER] = {MAIN_STAGE, cml_io_create_disturber, cml_io_read_back_disturber},
    [CML_IO_RIPPLE] = {MAIN_STAGE, cml_io_create_ripple, cml_io_read_back_ripple},
    [CML_IO_WEATHER] = {WEATHER_STAGE, cml_io_create_weather, cml_io_read_back_weather},
    [CML_IO_BILLBOARDS] = {BILLBOARD_STAGE, cml_io_create_billboards, cml_io_read_back_billboards},
};

cumulus_result cml_io_create_object(const cml_io_job *job, cml_io_section *section) {
    return kinds[section->kind].create(job, section);
}

cumulus_result cml_io_create_objects(const cml_io_job *job) {
    for (int stage = ATMOSPHERE_STAGE; stage <= BILLBOARD_STAGE; stage++) {
        /* The atmosphere's radius moves the anchor of a centred world. */
        cml_io_job staged = *job;
        staged.space = cml_io_space_of(job->context);
        for (size_t i = 0; i < job->document->count; i++) {
            cml_io_section *section = &job->document->sections[i];
            if (kinds[section->kind].stage == stage) {
                CML_IO_TRY(cml_io_create_object(&staged, section));
            }
        }
    }
    return CUMULUS_OK;
}

void cml_io_read_back_objects(const cml_io_job *job) {
    cml_io_drop_outdated_metar(job);
    for (int stage = ATMOSPHERE_STAGE; stage <= BILLBOARD_STAGE; stage++) {
        for (size_t i = 0; i < job->document->count; i++) {
            cml_io_section *section = &job->document->sections[i];
            if (kinds[section->kind].stage != stage || !section->handle) {
                continue;
            }
            kinds[section->kind].read_back(job, section);
            if (stage == ATMOSPHERE_STAGE || stage == WEATHER_STAGE) {
                break; /* there is only one, and the sections have moved */
            }
        }
    }
}

void cml_io_destroy_object(cml_io_section *section) {
    switch (section->kind) {
    case CML_IO_ATMOSPHERE:
        cumulus_atmosphere_destroy(section->handle);
        break;
    case CML_IO_SUN:
    case CML_IO_LIGHT:
        cumulus_light_destroy(section->handle);
        break;
    case CML_IO_CLOUD:
        cumulus_sequence_destroy(section->sequence);
        section->sequence = NULL;
        cumulus_volume_destroy(section->handle);
        break;
    case CML_IO_DISTURBER:
        cumulus_disturber_destroy(section->handle);
        break;
    case CML_IO_RIPPLE:
        cumulus_ripple_destroy(section->handle);
        break;
    case CML_IO_WEATHER:
        cumulus_weather_destroy(section->handle);
        break;
    case CML_IO_BILLBOARDS:
        cumulus_billboards_destroy(section->handle);
        break;
    default:
        break;
    }
    section->handle = NULL;
}

cumulus_result cml_io_forward_error(const cml_io_job *job, const cml_io_section *section,
                                    cumulus_result result) {
    if (result != CUMULUS_OK) {
        CML_IO_REPORT(cml_io_at_line(job->where, section->line), "[%.80s]: %s", section->title,
                      cumulus_context_error(job->context));
    }
    return result;
}
