#include "billboard/views.h"

#include <math.h>

// At -90, -42, -12, 4, 20, 42 and 90 degrees: closest together where most of a sky is. Two views do
// not quite match, so they are both seen for only 2 to 6 degrees.
static const cml_view BAKED[CML_BAKED_VIEWS] = {
    {-1.0F, 0.0F, -0.934F, -0.891F},
    {-0.66913F, 0.74314F, -0.485F, -0.423F},
    {-0.20791F, 0.97815F, -0.087F, -0.052F},
    {0.06976F, 0.99756F, 0.191F, 0.225F},
    {0.34202F, 0.93969F, 0.492F, 0.537F},
    {0.66913F, 0.74314F, 0.891F, 0.934F},
    {1.0F, 0.0F, 2.0F, 2.0F},
};

enum { FLAT_VIEWS = 3 };
static const cml_view FLAT[FLAT_VIEWS] = {
    {-1.0F, 0.0F, -0.966F, -0.934F},
    {0.0F, 1.0F, 0.934F, 0.966F},
    {1.0F, 0.0F, 2.0F, 2.0F},
};

const cml_view *cml_baked_view(int index) {
    return &BAKED[index];
}

int cml_views_shown(bool is_baked, float sine, cml_shown_view shown[2]) {
    const cml_view *views = is_baked ? BAKED : FLAT;
    int first = 0;
    while (sine >= views[first].fades_until) {
        first++;
    }
    const cml_view *view = &views[first];
    shown[0] = (cml_shown_view){is_baked ? first : 0, view->cosine == 0.0F, 1.0F};
    if (sine <= view->fades_from) {
        return 1;
    }
    // The next comes in behind before this goes, so the sky never shows through the two.
    const float share = (sine - view->fades_from) / (view->fades_until - view->fades_from);
    shown[0].opacity = fminf(2.0F - 2.0F * share, 1.0F);
    shown[1] = (cml_shown_view){is_baked ? first + 1 : 0, view[1].cosine == 0.0F,
                                fminf(2.0F * share, 1.0F)};
    return 2;
}
