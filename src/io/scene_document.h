/* A scene file in memory: its sections in order, each key checked against the schema. */
#ifndef CUMULUS_IO_SCENE_DOCUMENT_H
#define CUMULUS_IO_SCENE_DOCUMENT_H

#include "ini_file.h"
#include "scene_schema.h"

typedef struct cml_io_section {
    cml_io_kind kind;
    const char *title; /* all of the heading */
    const char *name;  /* what follows the kind; may be empty */
    int line;
    int key_lines[CML_IO_MOST_KEYS]; /* in the schema's order; 0 for a key that is not given */
    cml_io_values values;
} cml_io_section;

typedef struct cml_io_document {
    cml_io_ini ini; /* the sections' strings point into it */
    cml_io_section *sections;
    size_t count;
} cml_io_document;

/* Reads place.path into a zeroed `document`. Release it whatever the result. */
cumulus_result cml_io_document_read(cml_io_place place, cml_io_document *document);
void cml_io_document_release(cml_io_document *document);

/* The line on which the section gives a key, or 0. */
int cml_io_key_line(const cml_io_section *section, const char *key);

#endif
