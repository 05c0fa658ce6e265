/* inih's settings are shared with the host, so we leave them alone. As they stand, it joins an
 * indented line to the one above, splits lines at 200 bytes, and reports neither line numbers nor
 * empty sections. We therefore feed it one unindented line at a time, and cut each heading and
 * value from our own whole copy of that line. */
#include "io/scene/ini_file.h"

#include "io/file.h"
#include "io/string_builder.h"
#include "io/text.h"

#include <ini.h>

#include <stdlib.h>

enum { LARGEST_FILE_MIB = 16 };

typedef struct parser {
    cml_io_ini *ini;
    size_t capacity;
    char *line;            /* the one that inih has */
    size_t start;          /* of that line, before its indentation */
    char *rest;            /* of the file */
    cml_io_location where; /* of `line` */
    cumulus_result result;
} parser;

static void add_entry(parser *state, cml_io_ini_entry entry) {
    cml_io_ini *ini = state->ini;
    if (ini->count == state->capacity) {
        state->capacity = 2 * state->capacity + 32;
        cml_io_ini_entry *entries = realloc(ini->entries, state->capacity * sizeof *entries);
        if (!entries) {
            state->result = CML_IO_FAIL_MEMORY(state->where);
            return;
        }
        ini->entries = entries;
    }
    entry.line = state->where.line;
    entry.start = state->start;
    ini->entries[ini->count++] = entry;
}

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

/* What stands between the bracket or quote at `opening` and `closer`; NULL on failure. */
static char *enclosed(parser *state, char *opening, char closer) {
    char *closing = strchr(opening + 1, closer);
    if (!closing) {
        state->result =
            CML_IO_FAIL(state->where, CUMULUS_ERROR_FILE, "the closing %c is missing", closer);
        return NULL;
    }
    if (!is_comment_or_nothing(closing + 1)) {
        state->result = CML_IO_FAIL(state->where, CUMULUS_ERROR_FILE,
                                    "only a comment may follow the closing %c, not \"%.80s\"",
                                    closer, closing + 1 + cml_io_count_blanks(closing + 1));
        return NULL;
    }
    return trim(opening + 1, closing);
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

static int take_key(void *user, const char *section, const char *name, const char *value) {
    (void)section;
    parser *state = user;
    if (!value) {
        return 0;
    }
    char *separator = state->line + strcspn(state->line, "=:");
    char *start = separator + 1 + cml_io_count_blanks(separator + 1);
    const char *closing = is_quote(*start) ? strchr(start + 1, *start) : NULL;
    const char *text =
        is_quote(*start) ? enclosed(state, start, *start) : without_comment(separator + 1);
    if (text) {
        const char *end = closing ? closing + 1 : text + strlen(text);
        state->line[strlen(name)] = '\0';
        add_entry(state, (cml_io_ini_entry){.key = state->line,
                                            .text = text,
                                            .value_start = (size_t)(start - state->ini->text),
                                            .value_end = (size_t)(end - state->ini->text)});
    }
    return 1;
}

static char *give_line(char *buffer, int size, void *user) {
    parser *state = user;
    if (state->result != CUMULUS_OK || !*state->rest) {
        return NULL;
    }
    state->where.line++;
    state->start = (size_t)(state->rest - state->ini->text);
    state->line = state->rest + strspn(state->rest, CML_IO_BLANKS "\f\v");
    char *end = state->line + strcspn(state->line, "\r\n");
    state->rest = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';

    bool heading = state->line[0] == '[';
    snprintf(buffer, (size_t)size, "%.*s\n", size - 2, heading ? "" : state->line);
    const char *title = heading ? enclosed(state, state->line, ']') : NULL;
    if (title) {
        add_entry(state, (cml_io_ini_entry){.text = title});
    }
    return buffer;
}

static cumulus_result check_size(cml_io_location where, uint64_t size) {
    if (size > (uint64_t)LARGEST_FILE_MIB << 20U) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_LIMIT,
                           "the file has %llu bytes; a scene may have %d MiB",
                           (unsigned long long)size, LARGEST_FILE_MIB);
    }
    return CUMULUS_OK;
}

static cumulus_result read_text(const cml_io_file *file, char **text) {
    CML_IO_TRY(check_size(file->where, file->size));
    return cml_io_file_read_text(file, "a scene is an INI file saved as UTF-8", text);
}

cumulus_result cml_io_ini_read(cml_io_location where, cml_io_ini *ini) {
    cml_io_file file;
    char *source = NULL;
    cumulus_result result = cml_io_file_open(where, &file);
    if (result == CUMULUS_OK) {
        result = read_text(&file, &source);
        cml_io_file_close(&file);
    }
    if (result == CUMULUS_OK) {
        result = cml_io_ini_parse(where, source, ini);
    }
    free(source);
    return result;
}

cumulus_result cml_io_ini_parse(cml_io_location where, const char *source, cml_io_ini *ini) {
    CML_IO_TRY(check_size(where, strlen(source)));
    ini->source = cml_io_strdup(source);
    ini->text = cml_io_strdup(source);
    if (!ini->source || !ini->text) {
        return CML_IO_FAIL_MEMORY(where);
    }
    parser state = {.ini = ini, .rest = ini->text, .where = where};
    state.rest += cml_io_bom_length(state.rest);
    int bad_line = ini_parse_stream(give_line, &state, take_key, &state);
    if (bad_line < 0) {
        return CML_IO_FAIL_MEMORY(where);
    }
    if (bad_line > 0) {
        return CML_IO_FAIL(cml_io_at_line(where, bad_line), CUMULUS_ERROR_FILE,
                           "expected \"key = value\", a [section], or a comment after ; or #");
    }
    return state.result;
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
