#include "io/scene/placement.h"

#include <string.h>

int cml_io_key_line(const cml_io_section *section, const char *key) {
    int index = cml_io_schema_find_key(cml_io_schema_of(section->kind), key);
    return index < 0 ? 0 : section->key_lines[index];
}

static void derive_vector(cml_io_sky_direction *direction) {
    cml_io_direction_from_angles(direction->elevation, direction->azimuth, direction->vector);
}

/* The type gives the settings, and with no change they start as they end. */
static void derive_layer(const cml_io_section *section, cml_io_layer *layer) {
    const cumulus_layer given = layer->target;
    cumulus_layer_set_type(&layer->target, given.type);
    const cumulus_layer *usual = &layer->target;
#define START(name, i) layer->from[i] = (cml_io_key_line(section, #name) ? &given : usual)->name;
    CML_IO_FOR_EASINGS(START)
#undef START
}

/* Updates the keys that are not given and whose defaults depend on other keys. */
static void derive_defaults(cml_io_section *section) {
    cml_io_values derived = section->values;
    switch (section->kind) {
    case CML_IO_CAMERA:
        memcpy(derived.camera.target, derived.camera.position, sizeof derived.camera.target);
        derived.camera.target[2] -= 1.0;
        break;
    case CML_IO_SUN:
        derive_vector(&derived.sun.direction);
        break;
    case CML_IO_MOON:
        derive_vector(&derived.moon.direction);
        break;
    case CML_IO_LIGHT:
        derived.light.inner_angle = CML_IO_INNER_ANGLE_RATIO * derived.light.outer_angle;
        break;
    case CML_IO_CLOUD:
        cml_io_compose_transform(&derived.cloud.placement, derived.cloud.volume.transform);
        if (cml_io_key_line(section, "anisotropy")) {
            derived.cloud.volume.phase = CUMULUS_PHASE_HENYEY_GREENSTEIN;
        }
        break;
    case CML_IO_DISTURBER:
        cml_io_compose_transform(&derived.disturber.placement, derived.disturber.desc.transform);
        break;
    case CML_IO_WEATHER:
        derived.weather.desc.freezing_level = cml_io_implied_freezing_level(&derived.weather);
        break;
    case CML_IO_LAYER:
    case CML_IO_FORMER_LAYER:
        derive_layer(section, &derived.layer);
        break;
    default:
        return;
    }
    const cml_io_key *keys = cml_io_schema_of(section->kind)->keys;
    for (size_t i = 0; keys[i].name; i++) {
        if (!section->key_lines[i]) {
            cml_io_copy_value(&keys[i], &derived, &section->values);
        }
    }
}

cml_io_section cml_io_section_of(cml_io_kind kind) {
    cml_io_section section = {
        .kind = kind,
        .title = cml_io_schema_of(kind)->name,
        .name = "",
        .values = cml_io_schema_defaults(kind),
    };
    derive_defaults(&section);
    return section;
}

bool cml_io_section_is_empty(const cml_io_section *section) {
    static const int none[CML_IO_MAX_KEYS];
    return memcmp(section->key_lines, none, sizeof none) == 0;
}

static cumulus_result refuse_unknown_key(cml_io_location where, const cml_io_section *section,
                                         const char *name) {
    CML_IO_REPORT(where, "unknown key \"%.80s\" in [%.80s]; its keys are", name, section->title);
    const cml_io_key *keys = cml_io_schema_of(section->kind)->keys;
    for (const cml_io_key *key = keys; key->name; key++) {
        cml_io_report_more(where, "%s %s", key == keys ? "" : ",", key->name);
    }
    return CUMULUS_ERROR_FILE;
}

cumulus_result cml_io_section_read_key(cml_io_location where, cml_io_section *section,
                                       const char *key, const char *text) {
    const cml_io_schema *schema = cml_io_schema_of(section->kind);
    const int index = cml_io_schema_find_key(schema, key);
    if (index < 0) {
        return refuse_unknown_key(where, section, key);
    }
    if (section->key_lines[index]) {
        CML_IO_REPORT(where, "duplicate key %s", key);
        if (where.line > 0) {
            cml_io_report_more(where, "; the first is on line %d", section->key_lines[index]);
        }
        return CUMULUS_ERROR_FILE;
    }
    section->key_lines[index] = where.line > 0 ? where.line : CML_IO_NO_LINE;
    CML_IO_TRY(cml_io_read_value(where, &schema->keys[index], text, &section->values));
    derive_defaults(section);
    return CUMULUS_OK;
}

void cml_io_section_update(cml_io_section *section, const cml_io_values *wanted) {
    const cml_io_key *keys = cml_io_schema_of(section->kind)->keys;
    for (size_t i = 0; keys[i].name; i++) {
        if (!cml_io_same_value(&keys[i], wanted, &section->values)) {
            cml_io_copy_value(&keys[i], wanted, &section->values);
            section->key_lines[i] = CML_IO_NO_LINE;
            derive_defaults(section);
        }
    }
}

void cml_io_section_drop(cml_io_section *section, const char *const *keys) {
    const cml_io_schema *schema = cml_io_schema_of(section->kind);
    const cml_io_values defaults = cml_io_schema_defaults(section->kind);
    for (; *keys; keys++) {
        const int index = cml_io_schema_find_key(schema, *keys);
        section->key_lines[index] = 0;
        cml_io_copy_value(&schema->keys[index], &defaults, &section->values);
    }
    derive_defaults(section);
}

cml_io_location cml_io_at_key(cml_io_location where, const cml_io_section *section,
                              const char *key) {
    const int line = cml_io_key_line(section, key);
    return cml_io_at_line(where, line ? line : section->line);
}

cumulus_result cml_io_forbid_keys(cml_io_location where, const cml_io_section *section,
                                  const char *const *keys, const char *reason) {
    for (; *keys; keys++) {
        if (cml_io_key_line(section, *keys)) {
            return CML_IO_FAIL(cml_io_at_key(where, section, *keys), CUMULUS_ERROR_FILE, "%s %s",
                               *keys, reason);
        }
    }
    return CUMULUS_OK;
}
