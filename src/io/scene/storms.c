#include "io/scene/storms.h"

#include <math.h>

/* The weather keeps a storm's place and velocity in its own form, and gives them back with a small
 * error. They are saved in millionths of a metre, and smaller changes are none. */
static const double STEPS_PER_METRE = 1e6;
static const double RELATIVE_ERROR = 1e-13;

/* In the file's space. */
static cumulus_storm get_storm(const cml_io_job *job, const cumulus_weather *weather,
                               size_t index) {
    cumulus_storm storm;
    cumulus_storm_init(&storm, sizeof storm);
    cumulus_weather_get_storm(weather, index, &storm);
    cml_io_position_to_file(&job->space, (const double[3]){0.0}, storm.position);
    cml_io_vector_to_file(&job->space, (const double[3]){0.0}, storm.velocity);
    return storm;
}

cumulus_result cml_io_set_storms(const cml_io_job *job, cml_io_section *weather) {
    cml_io_storm *listed[1 + CUMULUS_MAX_STORMS] = {&weather->values.weather.storm};
    size_t count = weather->values.weather.has_storm ? 1 : 0;
    const cml_io_section *last = weather;
    for (size_t i = 0; i < job->document->count; i++) {
        if (job->document->sections[i].kind == CML_IO_STORM) {
            last = &job->document->sections[i];
            listed[count++] = &job->document->sections[i].values.storm;
        }
    }
    if (count == 0) {
        return CUMULUS_OK;
    }
    cumulus_storm storms[1 + CUMULUS_MAX_STORMS];
    for (size_t i = 0; i < count; i++) {
        storms[i] = listed[i]->given;
        cml_io_position_to_host(&job->space, storms[i].position);
        cml_io_vector_to_host(&job->space, storms[i].velocity);
    }
    CML_IO_TRY(cml_io_forward_error(job, last,
                                    cumulus_weather_set_storms(weather->handle, storms, count)));
    for (size_t i = 0; i < count; i++) {
        listed[i]->loaded = get_storm(job, weather->handle, i);
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_add_strikes(const cml_io_job *job, cumulus_weather *weather) {
    for (size_t i = 0; i < job->document->count; i++) {
        const cml_io_section *section = &job->document->sections[i];
        if (section->kind == CML_IO_STRIKE) {
            cumulus_strike strike = section->values.strike;
            cml_io_position_to_host(&job->space, strike.from);
            cml_io_position_to_host(&job->space, strike.to);
            CML_IO_TRY(
                cml_io_forward_error(job, section, cumulus_weather_add_strike(weather, &strike)));
        }
    }
    return CUMULUS_OK;
}

/* Puts the vector that was given in place of `live`, unless that has changed since loading. */
static void keep_or_round(const double given[3], const double loaded[3], double live[3]) {
    const double change =
        hypot(live[0] - loaded[0], hypot(live[1] - loaded[1], live[2] - loaded[2]));
    const double length = hypot(live[0], hypot(live[1], live[2]));
    const bool is_kept = change < 0.5 / STEPS_PER_METRE + RELATIVE_ERROR * length;
    for (int axis = 0; axis < 3; axis++) {
        /* Adding 0 turns -0 to 0. */
        live[axis] =
            is_kept ? given[axis] : round(live[axis] * STEPS_PER_METRE) / STEPS_PER_METRE + 0.0;
    }
}

static cml_io_values values_for(const cml_io_storm *current, const cumulus_storm *live) {
    cml_io_values wanted = {.storm = {*live, current->loaded}};
    keep_or_round(current->given.position, current->loaded.position, wanted.storm.given.position);
    keep_or_round(current->given.velocity, current->loaded.velocity, wanted.storm.given.velocity);
    return wanted;
}

static bool is_unchanged(const cml_io_storm *current, const cumulus_storm *live) {
    const cml_io_values given = {.storm = *current};
    const cml_io_values wanted = values_for(current, live);
    const cml_io_key *key = cml_io_schema_of(CML_IO_STORM)->keys;
    while (key->name && cml_io_same_value(key, &wanted, &given)) {
        key++;
    }
    return !key->name;
}

bool cml_io_has_reported_storm(const cml_io_job *job, const cml_io_section *weather) {
    const cml_io_weather *values = &weather->values.weather;
    if (!values->has_storm || cumulus_weather_storm_count(weather->handle) == 0) {
        return !values->has_storm;
    }
    const cumulus_storm first = get_storm(job, weather->handle, 0);
    return is_unchanged(&values->storm, &first);
}

static bool is_section_of(const cml_io_section *section, const cumulus_storm *live) {
    return is_unchanged(&section->values.storm, live);
}

static bool has_section_of(const cml_io_document *document, size_t index,
                           const cumulus_storm *live) {
    while ((index = cml_io_document_next(document, index, CML_IO_STORM)) < document->count) {
        if (is_section_of(&document->sections[index++], live)) {
            return true;
        }
    }
    return false;
}

/* Finds or inserts the section for storms[0], from `index` on, and returns its index. A storm that
 * has not changed keeps its section, with its name and comments, when others come and go. */
static size_t section_for_storm(cml_io_document *document, size_t index,
                                const cumulus_storm *storms, size_t count) {
    size_t found = cml_io_document_next(document, index, CML_IO_STORM);
    if (has_section_of(document, index, storms)) {
        while (!is_section_of(&document->sections[found], storms)) {
            cml_io_document_erase(document, &document->sections[found]);
            found = cml_io_document_next(document, found, CML_IO_STORM);
        }
        return found;
    }
    bool is_taken = found == document->count;
    for (size_t i = 1; !is_taken && i < count; i++) {
        is_taken = is_section_of(&document->sections[found], &storms[i]);
    }
    if (is_taken) {
        const char *name = cml_io_document_unused_name(document, CML_IO_STORM, "1");
        cml_io_document_insert(document, found, CML_IO_STORM)->name = name;
    }
    return found;
}

void cml_io_read_back_storms(const cml_io_job *job, const cumulus_weather *weather, size_t first) {
    cml_io_document *document = job->document;
    cumulus_storm storms[CUMULUS_MAX_STORMS];
    const size_t count = cumulus_weather_storm_count(weather);
    for (size_t i = 0; i < count; i++) {
        storms[i] = get_storm(job, weather, i);
    }
    size_t index = 0;
    for (size_t i = first; i < count; i++) {
        index = section_for_storm(document, index, storms + i, count - i);
        cml_io_section *section = &document->sections[index++];
        const cml_io_values wanted = values_for(&section->values.storm, &storms[i]);
        cml_io_section_update(section, &wanted);
    }
    while ((index = cml_io_document_next(document, index, CML_IO_STORM)) < document->count) {
        cml_io_document_erase(document, &document->sections[index]);
    }
}
