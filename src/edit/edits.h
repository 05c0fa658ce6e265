// The disturbers and ripples of a context. They change the field after the sources have written it,
// so skipping and lighting need know nothing of them.
#ifndef CML_EDIT_EDITS_H
#define CML_EDIT_EDITS_H

#include "edit/patch.h"
#include "schedule/scheduler.h"

struct cumulus_ripple {
    cumulus_context *context;
    cumulus_ripple_desc desc;
};

// Running totals of how much the edits have changed. Each update adds the largest change of any
// edit, so the difference between two of these bounds how far a volume's edits lag.
typedef struct cml_edit_progress {
    uint64_t frame;
    uint64_t jumps; // changes other than motion and healing
    double time;
    double moved_m;
    double healed; // in heal times
} cml_edit_progress;

// A volume that has been edited lately.
typedef struct cml_edited {
    uint64_t created;        // the volume's
    uint64_t edited_frame;   // the latest in which a tunnel or a wave touched it
    bool is_needed;          // only while unneeded ones are looked for
    cml_edit_progress shown; // when its patch was last brought up to date
    cml_sphere skipped;      // where that left the tunnels out
    cml_patch patch;
    cml_track air;    // the path of a point that drifts as its tunnels do
    cml_vector blown; // the wind's part in that
    cml_vector wind;
} cml_edited;

// All zero at first.
typedef struct cml_edits {
    cumulus_disturber *disturbers[CUMULUS_MAX_DISTURBERS];
    int disturber_count;
    cumulus_ripple *ripples[CUMULUS_MAX_RIPPLES];
    int ripple_count;

    cml_edited *edited[MAX_VOLUMES]; // by id
    int edited_count;
    cml_edited trial; // for trying a plan on a volume that has not been edited
    cml_edit_progress progress;
    cml_vector eye;      // of the latest pass
    double eye_spread_m; // how far apart the eyes of recent passes have been
    uint64_t hull_revision;
    size_t swept_hull_capacity;
    cml_edit_plan plan;
    cml_patcher patcher;
} cml_edits;

// The frame that the edits are for.
typedef struct cml_edit_moment {
    double time;
    const cml_site *site; // of the eye
    bool is_orthographic;
    // If false, the edits of cascades may lag, and leave out what only finer cascades show.
    bool is_exact;
} cml_edit_moment;

// Brings the field up to the moment. Memory is taken when a volume is first touched, or the tunnels
// outgrow their table; after a failure, some volumes still show an earlier frame's edits.
cumulus_result cml_edits_update(cml_edits *edits, cml_field *field, cml_gl *gl,
                                cml_scheduler *scheduler, const cml_space *space,
                                const cml_edit_moment *moment);
// After the last disturber and ripple. `has_gl` is false if the GL context is gone.
void cml_edits_stop(cml_edits *edits, cml_gl *gl, bool has_gl);

// Whether a segment of the world may pass through what has been edited of a volume.
bool cml_edits_touch(const cml_edits *edits, const cumulus_volume *volume, cml_vector from,
                     cml_vector to);

#endif
