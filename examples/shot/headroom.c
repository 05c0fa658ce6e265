#include "headroom.h"

#include <math.h>

static const double MOST_RADIANCE = 59000.0;
/* The middle of the sun's disc is under this many times as bright as its mean. */
static const double PEAK_OVER_MEAN = 1.4;
/* A smaller disc is spread out, so that no pixel has more than this share of it. */
static const double PEAK_PIXEL_SHARE = 0.5;
/* Over the sun's irradiance, at a gain of 1: twice a full moon's, to allow for its highlands. */
static const double MOON_SHARE = 5e-6;

static double greatest(const float colour[3]) {
    return fmaxf(fmaxf(colour[0], colour[1]), colour[2]);
}

static double peak_radiance(double irradiance, double radius, double pixel_angle) {
    return irradiance * fmin(PEAK_OVER_MEAN / (M_PI * radius * radius),
                             PEAK_PIXEL_SHARE / (pixel_angle * pixel_angle));
}

double headroom_for(const stage *set, const cumulus_scene_view *view) {
    const cumulus_atmosphere *atmosphere = cumulus_scene_atmosphere(set->scene);
    cumulus_heavens heavens;
    cumulus_sunlight here;
    cumulus_heavens_init(&heavens, sizeof heavens);
    cumulus_sunlight_init(&here, sizeof here);
    /* The debug views have no discs, and some are not exposed. */
    if (!atmosphere || set->pass_desc.debug_view != CUMULUS_DEBUG_NONE ||
        cumulus_atmosphere_get_heavens(atmosphere, &heavens) != CUMULUS_OK ||
        cumulus_context_get_sunlight(set->context, view->position, &here) != CUMULUS_OK) {
        return 1.0;
    }
    /* A disc that is up at all is taken at its full brightness, as its top may be. */
    const double sun = greatest(heavens.sun_irradiance);
    const double pixel_angle = 2.0 * tan(0.5 * view->fov_y) / set->canvas.height;
    double peak = 0.0;
    if (greatest(here.sun_irradiance) > 0.0) {
        peak += peak_radiance(sun, heavens.sun_angular_radius, pixel_angle);
    }
    if (greatest(here.moon_irradiance) > 0.0) {
        peak += peak_radiance(sun * MOON_SHARE * heavens.moon_gain, heavens.moon_angular_radius,
                              pixel_angle);
    }
    return exp2(ceil(log2(fmax(peak * view->exposure / MOST_RADIANCE, 1.0))));
}
