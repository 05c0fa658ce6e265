/* One section of a scene: which keys it gives, and the value of every key, given or not. */
#ifndef CML_IO_SCENE_SECTION_H
#define CML_IO_SCENE_SECTION_H

#include "io/scene/ini_file.h"
#include "io/scene/value.h"

/* A list of keys, which ends in NULL. */
#define CML_IO_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The line of a key that was set after the file was read. */
enum { CML_IO_NO_LINE = -1 };

typedef struct cml_io_section {
    cml_io_kind kind;
    int line;
    const char *title;               /* all of the heading */
    const char *name;                /* what follows the kind; may be empty */
    const cml_io_ini_entry *heading; /* NULL unless the file has the section */
    const char *folder;              /* that its paths start from */
    char *strings;                   /* owned: the strings of a section that the host added */
    void *handle;                    /* of the object that it created, if any */
    cumulus_sequence *sequence;      /* that plays in a cloud, if any */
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

/* Sets each key whose value, or default, differs from that in `wanted`. */
void cml_io_section_update(cml_io_section *section, const cml_io_values *wanted);

/* Returns these keys to their defaults, as if they had not been given. */
void cml_io_section_drop(cml_io_section *section, const char *const *keys);

/* The key's line, or the heading's if the key is not given. */
cml_io_location cml_io_at_key(cml_io_location where, const cml_io_section *section,
                              const char *key);

/* Fails if the section gives any of `keys`, with the message "KEY REASON". */
cumulus_result cml_io_forbid_keys(cml_io_location where, const cml_io_section *section,
                                  const char *const *keys, const char *reason);

/* metar.c: that of the report, or else the default. */
double cml_io_implied_freezing_level(const cml_io_weather *values);

#endif
