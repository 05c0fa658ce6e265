#include "io/scene/objects.h"

#include "io/scene/billboards.h"
#include "io/scene/cloud.h"
#include "io/scene/edits.h"
#include "io/scene/light.h"
#include "io/scene/sky.h"
#include "io/scene/weather.h"

/* The sun depends on the atmosphere, and billboards on clouds. */
enum { NO_THING, AIR_TURN, BODY_TURN, WEATHER_TURN, BILLBOARD_TURN };

static const struct {
    int turn;
    cumulus_result (*make)(const cml_io_job *job, cml_io_section *section);
    void (*read_back)(const cml_io_job *job, cml_io_section *section);
} things[CML_IO_KIND_COUNT] = {
    [CML_IO_ATMOSPHERE] = {AIR_TURN, cml_io_create_atmosphere, cml_io_read_back_atmosphere},
    [CML_IO_SUN] = {BODY_TURN, cml_io_create_sun, cml_io_read_back_sun},
    [CML_IO_LIGHT] = {BODY_TURN, cml_io_create_light, cml_io_read_back_light},
    [CML_IO_CLOUD] = {BODY_TURN, cml_io_create_cloud, cml_io_read_back_cloud},
    [CML_IO_DISTURBER] = {BODY_TURN, cml_io_create_disturber, cml_io_read_back_disturber},
    [CML_IO_RIPPLE] = {BODY_TURN, cml_io_create_ripple, cml_io_read_back_ripple},
    [CML_IO_WEATHER] = {WEATHER_TURN, cml_io_create_weather, cml_io_read_back_weather},
    [CML_IO_BILLBOARDS] = {BILLBOARD_TURN, cml_io_create_billboards, cml_io_read_back_billboards},
};

cumulus_result cml_io_create_object(const cml_io_job *job, cml_io_section *section) {
    return things[section->kind].make(job, section);
}

cumulus_result cml_io_create_objects(const cml_io_job *job) {
    for (int turn = AIR_TURN; turn <= BILLBOARD_TURN; turn++) {
        for (size_t i = 0; i < job->document->count; i++) {
            cml_io_section *section = &job->document->sections[i];
            if (things[section->kind].turn == turn) {
                CML_IO_TRY(cml_io_create_object(job, section));
            }
        }
    }
    return CUMULUS_OK;
}

void cml_io_read_back_objects(const cml_io_job *job) {
    for (int turn = AIR_TURN; turn <= BILLBOARD_TURN; turn++) {
        for (size_t i = 0; i < job->document->count; i++) {
            cml_io_section *section = &job->document->sections[i];
            if (things[section->kind].turn != turn || !section->handle) {
                continue;
            }
            things[section->kind].read_back(job, section);
            if (turn == AIR_TURN || turn == WEATHER_TURN) {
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
