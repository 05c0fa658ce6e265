#include "io/scene/document.h"
#include "io/scene/numbers.h"
#include "io/system.h"
#include "io/text.h"

#include <stdlib.h>

/* Runs first, so that a newer file is reported as newer and not for its unknown keys. */
static cumulus_result check_version(cml_io_location where, const cml_io_ini *ini) {
    bool in_scene = false;
    for (size_t i = 0; i < ini->count; i++) {
        const cml_io_ini_entry *entry = &ini->entries[i];
        if (!entry->key) {
            in_scene = cml_io_iequals(entry->text, cml_io_schema_of(CML_IO_SCENE)->name);
        } else if (in_scene && cml_io_iequals(entry->key, "version")) {
            const cml_io_location unreported = {where.path, 0, NULL};
            cml_io_numbers version = {0};
            if (cml_io_read_numbers(unreported, entry->key, entry->text, &version) == CUMULUS_OK &&
                version.values[0] > CML_IO_SCENE_VERSION) {
                return CML_IO_FAIL(cml_io_at_line(where, entry->line), CUMULUS_ERROR_UNSUPPORTED,
                                   "version %.80s needs a newer libcumulus; this one reads "
                                   "version %d",
                                   entry->text, CML_IO_SCENE_VERSION);
            }
        }
    }
    return CUMULUS_OK;
}

static cumulus_result refuse_unknown_section(cml_io_location where, const char *title) {
    CML_IO_REPORT(where, "unknown section [%.80s]; the sections are", title);
    for (cml_io_kind kind = 0; kind < CML_IO_KIND_COUNT; kind++) {
        const cml_io_schema *schema = cml_io_schema_of(kind);
        cml_io_report_more(where, " [%s%s]", schema->name, schema->max > 1 ? " NAME" : "");
    }
    return CUMULUS_ERROR_FILE;
}

/* Makes room for one more section, and for all that cml_io_document_insert may add after that. */
static cumulus_result reserve(cml_io_location where, cml_io_document *document) {
    const size_t capacity =
        document->count + 1 + CML_IO_KIND_COUNT + CUMULUS_MAX_STAGES + CUMULUS_MAX_STORMS;
    cml_io_section *sections = realloc(document->sections, capacity * sizeof *sections);
    if (!sections) {
        return CML_IO_FAIL_MEMORY(where);
    }
    document->sections = sections;
    return CUMULUS_OK;
}

cumulus_result cml_io_document_append(cml_io_location where, cml_io_document *document,
                                      const cml_io_section *section) {
    const cml_io_schema *schema = cml_io_schema_of(section->kind);
    if (schema->max == 1 && *section->name) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "[%s] takes no name, but has \"%.80s\"",
                           schema->name, section->name);
    }
    size_t alike = 0;
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *earlier = &document->sections[i];
        alike += earlier->kind == section->kind;
        if (earlier->kind == section->kind && cml_io_iequals(earlier->name, section->name)) {
            CML_IO_REPORT(where, "duplicate section [%.80s]", section->title);
            if (where.line > 0) {
                cml_io_report_more(where, "; the first is on line %d", earlier->line);
            }
            return CUMULUS_ERROR_FILE;
        }
    }
    if (alike == schema->max) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_LIMIT, "a scene may have %zu [%s] sections",
                           schema->max, schema->name);
    }
    CML_IO_TRY(reserve(where, document));
    document->sections[document->count++] = *section;
    return CUMULUS_OK;
}

static cumulus_result add_section(cml_io_location where, cml_io_document *document,
                                  const cml_io_ini_entry *heading) {
    const char *title = heading->text;
    const size_t length = strcspn(title, CML_IO_BLANKS);
    const cml_io_kind kind = cml_io_schema_find_kind(title, length);
    if (kind == CML_IO_KIND_COUNT) {
        return refuse_unknown_section(where, title);
    }
    cml_io_section section = cml_io_section_of(kind);
    section.title = title;
    section.name = title + length + cml_io_count_blanks(title + length);
    section.heading = heading;
    section.line = where.line;
    section.folder = document->folder;
    return cml_io_document_append(where, document, &section);
}

static cumulus_result add_key(cml_io_location where, cml_io_document *document,
                              const cml_io_ini_entry *entry) {
    return document->count > 0
               ? cml_io_section_read_key(where, &document->sections[document->count - 1],
                                         entry->key, entry->text)
               : CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "key \"%.80s\" comes before any [section]",
                             entry->key);
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

