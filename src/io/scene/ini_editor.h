/* Copies an INI file from its start to its end, with changes on the way. The rest stays as typed.
 */
#ifndef CML_IO_SCENE_INI_EDITOR_H
#define CML_IO_SCENE_INI_EDITOR_H

#include "io/scene/ini_file.h"
#include "io/string_builder.h"

typedef struct cml_io_editor {
    const cml_io_ini *ini;
    cml_io_string *text;
    const char *newline;          /* as the file has them */
    size_t copied;                /* how much of the source is dealt with */
    const cml_io_ini_entry *next; /* the first heading that is not */
} cml_io_editor;

/* The file has a section. */
cml_io_editor cml_io_editor_start(const cml_io_ini *ini, cml_io_string *text);

/* Goes on to the section with this heading, or with NULL to the end, and leaves out the sections on
 * the way with the comments that touch them. */
void cml_io_editor_skip_to(cml_io_editor *editor, const cml_io_ini_entry *heading);

/* Keeps the section that was skipped to. Returns the entry after its last key. */
const cml_io_ini_entry *cml_io_editor_enter(cml_io_editor *editor);

/* For each key of that section, in order. With a NULL value, its line goes. */
void cml_io_editor_change(cml_io_editor *editor, const cml_io_ini_entry *entry, const char *value);
/* Goes past its keys. */
void cml_io_editor_leave(cml_io_editor *editor);

/* These add lines where the editor is. A section comes before the one that was skipped to. */
void cml_io_editor_add_heading(cml_io_editor *editor, const char *kind, const char *name);
void cml_io_editor_add_key(cml_io_editor *editor, const char *key, const char *value);
void cml_io_editor_add_blank_line(cml_io_editor *editor);

#endif
