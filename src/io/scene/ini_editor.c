#include "io/scene/ini_editor.h"

#include "io/text.h"

#define NEWLINES "\r\n"

static bool is_newline(char letter) {
    return letter == '\r' || letter == '\n';
}

static size_t next_line(const char *text, size_t offset) {
    offset += strcspn(text + offset, NEWLINES);
    return offset + (text[offset] != '\0') + (text[offset] == '\r' && text[offset + 1] == '\n');
}

/* `start` is the offset of any line but the first. */
static size_t previous_line(const char *text, size_t start) {
    start -= start >= 2 && text[start - 2] == '\r' && text[start - 1] == '\n' ? 2 : 1;
    while (start > 0 && !is_newline(text[start - 1])) {
        start--;
    }
    return start;
}

static bool is_blank_line(const char *line) {
    return is_newline(line[cml_io_count_blanks(line)]);
}

static bool is_comment_line(const char *line) {
    const char first = line[cml_io_count_blanks(line)];
    return first == ';' || first == '#';
}

static const cml_io_ini_entry *end_of(const cml_io_ini *ini) {
    return ini->entries + ini->count;
}

static const cml_io_ini_entry *after_keys(const cml_io_ini *ini, const cml_io_ini_entry *heading) {
    const cml_io_ini_entry *entry = heading + 1;
    while (entry < end_of(ini) && entry->key) {
        entry++;
    }
    return entry;
}

/* A section includes the comments just above its heading, unless they open the file. */
static size_t start_of_section(const cml_io_ini *ini, const cml_io_ini_entry *heading) {
    if (heading == end_of(ini)) {
        return strlen(ini->source);
    }
    size_t start = heading->start;
    for (int line = heading->line - 1; line > 0; line--) {
        const size_t above = previous_line(ini->source, start);
        if (line == 1 && heading == ini->entries && !is_blank_line(ini->source)) {
            return heading->start;
        }
        if (!is_comment_line(ini->source + above)) {
            break;
        }
        start = above;
    }
    return start;
}

/* The section before `next` includes the comments just below its last line, and the blank lines
 * after those. */
static size_t end_of_section(const cml_io_ini *ini, const cml_io_ini_entry *next) {
    const size_t limit = start_of_section(ini, next);
    size_t end = next_line(ini->source, next[-1].start);
    while (end < limit && is_comment_line(ini->source + end)) {
        end = next_line(ini->source, end);
    }
    while (end < limit && is_blank_line(ini->source + end)) {
        end = next_line(ini->source, end);
    }
    return end;
}

static void copy_to(cml_io_editor *editor, size_t offset) {
    if (offset >= editor->copied) {
        cml_io_append(editor->text, "%.*s", (int)(offset - editor->copied),
                      editor->ini->source + editor->copied);
        editor->copied = offset;
    }
}

/* False at the start of the text, which may be after a byte order mark. */
static bool has_written_a_line(const cml_io_editor *editor) {
    const cml_io_ini_entry *first = editor->ini->entries;
    return editor->text->length > (first->line == 1 ? first->start : 0);
}

static void end_line(cml_io_editor *editor) {
    const cml_io_string *text = editor->text;
    if (has_written_a_line(editor) && !is_newline(text->text[text->length - 1])) {
        cml_io_append(editor->text, "%s", editor->newline);
    }
}

static bool ends_in_blank_line(const cml_io_editor *editor) {
    const cml_io_string *text = editor->text;
    return has_written_a_line(editor) && is_newline(text->text[text->length - 1]) &&
           is_blank_line(text->text + previous_line(text->text, text->length));
}

cml_io_editor cml_io_editor_start(const cml_io_ini *ini, cml_io_string *text) {
    const char *first = ini->source + strcspn(ini->source, NEWLINES);
    const char *newline = *first == '\r' && first[1] == '\n' ? "\r\n" : "\n";
    return (cml_io_editor){ini, text, *first == '\r' && first[1] != '\n' ? "\r" : newline, 0,
                           ini->entries};
}

void cml_io_editor_skip_to(cml_io_editor *editor, const cml_io_ini_entry *heading) {
    const cml_io_ini *ini = editor->ini;
    heading = heading ? heading : end_of(ini);
    const bool is_skipping = editor->next < heading;
    while (editor->next < heading) {
        copy_to(editor, start_of_section(ini, editor->next));
        editor->next = after_keys(ini, editor->next);
        editor->copied = end_of_section(ini, editor->next);
    }
    if (is_skipping && !ini->source[editor->copied] && ends_in_blank_line(editor)) {
        editor->text->length = previous_line(editor->text->text, editor->text->length);
    }
    copy_to(editor, start_of_section(ini, heading));
}

const cml_io_ini_entry *cml_io_editor_enter(cml_io_editor *editor) {
    editor->next = after_keys(editor->ini, editor->next);
    return editor->next;
}

void cml_io_editor_change(cml_io_editor *editor, const cml_io_ini_entry *entry, const char *value) {
    const char *source = editor->ini->source;
    if (!value) {
        copy_to(editor, entry->start);
        editor->copied = next_line(source, entry->start);
        return;
    }
    copy_to(editor, entry->value_start);
    /* A comment could follow a closing quote directly; after a bare value it needs a space. */
    const bool is_crowded = !strchr(CML_IO_BLANKS NEWLINES, source[entry->value_end]);
    cml_io_append(editor->text, "%s%s", value, is_crowded ? " " : "");
    editor->copied = entry->value_end;
}

void cml_io_editor_leave(cml_io_editor *editor) {
    copy_to(editor, next_line(editor->ini->source, editor->next[-1].start));
}

void cml_io_editor_add_blank_line(cml_io_editor *editor) {
    end_line(editor);
    if (has_written_a_line(editor) && !ends_in_blank_line(editor)) {
        cml_io_append(editor->text, "%s", editor->newline);
    }
}

void cml_io_editor_add_heading(cml_io_editor *editor, const char *kind, const char *name) {
    cml_io_editor_add_blank_line(editor);
    cml_io_append(editor->text, "[%s%s%s]%s", kind, *name ? " " : "", name, editor->newline);
}

void cml_io_editor_add_key(cml_io_editor *editor, const char *key, const char *value) {
    end_line(editor);
    cml_io_append(editor->text, "%s = %s%s", key, value, editor->newline);
}
