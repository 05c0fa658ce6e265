// The angles from which a picture is taken, and which of them a line of sight uses.
#ifndef CML_BILLBOARD_VIEWS_H
#define CML_BILLBOARD_VIEWS_H

#include <stdbool.h>

enum { CML_BAKED_VIEWS = 7 };

typedef struct cml_view {
    // Of the line of sight's elevation, which is positive for a cloud above the eye.
    float sine, cosine;
    // The sines between which it gives way to the next.
    float fades_from, fades_until;
} cml_view;

typedef struct cml_shown_view {
    int index;
    // Seen from straight below or above. A picture that stayed upright would spin as it passed
    // overhead, so these keep east to the right.
    bool is_polar;
    float opacity;
} cml_shown_view;

// `index` is below CML_BAKED_VIEWS.
const cml_view *cml_baked_view(int index);

// Stores one view, or two that are changing places, and returns how many. A picture that is not
// baked has only index 0.
int cml_views_shown(bool is_baked, float sine, cml_shown_view shown[2]);

#endif
