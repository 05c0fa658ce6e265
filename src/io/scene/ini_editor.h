/* Copies an INI file from start to end, making changes on the way and keeping the rest as typed. */
#ifndef CML_IO_SCENE_INI_EDITOR_H
#define CML_IO_SCENE_INI_EDITOR_H

#include "io/scene/ini_file.h"
#include "io/string_builder.h"

typedef struct cml_io_editor {
    const cml_io_ini *ini;
    cml_io_string *text;
    const char *newline;          /* the file's own line ending */
    size_t copied;                /* offset of the first byte not yet copied or dropped */
    const cml_io_ini_entry *next; /* the first heading after that */
} cml_io_editor;

/* The file must have at least one section. */
cml_io_editor cml_io_editor_start(const cml_io_ini *ini, cml_io_string *text);

/* Advances to the section with this heading, or with NULL to the end. The sections on the way are
 * dropped, with their comments. */
void cml_io_editor_skip_to(cml_io_editor *editor, const cml_io_ini_entry *heading);

/* Keeps the section that was skipped to. Returns the entry after its last key. */
const cml_io_ini_entry *cml_io_editor_enter(cml_io_editor *editor);

/* For each key of that section, in order. A NULL value removes its line. */
void cml_io_editor_change(cml_io_editor *editor, const cml_io_ini_entry *entry, const char *value);
/* Copies the rest of the section's keys. */
void cml_io_editor_leave(cml_io_editor *editor);

/* These add lines where the editor is. A section comes before the one that was skipped to. */
void cml_io_editor_add_heading(cml_io_editor *editor, const char *kind, const char *name);
void cml_io_editor_add_key(cml_io_editor *editor, const char *key, const char *value);
void cml_io_editor_add_blank_line(cml_io_editor *editor);

#endif
