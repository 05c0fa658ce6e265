// An animated volume: the host's latest grids, and a box into which two of them are blended.
#ifndef CML_FIELD_KEYFRAMES_H
#define CML_FIELD_KEYFRAMES_H

#include "field/live_source.h"
#include "field/raw_grid.h"

typedef struct cml_keyframe {
    double time;
    cml_raw_grid grid;
    // As in cml_content.
    uint32_t cells[3];
    cml_matrix local_from_cells;
    float peak_density, outlier_excess;
    double filled_cells;
} cml_keyframe;

// Where the volume's content is built. It has the size of that.
typedef struct cml_blend_scratch {
    cml_atlas staging;
    cml_texture distances[CML_DISTANCE_SCRATCH];
} cml_blend_scratch;

typedef struct cml_keyframes {
    cml_live_source source;
    cml_keyframe kept[CUMULUS_KEPT_KEYFRAMES]; // oldest first
    int count;
    cml_raw_grid spare; // the textures of the one dropped last, which the next one reuses
    cml_blend_scratch scratch;
    // What the slot holds, in keyframes from the oldest; NAN if it is of an earlier run of them.
    double shown;
} cml_keyframes;

extern const cml_live_kind cml_keyframes_kind;

// Makes them the volume's content if they are not yet. On failure nothing changes.
cumulus_result cml_keyframes_add(cml_keyframes *keyframes, cml_field *field, cml_gl *gl,
                                 const cml_space *space, cumulus_volume *volume,
                                 const cumulus_grid *grid, double time);

#endif
