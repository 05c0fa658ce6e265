#include "extremes.h"

#include "call_log.h"
#include "support/geometry.h"
#include "support/random.h"
#include "support/runner.h"

#include <float.h>
#include <math.h>
#include <string.h>

static double with_any_sign(uint64_t *seed, double value) {
    return random_below(seed, 2) == 0 ? value : -value;
}

static double wild_number(uint64_t *seed) {
    static const double WILD[] = {NAN,     INFINITY, 0,    DBL_TRUE_MIN, FLT_TRUE_MIN,
                                  FLT_MIN, 1e-20,    1e20, FLT_MAX,      DBL_MAX};
    return with_any_sign(seed, WILD[random_below(seed, COUNT(WILD))]);
}

/* Each order of magnitude is as likely as another. */
static double number_between(uint64_t *seed, double least, double most) {
    const double smallest = least > 0 ? least : fmin(1e-9 * most, 1e-3);
    const double size = exp(random_between(seed, log(smallest), log(most)));
    return least < 0 ? fmax(with_any_sign(seed, size), least) : size;
}

double extreme_number(uint64_t *seed, double least, double most) {
    switch (random_below(seed, 6)) {
    case 0:
        return wild_number(seed);
    case 1:
        return least;
    case 2:
    case 3:
        return most;
    default:
        return number_between(seed, least, most);
    }
}

static uint32_t extreme_whole(uint64_t *seed, double least, double most) {
    static const uint32_t WILD[] = {0, 1, 65536, INT32_MAX, (uint32_t)INT32_MIN, UINT32_MAX};
    if (random_below(seed, 6) == 0) {
        return WILD[random_below(seed, COUNT(WILD))];
    }
    return (uint32_t)(int64_t)floor(random_between(seed, least, most + 1));
}

static matrix extreme_matrix(uint64_t *seed, matrix before) {
    const double factor = with_any_sign(seed, extreme_number(seed, 1e-12, 1e12));
    matrix change = matrix_identity();
    const int axis = random_below(seed, 3);
    const vector pivot = {random_between(seed, -1, 1), random_between(seed, -1, 1), 0.5};
    switch (random_below(seed, 6)) {
    case 0:
        before.elements[random_below(seed, 16)] = factor;
        return before;
    case 1:
        change = matrix_scaling((vector){factor, factor, factor});
        break;
    case 2:
        change.elements[axis + 4 * axis] = factor;
        break;
    case 3:
        change.elements[axis + 4 * ((axis + 1) % 3)] = factor;
        break;
    case 4:
        change.elements[axis + 12] = factor;
        break;
    default:
        change = matrix_rotation(pivot, random_between(seed, 0, 2 * PI));
    }
    return random_below(seed, 2) == 0 ? matrix_multiply(before, change)
                                      : matrix_multiply(change, before);
}

static void change_matrix(uint64_t *seed, const field *chosen, double elements[16]) {
    matrix_store(extreme_matrix(seed, matrix_load(elements)), elements);
    call_log_add(" %s =", chosen->name);
    for (int i = 0; i < 16; ++i) {
        call_log_add(" %g", elements[i]);
    }
}

/* One element of an array, or all of them alike. */
static void change_numbers(uint64_t *seed, const field *chosen, void *values) {
    const int count = (int)chosen->size / (chosen->type == FIELD_DOUBLE ? 8 : 4);
    const bool takes_all = random_below(seed, 2) == 0;
    const int first = takes_all ? 0 : random_below(seed, count);
    const double value = chosen->type == FIELD_WHOLE
                             ? extreme_whole(seed, chosen->least, chosen->most)
                             : extreme_number(seed, chosen->least, chosen->most);
    for (int i = first; i < (takes_all ? count : first + 1); ++i) {
        if (chosen->type == FIELD_WHOLE) {
            ((uint32_t *)values)[i] = (uint32_t)value;
        } else if (chosen->type == FIELD_FLOAT) {
            ((float *)values)[i] = (float)value;
        } else {
            ((double *)values)[i] = value;
        }
    }
    if (takes_all || count == 1) {
        call_log_add(" %s = %.10g", chosen->name, value);
    } else {
        call_log_add(" %s[%d] = %.10g", chosen->name, first, value);
    }
}

void make_extreme(uint64_t *seed, const field *fields, void *object) {
    int count = 0;
    while (fields[count].name != NULL) {
        ++count;
    }
    for (int changes = random_below(seed, 4); changes > 0; --changes) {
        const field *chosen = &fields[random_below(seed, count)];
        void *values = (char *)object + chosen->offset;
        if (chosen->type == FIELD_MATRIX) {
            change_matrix(seed, chosen, values);
        } else {
            change_numbers(seed, chosen, values);
        }
    }
}
