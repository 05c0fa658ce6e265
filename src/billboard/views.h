// The elevations from which a cloud is baked, and which of them a line of sight uses.
#ifndef CML_BILLBOARD_VIEWS_H
#define CML_BILLBOARD_VIEWS_H

#include <stdbool.h>

enum { CML_BAKED_VIEWS = 7 };

typedef struct cml_picture_view {
    // The sine and cosine of the line of sight's elevation, which is positive looking up.
    float sine, cosine;
    // It cross-fades to the next view as the sine goes from the first of these to the second.
    float fades_from, fades_until;
} cml_picture_view;

typedef struct cml_blended_view {
    int index;
    // Seen from straight below or above. A picture that stayed upright would spin as it passed
    // overhead, so these keep east to the right.
    bool is_polar;
    float opacity;
} cml_blended_view;

extern const cml_picture_view cml_baked_views[CML_BAKED_VIEWS];

// Stores the view for a line of sight, or the two that it cross-fades between, and returns how
// many. A picture that is not baked always has index 0.
int cml_views_select(bool is_baked, float sine, cml_blended_view shown[2]);

#endif
