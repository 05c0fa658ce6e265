/* An INI file as a list of headings and keys, each with its line. */
#ifndef CUMULUS_IO_INI_FILE_H
#define CUMULUS_IO_INI_FILE_H

#include "error.h"

typedef struct cml_io_ini_entry {
    int line;
    const char *key;  /* NULL for a heading */
    const char *text; /* the value or the heading, without its quotes, brackets and comment */
} cml_io_ini_entry;

typedef struct cml_io_ini {
    char *text; /* the entries point into it */
    cml_io_ini_entry *entries;
    size_t count;
} cml_io_ini;

/* Reads place.path into a zeroed `ini`. Release it whatever the result. */
cumulus_result cml_io_ini_read(cml_io_place place, cml_io_ini *ini);
void cml_io_ini_release(cml_io_ini *ini);

#endif
