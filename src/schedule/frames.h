// Where a frame begins, and which pass is the primary one. A host draws any number of passes in a
// frame, so whatever counts frames, or happens once a frame, goes by this clock.
//
// A frame begins when a pass draws that has already drawn in the current one. A host that calls
// cumulus_context_begin_frame replaces that rule. The frame's time is no guide: a paused game
// repeats it, and a host may read its clock once for each pass.
#ifndef CML_SCHEDULE_FRAMES_H
#define CML_SCHEDULE_FRAMES_H

#include <stdbool.h>
#include <stdint.h>

// What the clock keeps in each pass. All zero before the pass draws.
typedef struct cml_pass_clock {
    uint64_t frame;          // the latest in which it drew
    int frames_past_primary; // in which it has drawn since the primary pass last did
    bool is_view;
} cml_pass_clock;

// All zero at first.
typedef struct cml_frame_clock {
    uint64_t frame; // the first is 1
    bool is_set_by_host;
    bool has_host_begun_frame; // since a pass last drew
    // Caches are centred on this pass's camera. It is the first view to draw (or, with no view, the
    // first pass), until it is destroyed or stops drawing.
    const cml_pass_clock *primary;
    // The next new pass carries on from this one, for hosts that make a pass for each picture.
    cml_pass_clock destroyed;
} cml_frame_clock;

// A pass becomes the primary one after drawing this many frames without it.
enum { CML_PRIMARY_TIMEOUT_FRAMES = 16 };

// The next pass to draw begins a frame. From now on, nothing else begins one.
void cml_frame_clock_begin(cml_frame_clock *clock);
// Call when a pass draws. Returns whether it begins a frame.
bool cml_frame_clock_enter(cml_frame_clock *clock, cml_pass_clock *pass, bool is_view);
// Call when a pass is destroyed.
void cml_frame_clock_remove(cml_frame_clock *clock, const cml_pass_clock *pass);

#endif
