#include "io/scene/numbers.h"
#include "io/scene/placement.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Each search tries the current number first, then 0 to 6 decimal places. With more, a vector or a
 * matrix would be no harder to read. */
enum { MAX_PLACES = 6, KEEP_CURRENT = -1 };

static double degrees_of(double radians) {
    return radians / cml_io_radians(1.0);
}

static bool same_bits(const void *left, const void *right, size_t size) {
    return memcmp(left, right, size) == 0;
}

static bool gives_radians(double degrees, double radians, bool is_float) {
    const double given = cml_io_radians(degrees);
    return (is_float ? (float)given : given) == radians;
}

double cml_io_find_degrees(double radians, bool is_float, double current) {
    if (gives_radians(current, radians, is_float)) {
        return current;
    }
    const double nearest = degrees_of(radians);
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        const double rounded = cml_io_round_to_digits(nearest, digits);
        if (gives_radians(rounded, radians, is_float)) {
            return rounded;
        }
    }
    const double beside =
        nextafter(nearest, cml_io_radians(nearest) < radians ? INFINITY : -INFINITY);
    return gives_radians(beside, radians, is_float) ? beside : nearest;
}

/* `exact` rounded to that many decimal places, or the current number. */
static double candidate(double exact, int places, double current) {
    const double unit = pow(10.0, places);
    return places == KEEP_CURRENT ? current : round(exact * unit) / unit + 0.0;
}

/* An angle from -180 to 180 as one from 0 to 360, whose sine may differ in its last bit. */
static double wrap_to_positive(double degrees) {
    return degrees < 0.0 ? degrees + 360.0 : degrees;
}

static bool find_angles(const float direction[3], double *elevation, double *azimuth) {
    const double x = direction[0];
    const double z = direction[2];
    const double height = degrees_of(atan2(direction[1], hypot(x, z)));
    const double heading = degrees_of(atan2(x, -z));
    for (int i = KEEP_CURRENT; i <= MAX_PLACES; i++) {
        for (int j = KEEP_CURRENT; j <= MAX_PLACES; j++) {
            for (int is_signed = 0; is_signed <= 1; is_signed++) {
                const double up = candidate(height, i, *elevation);
                const double round =
                    candidate(is_signed ? heading : wrap_to_positive(heading), j, *azimuth);
                float given[3];
                cml_io_direction_from_angles(up, round, given);
                if (same_bits(given, direction, sizeof given)) {
                    *elevation = up;
                    *azimuth = round;
                    return true;
                }
            }
        }
    }
    return false;
}

/* Valid if the matrix has no shear, and its scales have the signs of `signs`. */
static cml_io_placement decompose(const double transform[16], const double signs[3]) {
    cml_io_placement exact;
    double turned[3][3]; /* where each axis points */
    for (size_t axis = 0; axis < 3; axis++) {
        const double *column = &transform[4 * axis];
        exact.position[axis] = transform[12 + axis];
        exact.scale[axis] = copysign(hypot(column[0], hypot(column[1], column[2])), signs[axis]);
        for (size_t row = 0; row < 3; row++) {
            turned[axis][row] = column[row] / exact.scale[axis];
        }
    }
    exact.rotation[0] = degrees_of(atan2(-turned[2][1], hypot(turned[2][0], turned[2][2])));
    exact.rotation[1] = degrees_of(atan2(turned[2][0], turned[2][2]));
    exact.rotation[2] = degrees_of(atan2(turned[0][1], turned[1][1]));
    return exact;
}

static bool try_placement(const double transform[16], const cml_io_placement *exact,
                          int rotation_places, int scale_places, cml_io_placement *placement) {
    cml_io_placement guess = *exact;
    for (size_t axis = 0; axis < 3; axis++) {
        guess.rotation[axis] =
            candidate(exact->rotation[axis], rotation_places, placement->rotation[axis]);
        guess.scale[axis] = candidate(exact->scale[axis], scale_places, placement->scale[axis]);
    }
    double given[16];
    cml_io_compose_transform(&guess, given);
    if (!same_bits(given, transform, sizeof given)) {
        return false;
    }
    *placement = guess;
    return true;
}

static bool find_placement(const double transform[16], cml_io_placement *placement) {
    const cml_io_placement exact = decompose(transform, placement->scale);
    cml_io_placement wrapped = exact;
    wrapped.rotation[1] = wrap_to_positive(exact.rotation[1]);
    for (int i = KEEP_CURRENT; i <= MAX_PLACES; i++) {
        for (int j = KEEP_CURRENT; j <= MAX_PLACES; j++) {
            if (try_placement(transform, &exact, i, j, placement) ||
                try_placement(transform, &wrapped, i, j, placement)) {
                return true;
            }
        }
    }
    return false;
}

void cml_io_choose_placement_keys(cml_io_section *section, const double transform[16],
                                  cml_io_placement *placement) {
    if (!cml_io_key_line(section, "transform") && !find_placement(transform, placement)) {
        cml_io_section_drop(section, CML_IO_KEYS("position", "rotation", "scale"));
        *placement = (cml_io_placement){.scale = {1.0, 1.0, 1.0}};
    }
}

void cml_io_choose_direction_keys(cml_io_section *section, const char *vector_key,
                                  cml_io_sky_direction *direction) {
    if (!cml_io_key_line(section, vector_key) &&
        !find_angles(direction->vector, &direction->elevation, &direction->azimuth)) {
        cml_io_section_drop(section, CML_IO_KEYS("elevation", "azimuth"));
        const cml_io_values *values = &section->values;
        const cml_io_sky_direction *defaults =
            section->kind == CML_IO_SUN ? &values->sun.direction : &values->moon.direction;
        direction->elevation = defaults->elevation;
        direction->azimuth = defaults->azimuth;
    }
}
