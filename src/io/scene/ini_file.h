/* An INI file as a list of headings and keys, each with its line. */
#ifndef CML_IO_SCENE_INI_FILE_H
#define CML_IO_SCENE_INI_FILE_H

#include "io/error.h"

typedef struct cml_io_ini_entry {
    int line;
    const char *key;  /* NULL for a heading */
    const char *text; /* the value or the heading, without its quotes, brackets and comment */
    /* Offsets in the source: of the line, and of the value with its quotes. */
    size_t start;
    size_t value_start;
    size_t value_end;
} cml_io_ini_entry;

typedef struct cml_io_ini {
    char *source; /* as it was typed */
    char *text;   /* a copy, cut up for the entries to point into */
    cml_io_ini_entry *entries;
    size_t count;
} cml_io_ini;

/* Fills a zeroed `ini` from a text, or if that is NULL from the file where.path. Release it
 * whatever the result. */
cumulus_result cml_io_ini_read(cml_io_location where, const char *source, cml_io_ini *ini);
void cml_io_ini_release(cml_io_ini *ini);

/* The quote character that a value needs to read back unchanged: "" if none, NULL if none works. */
const char *cml_io_ini_quote_for(const char *value);
/* Refuses a value for which none works. */
cumulus_result cml_io_ini_check_value(cml_io_location where, const char *key, const char *value);

bool cml_io_ini_is_valid_heading(const char *heading);

#endif
