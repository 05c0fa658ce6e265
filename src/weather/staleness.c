#include "weather/staleness.h"

#include "field/layout.h"

#include <math.h>

// A move of a cloud's surface is too small to see if it is under this share of the width of the
// cloud's soft edge, or under this many radians: a pixel at 1080p.
static const double UNSEEN_EDGE_SHARE = 0.1;
static const double UNSEEN_ANGLE = 0.0009;
// How far surfaces move in a second of life, over the spacing of the clouds: from the pace and the
// gradient of the main octave in spectrum.c.
static const double SPACINGS_PER_S = 1.0 / 1024.0;
// Clouds that the wind carries through the synoptic field change by this share of the way.
static const double SYNOPTIC_SHARE = 0.005;
// A cascade is due to be recentred when the eye is this share of its half width from its centre.
// That is half the offset at which its ring starts to shrink.
static const double SCROLL_OFFSET = 0.07;

// How far the surfaces of its clouds have moved through the layer.
static double motion_m(const cml_cascade *cascade, const cml_mapped_layer *mapped) {
    const cml_layer *layer = mapped->layer;
    const cml_cascade_plan *built = &cascade->plan;
    const double changed_m =
        ldexp(layer->now.size / LATTICE_UNITS_PER_M, layer->kind->form.cloud_shift) *
            (SPACINGS_PER_S * fabs(mapped->moment->evolved_time - built->evolved_time) +
             fabsf(layer->now.coverage - built->record.coverage) +
             cml_change_of_form(&layer->now, &built->record) +
             2.0 * fabs(sin(0.5 * (layer->heading - built->heading)))) +
        fabsf(layer->now.thickness - built->record.thickness_m);
    if (layer->storms) {
        return changed_m + cml_storms_motion_m(built->record.storms, layer->storm_records.all);
    }
    const double blown_m =
        cml_vector_length(cascade->volume.ring.wind) * fabs(mapped->moment->time - built->time);
    if (mapped->map) {
        return changed_m + (mapped->map->drifts ? 0.0 : blown_m);
    }
    return changed_m + SYNOPTIC_SHARE * mapped->moment->variety * blown_m;
}

static double unseen_motion_m(const cml_cascade *cascade, const cml_layer *layer,
                              const cml_focus *focus) {
    const double above_base_m = focus->site.altitude_m - layer->now.base;
    const double nearest_m = fmax(cascade->volume.ring.inner_m,
                                  fmax(-above_base_m, above_base_m - layer->now.thickness));
    return fmax(UNSEEN_EDGE_SHARE * layer->kind->form.ramp_m / layer->kind->form.rises[1],
                UNSEEN_ANGLE * nearest_m / (focus->has_insets ? cml_lens_zoom(focus->lens) : 1.0));
}

double cml_cascade_staleness(const cml_clipmap *clipmap, const cml_cascade *cascade,
                             const cml_mapped_layer *mapped, const cml_focus *focus) {
    if (!cascade->is_built) {
        return 0.0;
    }
    const cml_layer *layer = mapped->layer;
    const struct layer_record *built = &cascade->plan.record;
    double staleness = motion_m(cascade, mapped) / unseen_motion_m(cascade, layer, focus) +
                       fabsf(layer->now.coverage - built->coverage) / CML_UNSEEN_COVERAGE;
    // It scrolls by twice SLOT_ALIGNMENT, so it cannot be brought nearer than that many cells.
    const double offset = cml_cascade_offset(cascade, layer->kind, clipmap->chart.foot);
    if (!focus->has_insets && offset * 0.5 * cascade->volume.content.cells[0] > SLOT_ALIGNMENT) {
        staleness += offset * offset / (SCROLL_OFFSET * SCROLL_OFFSET);
    }
    const bool has_settled =
        layer->duration == 0.0 &&
        (built->coverage != layer->to.coverage || built->thickness_m != layer->to.thickness ||
         cml_change_of_form(&layer->to, built) > 0.0F);
    // One that has waited goes first, so that a steady brush reaches them all.
    const uint64_t strokes = mapped->map ? mapped->map->revision - cascade->plan.map_revision : 0;
    return staleness + (has_settled ? 1.0 : 0.0) +
           (strokes > 0 ? 1.0 + 0.05 * (double)strokes : 0.0);
}
