// Checks of the host's values, with messages that name the field and the value.
#ifndef CML_CORE_CHECK_H
#define CML_CORE_CHECK_H

#include "core/hooks.h"

// The precision for %.*g at which a value just past a bound does not read as the bound itself.
int cml_digits_to_tell_apart(double value, double bound);

// NaN is outside every range.
cumulus_result cml_check_range(cml_hooks *hooks, const char *field, double value, double least,
                               double most);
cumulus_result cml_check_floats(cml_hooks *hooks, const char *field, const float *values, int count,
                                double least, double most);
cumulus_result cml_check_doubles(cml_hooks *hooks, const char *field, const double *values,
                                 int count, double least, double most);

// Beyond `limit` the result is CUMULUS_ERROR_LIMIT.
cumulus_result cml_check_count(cml_hooks *hooks, const char *field, uint64_t count, uint32_t least,
                               uint32_t limit);

// An enum whose values run from 0 to `last`, or a flag if that is 1.
cumulus_result cml_check_choice(cml_hooks *hooks, const char *field, uint32_t value, uint32_t last);

// Radians. `prefix` goes before each one's name.
cumulus_result cml_check_coordinates(cml_hooks *hooks, const char *prefix, double latitude,
                                     double longitude);

// Finite, and not 0.
cumulus_result cml_check_direction(cml_hooks *hooks, const char *field, const float values[3]);

// Finite, with a last row of 0 0 0 1, and invertible.
cumulus_result cml_check_affine(cml_hooks *hooks, const char *field, const double elements[16]);

// Checks that the pointer through which a call returns something is not NULL.
cumulus_result cml_check_output(cml_hooks *hooks, const char *name, const void *pointer);

#endif
