/* Decimal numbers, dates and times, read and written the same way in every locale. */
#ifndef CML_IO_SCENE_NUMBERS_H
#define CML_IO_SCENE_NUMBERS_H

#include "io/error.h"

enum { CML_IO_MAX_NUMBERS = 16 };

typedef struct cml_io_numbers {
    size_t count;                      /* all that the text has */
    double values[CML_IO_MAX_NUMBERS]; /* the first of them; infinite where one overflows */
} cml_io_numbers;

/* Numbers are separated by blanks or commas. `key` names the text in a message. */
cumulus_result cml_io_read_numbers(cml_io_location where, const char *key, const char *text,
                                   cml_io_numbers *numbers);

/* 2024-06-21 gives the year, the month and the day, in the Gregorian calendar. */
cumulus_result cml_io_read_date(cml_io_location where, const char *key, const char *text,
                                uint32_t date[3]);
/* 18:30 or 18:30:15 gives the hour, the minute and the second. */
cumulus_result cml_io_read_time(cml_io_location where, const char *key, const char *text,
                                uint32_t time[3]);

typedef struct cml_io_number_text {
    char text[40];
} cml_io_number_text;

/* The number with the fewest digits that reads back as `value`, or as the same float. */
cml_io_number_text cml_io_format_number(double value, bool is_float);

/* The nearest number with that many significant digits, 1 to DBL_DECIMAL_DIG. */
double cml_io_round_to_digits(double value, int digits);

#endif
