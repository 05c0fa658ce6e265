/* One pass over the text. No INI library gives what saving needs: the offset of each value, empty
 * sections, and lines of any length. */
#include "io/scene/ini_file.h"

#include "io/file.h"
#include "io/string_builder.h"
#include "io/text.h"

#include <stdlib.h>

#define WHITE_SPACE CML_IO_BLANKS "\f\v"

enum { LARGEST_FILE_MIB = 16 };

static char *trim(char *start, char *end) {
    while (end > start && strchr(CML_IO_BLANKS, end[-1])) {
        end--;
    }
    *end = '\0';
    return start + cml_io_count_blanks(start);
}

static bool is_comment_or_nothing(const char *text) {
    return strchr(";#", text[cml_io_count_blanks(text)]) != NULL;
}

/* Gives the text between the bracket or quote at `opening` and `closer`. */
static cumulus_result read_enclosed(cml_io_location where, char *opening, char closer,
                                    const char **text) {
    char *closing = strchr(opening + 1, closer);
    if (!closing) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the closing %c is missing", closer);
    }
    if (!is_comment_or_nothing(closing + 1)) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                           "only a comment may follow the closing %c, not \"%.80s\"", closer,
                           closing + 1 + cml_io_count_blanks(closing + 1));
    }
    *text = trim(opening + 1, closing);
    return CUMULUS_OK;
}

/* A comment starts after a blank, so that a path may hold a semicolon or a hash. */
static char *without_comment(char *text) {
    char *end = text + strcspn(text, CML_IO_BLANKS);
    while (!is_comment_or_nothing(end)) {
        end += cml_io_count_blanks(end);
        end += strcspn(end, CML_IO_BLANKS);
    }
    return trim(text, end);
}

static bool is_quote(char letter) {
    return letter == '"' || letter == '\'';
}

static cumulus_result read_key(cml_io_location where, const cml_io_ini *ini, char *line,
                               cml_io_ini_entry *entry) {
    char *separator = line + strcspn(line, "=:");
    if (!*separator) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                           "expected \"key = value\", a [section], or a comment after ; or #");
    }
    char *value = separator + 1 + cml_io_count_blanks(separator + 1);
    const char *closing = is_quote(*value) ? strchr(value + 1, *value) : NULL;
    if (is_quote(*value)) {
        CML_IO_TRY(read_enclosed(where, value, *value, &entry->text));
    } else {
        entry->text = without_comment(separator + 1);
    }
    entry->value_start = (size_t)(value - ini->text);
    entry->value_end = (size_t)((closing ? closing + 1 : strchr(entry->text, '\0')) - ini->text);
    while (separator > line && strchr(WHITE_SPACE, separator[-1])) {
        separator--;
    }
    entry->key = trim(line, separator);
    return CUMULUS_OK;
}

static cumulus_result read_lines(cml_io_location where, cml_io_ini *ini) {
    size_t capacity = 0;
    for (char *rest = ini->text + cml_io_bom_length(ini->text); *rest;) {
        cml_io_ini_entry entry = {.line = ++where.line, .start = (size_t)(rest - ini->text)};
        char *line = rest + strspn(rest, WHITE_SPACE);
        char *end = line + strcspn(line, "\r\n");
        rest = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (is_comment_or_nothing(line)) {
            continue;
        }
        CML_IO_TRY(*line == '[' ? read_enclosed(where, line, ']', &entry.text)
                                : read_key(where, ini, line, &entry));
        if (ini->count == capacity) {
            capacity = 2 * capacity + 1;
            cml_io_ini_entry *entries = realloc(ini->entries, capacity * sizeof *entries);
            if (!entries) {
                return CML_IO_FAIL_MEMORY(where);
            }
            ini->entries = entries;
        }
        ini->entries[ini->count++] = entry;
    }
    return CUMULUS_OK;
}

static cumulus_result check_size(cml_io_location where, uint64_t size) {
    if (size > (uint64_t)LARGEST_FILE_MIB << 20U) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_LIMIT,
                           "the file has %llu bytes; a scene may have %d MiB",
                           (unsigned long long)size, LARGEST_FILE_MIB);
    }
    return CUMULUS_OK;
}

static cumulus_result read_file(cml_io_location where, char **source) {
    cml_io_file file;
    CML_IO_TRY(cml_io_file_open(where, &file));
    cumulus_result result = check_size(where, file.size);
    if (result == CUMULUS_OK) {
        result = cml_io_file_read_text(&file, "a scene is an INI file saved as UTF-8", source);
    }
    cml_io_file_close(&file);
    return result;
}

cumulus_result cml_io_ini_read(cml_io_location where, const char *source, cml_io_ini *ini) {
    ini->source = source ? cml_io_strdup(source) : NULL;
    CML_IO_TRY(source ? check_size(where, strlen(source)) : read_file(where, &ini->source));
    ini->text = ini->source ? cml_io_strdup(ini->source) : NULL;
    return ini->text ? read_lines(where, ini) : CML_IO_FAIL_MEMORY(where);
}

void cml_io_ini_release(cml_io_ini *ini) {
    free(ini->entries);
    free(ini->text);
    free(ini->source);
}

/* Blanks at either end are lost, even between quotes or brackets. */
static bool fits_on_a_line(const char *text) {
    return *text && !strpbrk(text, "\r\n") && cml_io_count_blanks(text) == 0 &&
           cml_io_count_blanks(text + strlen(text) - 1) == 0;
}

const char *cml_io_ini_quote_for(const char *value) {
    if (!fits_on_a_line(value)) {
        return NULL;
    }
    bool is_plain = !is_quote(*value) && !is_comment_or_nothing(value);
    for (const char *at = value; *at && is_plain; at++) {
        is_plain = !cml_io_is_blank(at[0]) || (at[1] != ';' && at[1] != '#');
    }
    if (is_plain) {
        return "";
    }
    if (!strchr(value, '"')) {
        return "\"";
    }
    return strchr(value, '\'') ? NULL : "'";
}

cumulus_result cml_io_ini_check_value(cml_io_location where, const char *key, const char *value) {
    if (cml_io_ini_quote_for(value)) {
        return CUMULUS_OK;
    }
    return CML_IO_FAIL(where, CUMULUS_ERROR_FILE,
                       "%.80s: a scene file cannot hold \"%.300s\": it has a line break or a blank "
                       "at one end, or needs quotes and has both kinds",
                       key, value);
}

bool cml_io_ini_is_valid_heading(const char *heading) {
    return fits_on_a_line(heading) && !strchr(heading, ']');
}
