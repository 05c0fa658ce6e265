/* Puts extreme values into the fields of the API's structs, at random. */
#ifndef TESTS_ENDURANCE_EXTREMES_H
#define TESTS_ENDURANCE_EXTREMES_H

#include <stddef.h>
#include <stdint.h>

typedef enum field_type {
    FIELD_WHOLE, /* 32 bits */
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_MATRIX /* 16 doubles */
} field_type;

/* Most values are from `least` to `most`, and often one of those two. The rest are invalid. A list
 * of fields ends with one that has no name. */
typedef struct field {
    const char *name;
    size_t offset;
    size_t size;
    field_type type;
    double least;
    double most;
} field;

/* NaN, an infinity, a zero, a number near the end of a type's range, or one within the bounds. */
double extreme_number(uint64_t *seed, double least, double most);

/* Changes none, one or a few of the fields of `object`, and enters them in the call log. */
void make_extreme(uint64_t *seed, const field *fields, void *object);

#endif
