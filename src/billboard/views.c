#include "billboard/views.h"

#include <math.h>

// At -90, -42, -12, 4, 20, 42 and 90 degrees: closest near the horizon, where most clouds are seen.
// Two views do not quite match, so each cross-fade spans only 2 to 6 degrees.
const cml_picture_view cml_baked_views[CML_BAKED_VIEWS] = {
    {-1.0F, 0.0F, -0.934F, -0.891F},
    {-0.66913F, 0.74314F, -0.485F, -0.423F},
    {-0.20791F, 0.97815F, -0.087F, -0.052F},
    {0.06976F, 0.99756F, 0.191F, 0.225F},
    {0.34202F, 0.93969F, 0.492F, 0.537F},
    {0.66913F, 0.74314F, 0.891F, 0.934F},
    {1.0F, 0.0F, 2.0F, 2.0F},
};

// The host's pictures have one view, which is laid flat when it is seen from far below or above.
static const cml_picture_view FLAT[] = {
    {-1.0F, 0.0F, -0.966F, -0.934F},
    {0.0F, 1.0F, 0.934F, 0.966F},
    {1.0F, 0.0F, 2.0F, 2.0F},
};

int cml_views_select(bool is_baked, float sine, cml_blended_view shown[2]) {
    const cml_picture_view *views = is_baked ? cml_baked_views : FLAT;
    int first = 0;
    while (sine >= views[first].fades_until) {
        first++;
    }
    const cml_picture_view *view = &views[first];
    shown[0] = (cml_blended_view){is_baked ? first : 0, view->cosine == 0.0F, 1.0F};
    if (sine <= view->fades_from) {
        return 1;
    }
    // The next view fades in fully before this one fades out, so that the sky never shows through.
    const float share = (sine - view->fades_from) / (view->fades_until - view->fades_from);
    shown[0].opacity = fminf(2.0F - 2.0F * share, 1.0F);
    shown[1] = (cml_blended_view){is_baked ? first + 1 : 0, view[1].cosine == 0.0F,
                                  fminf(2.0F * share, 1.0F)};
    return 2;
}
