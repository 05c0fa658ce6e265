/* Lists of decimal numbers, read the same way in every locale. */
#ifndef CUMULUS_IO_NUMBERS_H
#define CUMULUS_IO_NUMBERS_H

#include "error.h"

enum { CML_IO_MOST_NUMBERS = 16 };

typedef struct cml_io_numbers {
    size_t count;                       /* all that the text has */
    double values[CML_IO_MOST_NUMBERS]; /* the first of them; infinite where one overflows */
} cml_io_numbers;

/* Numbers stand between blanks or commas. `key` names the text in a message. */
cumulus_result cml_io_read_numbers(cml_io_place place, const char *key, const char *text,
                                   cml_io_numbers *numbers);

#endif
