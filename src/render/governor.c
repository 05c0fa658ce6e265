#include "render/governor.h"

#include "core/scalar.h"

#include <math.h>
#include <stdbool.h>

// The march's time falls as about this power of the step's length.
static const double STEP_POWER = 0.65;
// Rather than lengthen steps by more than this, it looks better to march fewer rays.
static const double LONGEST_STEPS = 2.0;
// A narrower block must be affordable with steps well short of that, so that the two do not
// alternate.
static const double NARROWING_STEPS = 1.5;
// The mean frame aims at this share of the budget, since frames vary.
static const double TARGET_SHARE = 0.95;
// The weight of the newest frame in the moving averages.
static const double NEWEST_SHARE = 0.125;
// Steps change by at most these factors in a frame, which is too slowly to see.
static const double LENGTHENING = 1.03;
static const double SHORTENING = 0.995;
// With less of its budget than this, the light's lag would show more than coarser rays do.
static const double LEAST_BUDGET_SCALE = 0.25;
// The block changes size only after that has been wanted for this many frames in a row.
enum { WIDENING_FRAMES = 12, NARROWING_FRAMES = 120 };

static double share_of_work(cml_effort effort) {
    return pow(effort.step_factor, -STEP_POWER) / (effort.block_side * effort.block_side);
}

// A hitch, such as a shader's first use, counts for no more than twice the usual.
static double averaged(double mean, double newest) {
    return mean > 0.0 ? mean + NEWEST_SHARE * (fmin(newest, 2.0 * mean) - mean) : newest;
}

static bool add_measurement(cml_governor *governor, uint32_t frame, cml_frame_times latest) {
    const cml_effort effort = governor->past[latest.frame % CML_GOVERNED_FRAMES];
    // A pass's first frame builds everything.
    if (latest.frame <= 1 || latest.frame == governor->mean.frame ||
        frame - latest.frame >= CML_GOVERNED_FRAMES || effort.block_side == 0) {
        return false;
    }
    governor->mean = (cml_frame_times){
        latest.frame, averaged(governor->mean.march, latest.march / share_of_work(effort)),
        averaged(governor->mean.rest, latest.rest)};
    return true;
}

static double affordable_steps(const cml_governor *governor, double budget, int side) {
    const double spare = TARGET_SHARE * budget - governor->mean.rest;
    return spare > 0.0 ? pow(governor->mean.march / (side * side * spare), 1.0 / STEP_POWER)
                       : HUGE_VAL;
}

static float usable(double step_factor) {
    return (float)cml_clamp(step_factor, 1.0, LONGEST_STEPS);
}

static void adjust(cml_governor *governor, double budget, int finest_side) {
    cml_effort *now = &governor->now;
    const double wanted = affordable_steps(governor, budget, now->block_side);
    now->step_factor =
        usable(cml_clamp(wanted, SHORTENING * now->step_factor, LENGTHENING * now->step_factor));

    int way = 0;
    if (wanted > LONGEST_STEPS && now->block_side < CML_WIDEST_BLOCK) {
        way = 1;
    } else if (now->block_side > finest_side &&
               affordable_steps(governor, budget, now->block_side - 1) < NARROWING_STEPS) {
        way = -1;
    }
    governor->wanted_frames =
        way * governor->wanted_frames > 0 ? governor->wanted_frames + way : way;
    if (governor->wanted_frames >= WIDENING_FRAMES ||
        governor->wanted_frames <= -NARROWING_FRAMES) {
        now->block_side += way;
        now->step_factor = usable(affordable_steps(governor, budget, now->block_side));
        governor->wanted_frames = 0;
    }
}

void cml_governor_choose(cml_governor *governor, uint32_t frame, double budget, int finest_side,
                         cml_frame_times latest) {
    if (budget <= 0.0 || governor->now.block_side < finest_side) {
        governor->now = (cml_effort){finest_side, 1.0F};
        governor->mean = (cml_frame_times){0};
        governor->wanted_frames = 0;
    } else if (add_measurement(governor, frame, latest)) {
        adjust(governor, budget, finest_side);
    }
    governor->past[frame % CML_GOVERNED_FRAMES] = governor->now;
    const double kept = share_of_work(governor->now) * finest_side * finest_side;
    governor->budget_scale = cml_clamp(kept, LEAST_BUDGET_SCALE, 1.0);
}
