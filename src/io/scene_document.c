#include "scene_document.h"

#include "numbers.h"
#include "scene_value.h"
#include "text.h"

#include <stdlib.h>

/* This comes first: a newer file's unknown keys are not mistakes, wherever its version stands. */
static cumulus_result check_version(cml_io_place place, const cml_io_ini *ini) {
    bool in_scene = false;
    for (size_t i = 0; i < ini->count; i++) {
        const cml_io_ini_entry *entry = &ini->entries[i];
        if (!entry->key) {
            in_scene = cml_io_same_word(entry->text, cml_io_schema_of(CML_IO_SCENE)->name);
        } else if (in_scene && cml_io_same_word(entry->key, "version")) {
            const cml_io_place unreported = {place.path, 0, NULL};
            cml_io_numbers version = {0};
            if (cml_io_read_numbers(unreported, entry->key, entry->text, &version) == CUMULUS_OK &&
                version.values[0] > CML_IO_SCENE_VERSION) {
                return CML_IO_FAIL(cml_io_at_line(place, entry->line), CUMULUS_ERROR_UNSUPPORTED,
                                   "version %.80s needs a newer libcumulus; this one reads "
                                   "version %d",
                                   entry->text, CML_IO_SCENE_VERSION);
            }
        }
    }
    return CUMULUS_OK;
}

static cumulus_result refuse_unknown_section(cml_io_place place, const char *title) {
    cml_io_report(place, "unknown section [%.80s]; the sections are", title);
    for (cml_io_kind kind = 0; kind < CML_IO_KIND_COUNT; kind++) {
        const cml_io_schema *schema = cml_io_schema_of(kind);
        cml_io_report_more(place, " [%s%s]", schema->name, schema->most > 1 ? " NAME" : "");
    }
    return CUMULUS_ERROR_FILE;
}

static cumulus_result check_heading(cml_io_place place, const cml_io_document *document,
                                    const cml_io_section *section) {
    const cml_io_schema *schema = cml_io_schema_of(section->kind);
    if (schema->most == 1 && *section->name) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "[%s] takes no name, but has \"%.80s\"",
                           schema->name, section->name);
    }
    size_t alike = 0;
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *earlier = &document->sections[i];
        alike += earlier->kind == section->kind;
        if (earlier->kind == section->kind && cml_io_same_word(earlier->name, section->name)) {
            return CML_IO_FAIL(place, CUMULUS_ERROR_FILE,
                               "duplicate section [%.80s]; the first is on line %d", section->title,
                               earlier->line);
        }
    }
    if (alike == schema->most) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_LIMIT, "a scene may have %zu [%s] sections",
                           schema->most, schema->name);
    }
    return CUMULUS_OK;
}

static cumulus_result add_section(cml_io_place place, cml_io_document *document,
                                  const char *title) {
    size_t length = strcspn(title, CML_IO_BLANKS);
    cml_io_kind kind = 0;
    while (!cml_io_spells(title, length, cml_io_schema_of(kind)->name)) {
        if (++kind == CML_IO_KIND_COUNT) {
            return refuse_unknown_section(place, title);
        }
    }
    const cml_io_section section = {
        .kind = kind,
        .title = title,
        .name = title + length + cml_io_blanks(title + length),
        .line = place.line,
        .values = cml_io_schema_defaults(kind),
    };
    cumulus_result result = check_heading(place, document, &section);
    if (result != CUMULUS_OK) {
        return result;
    }
    cml_io_section *sections = realloc(document->sections, (document->count + 1) * sizeof section);
    if (!sections) {
        return CML_IO_FAIL_MEMORY(place);
    }
    document->sections = sections;
    sections[document->count++] = section;
    return CUMULUS_OK;
}

static cumulus_result refuse_unknown_key(cml_io_place place, const cml_io_section *section,
                                         const char *name) {
    cml_io_report(place, "unknown key \"%.80s\" in [%.80s]; its keys are", name, section->title);
    const cml_io_key *keys = cml_io_schema_of(section->kind)->keys;
    for (const cml_io_key *key = keys; key->name; key++) {
        cml_io_report_more(place, "%s %s", key == keys ? "" : ",", key->name);
    }
    return CUMULUS_ERROR_FILE;
}

static cumulus_result add_key(cml_io_place place, cml_io_document *document,
                              const cml_io_ini_entry *entry) {
    if (document->count == 0) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "key \"%.80s\" comes before any [section]",
                           entry->key);
    }
    cml_io_section *section = &document->sections[document->count - 1];
    const cml_io_schema *schema = cml_io_schema_of(section->kind);
    int index = cml_io_schema_find_key(schema, entry->key);
    if (index < 0) {
        return refuse_unknown_key(place, section, entry->key);
    }
    if (section->key_lines[index]) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "duplicate key %s; the first is on line %d",
                           entry->key, section->key_lines[index]);
    }
    section->key_lines[index] = place.line;
    return cml_io_read_value(place, &schema->keys[index], entry->text, &section->values);
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

/* Text pasted from a page can look right and not be. */
static void point_out_lookalikes(cml_io_place place, const cml_io_ini_entry *entry) {
    if (!is_ascii(entry->text) || (entry->key && !is_ascii(entry->key))) {
        cml_io_report_more(place, " (the line is not all ASCII: look for a no-break space, a dash "
                                  "in place of a minus, or the like)");
    }
}

cumulus_result cml_io_document_read(cml_io_place place, cml_io_document *document) {
    cumulus_result result = cml_io_ini_read(place, &document->ini);
    if (result != CUMULUS_OK) {
        return result;
    }
    if (document->ini.count == 0) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "the file is empty: it has no [section]");
    }
    result = check_version(place, &document->ini);
    for (size_t i = 0; i < document->ini.count && result == CUMULUS_OK; i++) {
        const cml_io_ini_entry *entry = &document->ini.entries[i];
        place.line = entry->line;
        result = entry->key ? add_key(place, document, entry)
                            : add_section(place, document, entry->text);
        if (result == CUMULUS_ERROR_FILE) {
            point_out_lookalikes(place, entry);
        }
    }
    return result;
}

void cml_io_document_release(cml_io_document *document) {
    free(document->sections);
    cml_io_ini_release(&document->ini);
}

int cml_io_key_line(const cml_io_section *section, const char *key) {
    int index = cml_io_schema_find_key(cml_io_schema_of(section->kind), key);
    return index < 0 ? 0 : section->key_lines[index];
}
