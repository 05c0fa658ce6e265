// A focus is an eye that cascades are kept for. The first is the primary pass's. A view that is far
// from every other gets its own, and one with a long lens gets one more for its insets.
#ifndef CML_WEATHER_FOCUS_H
#define CML_WEATHER_FOCUS_H

#include "weather/insets.h"

enum { CML_MAX_FOCI = 4 };

// All zero while it is not in use.
typedef struct cml_focus {
    const void *pass; // whose eye it follows
    uint64_t frame;   // the latest in which that drew
    cml_site site;
    bool has_insets;
    int nested; // with insets: the focus of the nested cascades that their view shows
    cml_lens lens;
    cml_synoptic_grid synoptic;
    cml_deck_map deck_map;
    uint64_t deck_key; // a hash of what that was made from
} cml_focus;

// For a pass that is being prepared, which builds one of the missing cascades in each update. A
// layer's insets count as one. All zero before the update.
typedef struct cml_weather_slice {
    bool has_built;
    int needed, missing; // cascades
} cml_weather_slice;

// A pass, as the weather needs to know it.
typedef struct cml_weather_view {
    const void *pass;
    const cml_site *site;
    cml_lens lens;
    bool is_primary;
    bool is_view;
    cml_weather_slice *slice; // NULL for a frame
} cml_weather_view;

// The foci whose cascades a pass shows.
typedef struct cml_shown_foci {
    int nested;
    int insets; // -1 for none
} cml_shown_foci;

// Chooses them, gives new ones their cascades if there is room, and frees those that have long been
// out of use. It does not move them.
cml_shown_foci cml_foci_choose(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                               const cml_weather_view *view, uint64_t frame);

#endif
