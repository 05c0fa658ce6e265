/* One section of a scene: which keys it gives, and what all of its keys come to. */
#ifndef CML_IO_SCENE_SECTION_H
#define CML_IO_SCENE_SECTION_H

#include "io/scene/ini_file.h"
#include "io/scene/schema.h"

#define CML_IO_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The line of a key that is given, but not by the file. */
enum { CML_IO_NO_LINE = -1 };

typedef struct cml_io_section {
    cml_io_kind kind;
    int line;
    const char *title;               /* all of the heading */
    const char *name;                /* what follows the kind; may be empty */
    const cml_io_ini_entry *heading; /* NULL unless the file has the section */
    const char *folder;              /* that its paths start from */
    char *strings;                   /* owned: the texts of a section that the host added */
    void *handle;                    /* of the thing that it made, if any */
    int key_lines[CML_IO_MAX_KEYS];  /* in the schema's order; 0 for a key that is not given */
    cml_io_values values;            /* with the defaults that follow from other keys */
} cml_io_section;

/* One with no name and no keys. */
cml_io_section cml_io_section_of(cml_io_kind kind);

bool cml_io_section_is_empty(const cml_io_section *section);

/* The line on which the section gives a key, or 0. */
int cml_io_key_line(const cml_io_section *section, const char *key);

/* The section keeps pointing at `text`. */
cumulus_result cml_io_section_read_key(cml_io_location where, cml_io_section *section,
                                       const char *key, const char *text);

/* Gives the keys that it takes for the section to come to `wanted`, and no others. */
void cml_io_section_update(cml_io_section *section, const cml_io_values *wanted);

/* Takes back those of `keys`, a list that ends in NULL, which the section gives. */
void cml_io_section_drop(cml_io_section *section, const char *const *keys);

#endif
