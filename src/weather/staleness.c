#include "weather/staleness.h"

#include <math.h>

// A move of a cloud's surface is too small to see if it is under this share of the width of the
// cloud's soft edge, or under this many radians: two thirds of a pixel at 1080p.
static const double UNSEEN_EDGE_SHARE = 1.0 / 16.0;
static const double UNSEEN_ANGLE = 0.0006;
// How far surfaces move in one cycle of life, over the spacing of the clouds: from the pace and the
// gradient of the main octave in shaders/weather/column.glsl.
static const double SPACINGS_PER_LIFE = 16.0;
// A cascade is due to be recentred when the eye is this share of its half width from its centre.
// That is half the offset at which its ring starts to shrink.
static const double SCROLL_OFFSET = 0.07;

// The distance between two values that wrap at 1, from their difference.
static double wrapped_distance(double difference) {
    return fabs(difference - round(difference));
}

// How far the surfaces of its clouds have moved through the layer.
static double motion_m(const cml_layer *layer, const cml_cascade_plan *built,
                       const cml_cascade_plan *wanted) {
    const cml_cloud_kind *kind = layer->kind;
    const struct cascade_record *was = &built->record;
    const struct cascade_record *is = &wanted->record;
    double moved_m =
        kind->cloud_m * (SPACINGS_PER_LIFE * wrapped_distance(is->life_phase - was->life_phase) +
                         fabsf(is->coverage - was->coverage)) +
        fabsf(is->thickness_m - was->thickness_m);
    // Wind carries clouds through a map that stays put.
    for (int axis = 0; axis < 2 && is->map_per_cell[axis] > 0.0F; axis++) {
        const double scrolled =
            (wanted->corner[axis] - built->corner[axis]) * is->map_per_cell[axis];
        moved_m += wrapped_distance(is->map_corner[axis] - was->map_corner[axis] - scrolled) /
                   is->map_per_cell[axis] * ldexp(kind->cell_m, is->level);
    }
    return moved_m;
}

static double unseen_motion_m(const cml_layer *layer, int level, cml_vector eye) {
    const double above_base_m = eye.at[1] - layer->now.base;
    const double nearest_m = fmax(layer->clipmaps->cascades[level].volume.ring.inner_m,
                                  fmax(-above_base_m, above_base_m - layer->now.thickness));
    return fmax(UNSEEN_EDGE_SHARE * layer->kind->ramp_m / layer->kind->sharpness,
                UNSEEN_ANGLE * nearest_m);
}

double cml_cascade_staleness(const cml_layer *layer, int level, const cml_weather_moment *moment) {
    const cml_cascade_plan *built = &layer->clipmaps->cascades[level].plan;
    if (!layer->clipmaps->cascades[level].is_built) {
        return 0.0;
    }
    const cml_cascade_plan wanted = cml_layer_plan(layer, level, moment);
    double staleness =
        motion_m(layer, built, &wanted) / unseen_motion_m(layer, level, moment->eye) +
        fabsf(wanted.record.coverage - built->record.coverage) / CML_UNSEEN_COVERAGE;
    if (wanted.corner[0] != built->corner[0] || wanted.corner[1] != built->corner[1]) {
        const double offset = cml_layer_eye_offset(layer, level, moment) / SCROLL_OFFSET;
        staleness += offset * offset;
    }
    const bool has_settled =
        layer->duration == 0.0 && (built->record.coverage != layer->to.coverage ||
                                   built->record.thickness_m != layer->to.thickness);
    return staleness + (has_settled || wanted.map_revision != built->map_revision ||
                                wanted.record.level != built->record.level
                            ? 1.0
                            : 0.0);
}
