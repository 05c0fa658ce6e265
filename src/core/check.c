#include "core/check.h"

#include "core/matrix.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

// A matrix that was inverted in floats has a last row that is off by rounding.
static const double LAST_ROW_TOLERANCE = 1e-5;

int cml_digits_to_tell_apart(double value, double bound) {
    const double closeness = fabs(bound / (value - bound));
    return closeness > 1e4 ? (int)fmin(log10(closeness) + 3.0, DBL_DECIMAL_DIG) : 6;
}

cumulus_result cml_check_range(cml_hooks *hooks, const char *field, double value, double least,
                               double most) {
    // A float field must accept its documented bound, which rounding may have moved outward.
    if ((value >= least && value <= most) || value == (float)least || value == (float)most) {
        return CUMULUS_OK;
    }
    if (isnan(value)) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "%s is NaN; it must be from %g to %g", field, least, most);
    }
    const int digits = cml_digits_to_tell_apart(value, value < least ? least : most);
    return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                    "%s is %.*g; it must be from %.*g to %.*g", field, digits, value, digits, least,
                    digits, most);
}

static cumulus_result check_element(cml_hooks *hooks, const char *field, int index, double value,
                                    double least, double most) {
    if (value >= least && value <= most) {
        return CUMULUS_OK;
    }
    char element[96];
    (void)snprintf(element, sizeof element, "%s[%d]", field, index);
    return cml_check_range(hooks, element, value, least, most);
}

cumulus_result cml_check_floats(cml_hooks *hooks, const char *field, const float *values, int count,
                                double least, double most) {
    for (int i = 0; i < count; i++) {
        CML_TRY(check_element(hooks, field, i, values[i], least, most));
    }
    return CUMULUS_OK;
}

cumulus_result cml_check_doubles(cml_hooks *hooks, const char *field, const double *values,
                                 int count, double least, double most) {
    for (int i = 0; i < count; i++) {
        CML_TRY(check_element(hooks, field, i, values[i], least, most));
    }
    return CUMULUS_OK;
}

cumulus_result cml_check_count(cml_hooks *hooks, const char *field, uint64_t count, uint32_t least,
                               uint32_t limit) {
    if (count > limit) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT, "%s is %llu; the limit is %u", field,
                        (unsigned long long)count, (unsigned)limit);
    }
    return cml_check_range(hooks, field, (double)count, least, limit);
}

cumulus_result cml_check_choice(cml_hooks *hooks, const char *field, uint32_t value,
                                uint32_t last) {
    if (value > last) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "%s is %u; it must be from 0 to %u",
                        field, (unsigned)value, (unsigned)last);
    }
    return CUMULUS_OK;
}

cumulus_result cml_check_coordinates(cml_hooks *hooks, const char *prefix, double latitude,
                                     double longitude) {
    const double pi = 3.14159265358979323846;
    char field[80];
    snprintf(field, sizeof field, "%slatitude (in radians)", prefix);
    CML_TRY(cml_check_range(hooks, field, latitude, -pi / 2.0, pi / 2.0));
    snprintf(field, sizeof field, "%slongitude (in radians)", prefix);
    return cml_check_range(hooks, field, longitude, -2.0 * pi, 2.0 * pi);
}

cumulus_result cml_check_direction(cml_hooks *hooks, const char *field, const float values[3]) {
    CML_TRY(cml_check_floats(hooks, field, values, 3, -FLT_MAX, FLT_MAX));
    if (cml_vector_length(cml_vector_of(values)) == 0.0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "%s is 0 0 0, which is no direction",
                        field);
    }
    return CUMULUS_OK;
}

cumulus_result cml_check_affine(cml_hooks *hooks, const char *field, const double elements[16]) {
    CML_TRY(cml_check_doubles(hooks, field, elements, 16, -CML_MATRIX_LIMIT, CML_MATRIX_LIMIT));
    const double *e = elements;
    if (fabs(e[3]) + fabs(e[7]) + fabs(e[11]) + fabs(e[15] - 1.0) > LAST_ROW_TOLERANCE) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "%s is %s: its last row is %g %g %g %g, not 0 0 0 1 (matrices are "
                        "column-major)",
                        field, e[15] == 0.0 ? "singular or not affine" : "not affine", e[3], e[7],
                        e[11], e[15]);
    }
    if (!cml_affine_is_invertible(cml_affine_of(elements))) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "%s is singular: it flattens space along an axis", field);
    }
    return CUMULUS_OK;
}

cumulus_result cml_check_output(cml_hooks *hooks, const char *name, const void *pointer) {
    if (!pointer) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the pointer that receives the %s is NULL", name);
    }
    return CUMULUS_OK;
}
