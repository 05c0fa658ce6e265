#include "fuzzer.h"

#include "call_log.h"
#include "camera.h"
#include "extremes.h"
#include "support/random.h"

#include <check.h>
#include <math.h>

int fuzzer_choose(fuzzer *self, int count) {
    const int choice = random_below(&self->seed, count);
    call_log_add(" #%d", choice);
    return choice;
}

static matrix fuzzer_space(const fuzzer *self) {
    const double units = 1 / self->desc.metres_per_unit;
    const double tilt = self->desc.up_axis == CUMULUS_UP_Z ? PI / 2 : 0;
    return matrix_multiply(matrix_scaling((vector){units, units, units}),
                           matrix_rotation((vector){1, 0, 0}, tilt));
}

void fuzzer_store_point(const fuzzer *self, vector metres, double point[3]) {
    const vector place = matrix_apply(fuzzer_space(self), metres);
    point[0] = place.x;
    point[1] = place.y;
    point[2] = place.z;
}

cumulus_frame fuzzer_frame(const fuzzer *self, vector eye) {
    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    frame.viewport[2] = FUZZER_WIDTH;
    frame.viewport[3] = FUZZER_HEIGHT;
    frame.logarithmic_far = 1e5f;
    camera_look_at((double[]){eye.x, eye.y, eye.z}, (double[]){0, 120, 0}, frame.view);
    const double unit = self->desc.metres_per_unit;
    const double tilt = self->desc.up_axis == CUMULUS_UP_Z ? -PI / 2 : 0;
    const matrix from_host = matrix_multiply(matrix_scaling((vector){unit, unit, unit}),
                                             matrix_rotation((vector){1, 0, 0}, tilt));
    matrix_store(matrix_multiply(matrix_load(frame.view), from_host), frame.view);
    camera_perspective(0.7, 1.5, 0.1, INFINITY, frame.projection);
    return frame;
}

void fuzzer_perturb(fuzzer *self, double *numbers, int count, double least, double most) {
    const int index = random_below(&self->seed, 2 * count);
    if (index < count) {
        numbers[index] = extreme_number(&self->seed, least, most);
        call_log_add(" [%d] = %.10g", index, numbers[index]);
    }
}

void assert_finite(const char *name, const float *values, int count, double least) {
    for (int i = 0; i < count; ++i) {
        if (!isfinite(values[i]) || values[i] < least) {
            ck_abort_msg("element %d of %s is %g", i, name, values[i]);
        }
    }
}
