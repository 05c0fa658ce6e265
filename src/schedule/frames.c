#include "schedule/frames.h"

#include <stddef.h>

void cml_frame_clock_begin(cml_frame_clock *clock) {
    clock->is_set_by_host = true;
    clock->has_host_begun_frame = true;
}

bool cml_frame_clock_enter(cml_frame_clock *clock, cml_pass_clock *pass, bool is_view) {
    if (pass->frame == 0) {
        *pass = clock->destroyed;
        clock->destroyed = (cml_pass_clock){0};
    }
    const cml_pass_clock *primary = clock->primary;
    const bool begins_frame = clock->is_set_by_host ? clock->has_host_begun_frame
                                                    : !primary || pass->frame == clock->frame;
    clock->has_host_begun_frame = false;
    clock->frame += begins_frame;

    // Each pass counts for itself, so that the timeout does not depend on how many there are.
    if (!primary || primary->frame >= pass->frame) {
        pass->frames_past_primary = 0;
    }
    pass->frames_past_primary += pass->frame != clock->frame;
    pass->frame = clock->frame;
    pass->is_view = is_view;
    if (!primary || (is_view && !primary->is_view) ||
        pass->frames_past_primary > CML_PRIMARY_TIMEOUT_FRAMES) {
        clock->primary = pass;
    }
    return begins_frame;
}

void cml_frame_clock_remove(cml_frame_clock *clock, const cml_pass_clock *pass) {
    clock->destroyed = *pass;
    if (clock->primary == pass) {
        clock->primary = NULL;
    }
}
