/* Writes a document as the text that it was read from, edited only where the document differs. */
#include "io/path.h"
#include "io/scene/document.h"
#include "io/scene/ini_editor.h"

#include <stdlib.h>
#include <string.h>

typedef struct writer {
    cml_io_location where;
    const char *folder;
    cml_io_editor editor;
} writer;

static const char *text_of(const cml_io_section *section, const cml_io_key *key) {
    return *(const char *const *)cml_io_field(key, &section->values);
}

/* A relative path is rewritten when the scene's folder changes. An absolute one is kept, unless the
 * host added it and it lies within the new folder. */
static bool needs_new_path(const writer *out, const cml_io_section *section,
                           const cml_io_key *key) {
    if (key->type != CML_IO_PATH) {
        return false;
    }
    const char *path = text_of(section, key);
    if (cml_io_is_absolute(path)) {
        return !section->heading && strncmp(path, out->folder, strlen(out->folder)) == 0;
    }
    return strcmp(section->folder, out->folder) != 0;
}

static cumulus_result format_text(const writer *out, const cml_io_key *key, const char *text,
                                  cml_io_string *value) {
    CML_IO_TRY(cml_io_ini_check_value(out->where, key->name, text));
    const char *quote = cml_io_ini_quote_for(text);
    cml_io_append(value, "%s%s%s", quote, text, quote);
    return CUMULUS_OK;
}

static cumulus_result format_moved_path(const writer *out, const cml_io_section *section,
                                        const cml_io_key *key, cml_io_string *value) {
    char *absolute = cml_io_path_in(section->folder, text_of(section, key));
    char *moved = absolute ? cml_io_path_relative(out->folder, absolute) : NULL;
    free(absolute);
    if (!moved) {
        return CML_IO_FAIL_MEMORY(out->where);
    }
    const cumulus_result result =
        strchr(moved, '\\')
            ? CML_IO_FAIL(
                  out->where, CUMULUS_ERROR_FILE,
                  "%s: a scene file cannot hold \"%.300s\": it takes a backslash for a slash",
                  key->name, moved)
            : format_text(out, key, moved, value);
    free(moved);
    return result;
}

/* Replaces the value of `entry`, or with NULL adds a line. */
static cumulus_result write_key(writer *out, const cml_io_section *section, const cml_io_key *key,
                                const cml_io_ini_entry *entry) {
    cml_io_string value = {0};
    cumulus_result result = CUMULUS_OK;
    if (needs_new_path(out, section, key)) {
        result = format_moved_path(out, section, key, &value);
    } else if (key->type == CML_IO_PATH || key->type == CML_IO_NAME) {
        result = format_text(out, key, text_of(section, key), &value);
    } else {
        cml_io_write_value(key, &section->values, &value);
    }
    if (result == CUMULUS_OK && !value.text) {
        result = CML_IO_FAIL_MEMORY(out->where);
    } else if (result == CUMULUS_OK && entry) {
        cml_io_editor_change(&out->editor, entry, value.text);
    } else if (result == CUMULUS_OK) {
        cml_io_editor_add_key(&out->editor, key->name, value.text);
    }
    free(value.text);
    return result;
}

static bool is_unchanged(const cml_io_ini_entry *entry, const cml_io_section *section,
                         const cml_io_key *key) {
    cml_io_values typed = section->values;
    cml_io_read_value((cml_io_location){"", 0, NULL}, key, entry->text, &typed);
    return cml_io_same_value(key, &typed, &section->values);
}

static cumulus_result write_existing_keys(writer *out, const cml_io_section *section,
                                          bool is_written[CML_IO_MAX_KEYS]) {
    const cml_io_schema *schema = cml_io_schema_of(section->kind);
    const cml_io_ini_entry *end = cml_io_editor_enter(&out->editor);
    for (const cml_io_ini_entry *entry = section->heading + 1; entry < end; entry++) {
        const int index = cml_io_schema_find_key(schema, entry->key);
        const cml_io_key *key = &schema->keys[index];
        is_written[index] = true;
        if (!section->key_lines[index]) {
            cml_io_editor_change(&out->editor, entry, NULL);
        } else if (!is_unchanged(entry, section, key) || needs_new_path(out, section, key)) {
            CML_IO_TRY(write_key(out, section, key, entry));
        }
    }
    cml_io_editor_leave(&out->editor);
    return CUMULUS_OK;
}

/* `typed` is the heading of the next section that was in the file, which may be this one. */
static cumulus_result write_section(writer *out, const cml_io_section *section,
                                    const cml_io_ini_entry *typed) {
    const cml_io_schema *schema = cml_io_schema_of(section->kind);
    bool is_written[CML_IO_MAX_KEYS] = {false};
    cml_io_editor_skip_to(&out->editor, typed);
    if (section->heading) {
        CML_IO_TRY(write_existing_keys(out, section, is_written));
    } else {
        cml_io_editor_add_heading(&out->editor, schema->name, section->name);
    }
    for (size_t i = 0; schema->keys[i].name; i++) {
        if (section->key_lines[i] && !is_written[i]) {
            CML_IO_TRY(write_key(out, section, &schema->keys[i], NULL));
        }
    }
    if (!section->heading && typed) {
        cml_io_editor_add_blank_line(&out->editor);
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_write_document(cml_io_location where, const cml_io_document *document,
                                     const char *folder, cml_io_string *text) {
    writer out = {where, folder, cml_io_editor_start(&document->ini, text)};
    size_t typed = 0;
    for (size_t i = 0; i < document->count; i++) {
        while (typed < document->count && (typed < i || !document->sections[typed].heading)) {
            typed++;
        }
        CML_IO_TRY(
            write_section(&out, &document->sections[i],
                          typed < document->count ? document->sections[typed].heading : NULL));
    }
    cml_io_editor_skip_to(&out.editor, NULL);
    return text->text ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where);
}