cumulus_result cml_io_document_read(cml_io_location where, const char *text,
                                    cml_io_document *document) {
    CML_IO_TRY(cml_io_ini_read(where, text, &document->ini));
    CML_IO_TRY(text ? CUMULUS_OK : cml_io_folder_of(where, where.path, &document->folder));
    if (document->ini.count == 0) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the file is empty: it has no [section]");
    }
    cumulus_result result = check_version(where, &document->ini);
    for (size_t i = 0; i < document->ini.count && result == CUMULUS_OK; i++) {
        const cml_io_ini_entry *entry = &document->ini.entries[i];
        where.line = entry->line;
        result = entry->key ? add_key(where, document, entry) : add_section(where, document, entry);
        /* Text pasted from a web page can look right and not be. */
        if (result == CUMULUS_ERROR_FILE &&
            !(is_ascii(entry->text) && is_ascii(entry->key ? entry->key : ""))) {
            cml_io_report_more(where,
                               " (the line is not all ASCII: look for a no-break space, a dash "
                               "in place of a minus, or the like)");
        }
    }
    return result;
}

void cml_io_document_release(cml_io_document *document) {
    for (size_t i = 0; i < document->count; i++) {
        free(document->sections[i].strings);
    }
    free(document->sections);
    free(document->folder);
    cml_io_ini_release(&document->ini);
}

cumulus_result cml_io_document_draft(cml_io_location where, const cml_io_document *document,
                                     cml_io_document *draft) {
    *draft = *document;
    draft->sections = NULL;
    CML_IO_TRY(reserve(where, draft));
    memcpy(draft->sections, document->sections, document->count * sizeof *draft->sections);
    return CUMULUS_OK;
}

cml_io_section *cml_io_document_find(const cml_io_document *document, cml_io_kind kind,
                                     const char *name) {
    for (size_t i = 0; i < document->count; i++) {
        cml_io_section *section = &document->sections[i];
        if (section->kind == kind && (!name || cml_io_iequals(name, section->name))) {
            return section;
        }
    }
    return NULL;
}

size_t cml_io_document_next(const cml_io_document *document, size_t index, cml_io_kind kind) {
    while (index < document->count && document->sections[index].kind != kind) {
        index++;
    }
    return index;
}

#define TENS(digit)                                                                         \
    digit "0", digit "1", digit "2", digit "3", digit "4", digit "5", digit "6", digit "7", \
        digit "8", digit "9"

const char *cml_io_document_unused_name(const cml_io_document *document, cml_io_kind kind,
                                        const char *wanted) {
    static const char *const numbers[] = {TENS(""),  TENS("1"), TENS("2"), TENS("3"),
                                          TENS("4"), TENS("5"), TENS("6")};
    _Static_assert(sizeof numbers / sizeof *numbers >= 2 + CUMULUS_MAX_STAGES &&
                       sizeof numbers / sizeof *numbers >= 2 + 2 * CUMULUS_MAX_STORMS,
                   "one for each");
    for (size_t number = 2; cml_io_document_find(document, kind, wanted); number++) {
        wanted = numbers[number];
    }
    return wanted;
}

cml_io_section *cml_io_document_insert(cml_io_document *document, size_t index, cml_io_kind kind) {
    cml_io_section *section = &document->sections[index];
    memmove(section + 1, section, (document->count++ - index) * sizeof *section);
    *section = cml_io_section_of(kind);
    return section;
}

cml_io_section *cml_io_document_ensure(cml_io_document *document, cml_io_kind kind) {
    cml_io_section *section = cml_io_document_find(document, kind, NULL);
    size_t index = 0;
    while (index < document->count && document->sections[index].kind < kind) {
        index++;
    }
    return section ? section : cml_io_document_insert(document, index, kind);
}

void cml_io_document_erase(cml_io_document *document, cml_io_section *section) {
    const size_t index = (size_t)(section - document->sections);
    memmove(section, section + 1, (--document->count - index) * sizeof *section);
}

void cml_io_document_erase_all(cml_io_document *document, cml_io_kind kind) {
    for (size_t i = document->count; i-- > 0;) {
        if (document->sections[i].kind == kind) {
            cml_io_document_erase(document, &document->sections[i]);
        }
    }
}

void cml_io_document_prune(cml_io_document *document, cml_io_section *section) {
    if (!section->heading && cml_io_section_is_empty(section)) {
        cml_io_document_erase(document, section);
    }
}

cml_io_values cml_io_document_values(const cml_io_document *document, cml_io_kind kind) {
    const cml_io_section *section = cml_io_document_find(document, kind, NULL);
    return section ? section->values : cml_io_section_of(kind).values;
}

void cml_io_document_update(cml_io_document *document, cml_io_kind kind,
                            const cml_io_values *wanted) {
    cml_io_section *section = cml_io_document_ensure(document, kind);
    cml_io_section_update(section, wanted);
    cml_io_document_prune(document, section);
}

cumulus_result cml_io_for_each_path(cml_io_location where, const cml_io_document *document,
                                    cumulus_result (*check)(cml_io_location, const cml_io_section *,
                                                            const cml_io_key *)) {
    for (size_t i = 0; i < document->count; i++) {
        const cml_io_section *section = &document->sections[i];
        for (const cml_io_key *key = cml_io_schema_of(section->kind)->keys; key->name; key++) {
            CML_IO_TRY(cml_io_path_value(key, &section->values) ? check(where, section, key)
                                                                : CUMULUS_OK);
        }
    }
    return CUMULUS_OK;
}
