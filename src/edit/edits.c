#include "edit/edits.h"

#include "core/scalar.h"
#include "field/room.h"

#include <math.h>

// A volume keeps its untouched copy for this many frames after its last edit, so that objects that
// fly in and out do not cost an allocation each time.
enum { KEPT_FRAMES = 1024, LEAST_CAPACITY = 64 };
// How far a tunnel may be from where the wind has taken it.
static const double DRIFT_TOLERANCE_CELLS = 0.25;
// How far a cascade's edits may lag.
static const double MOST_LAG_CELLS = 0.25;
// A tunnel's wall moves by at most about this many of a cascade's cells in one heal time.
static const double HEALING_CELLS = 6.0;
// Shares of a cascade's inner radius. No ray uses the cascade within the first. Tunnels are skipped
// within the second, which leaves the eye room to move before the cascade must be rewritten.
static const double UNUSED_SHARE = 0.95;
static const double SKIPPED_SHARE = 0.9;
// The distance between the eyes of successive passes is remembered up to a limit, and decays by
// this factor in each frame.
static const double MOST_EYE_SPREAD_M = 1e5;
static const double EYE_SPREAD_DECAY = 0.998;
// Keeps one huge move from swamping all later sums.
static const double LONGEST_MOVE_M = 1e6;

typedef struct update {
    cml_edits *edits;
    cml_field *field;
    cml_gl *gl;
    const cml_space *space;
    cml_edit_moment moment;
    double memory_s; // the longest heal time
} update;

static void forget(cml_edits *edits, int id, cml_gl *gl, bool has_gl) {
    cml_patch_release(&edits->edited[id]->patch, gl, has_gl);
    cml_release(gl->hooks, edits->edited[id], sizeof(cml_edited));
    edits->edited[id] = NULL;
    edits->edited_count--;
}

void cml_edits_stop(cml_edits *edits, cml_gl *gl, bool has_gl) {
    for (int id = 0; id < MAX_VOLUMES; id++) {
        if (edits->edited[id]) {
            forget(edits, id, gl, has_gl);
        }
    }
    cml_release(gl->hooks, edits->plan.swept_hulls,
                edits->swept_hull_capacity * sizeof(struct swept_hull_record));
    if (has_gl) {
        cml_patcher_stop(&edits->patcher, gl);
    }
}

static cumulus_result fit_swept_hulls(cml_edits *edits, cml_gl *gl, size_t count) {
    const size_t capacity = cml_capacity_for(count, LEAST_CAPACITY);
    const size_t size = capacity * sizeof(struct swept_hull_record);
    if (edits->swept_hull_capacity < capacity) {
        CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, size, "swept hulls",
                                   &edits->patcher.swept_hull_buffer));
        struct swept_hull_record *larger = cml_allocate(gl->hooks, size, "the disturbers' tunnels");
        if (!larger) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
        cml_release(gl->hooks, edits->plan.swept_hulls,
                    edits->swept_hull_capacity * sizeof *larger);
        edits->plan.swept_hulls = larger;
        edits->swept_hull_capacity = capacity;
    }
    return CUMULUS_OK;
}

static cumulus_result send_hulls(cml_edits *edits, cml_gl *gl) {
    cml_buffer *buffer = &edits->patcher.hull_buffer;
    const size_t size = cml_capacity_for((size_t)edits->disturber_count, LEAST_CAPACITY) *
                        sizeof(struct hull_record);
    const bool is_new = buffer->size < size;
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, size, "hulls", buffer));
    for (int id = 0; id < edits->disturber_count; id++) {
        cumulus_disturber *disturber = edits->disturbers[id];
        if (is_new || !disturber->is_hull_sent) {
            cml_buffer_write(gl, buffer, (size_t)id * sizeof(struct hull_record),
                             &disturber->hull.record, sizeof(struct hull_record));
            disturber->is_hull_sent = true;
            edits->hull_revision++;
            edits->progress.jumps++;
        }
    }
    return CUMULUS_OK;
}

static double cell_of(const cumulus_volume *volume) {
    return cml_vector_length(cml_matrix_column(volume->world_from_cells, 0));
}

static bool is_editable(const cumulus_volume *volume) {
    return volume->desc.visible && cml_volume_has_content(volume);
}

// Extends the path of the volume's air to the present. `edited` may have no path yet.
static void follow_air(const update *frame, const cumulus_volume *volume, cml_edited *edited) {
    cml_track *air = &edited->air;
    if (air->count > 0) {
        const double elapsed = frame->moment.time - air->knots[air->count - 1].time;
        edited->blown = cml_vector_moved(edited->blown, edited->wind, elapsed);
    } else {
        edited->blown = cml_vector_scaled(volume->wind, frame->moment.time);
    }
    edited->wind = volume->wind;
    const cml_vector origin = cml_matrix_column(volume->world_from_local, 3);
    const cml_knot knot = {.time = frame->moment.time,
                           .position = cml_vector_moved(origin, edited->blown, 1.0),
                           .is_joined = true};
    cml_track_trim(air, frame->moment.time, frame->memory_s);
    if (air->count == 0) {
        const cml_knot before = {.time = frame->moment.time - frame->memory_s,
                                 .position = cml_vector_moved(
                                     knot.position, cml_air_velocity(volume), -frame->memory_s)};
        cml_track_extend(air, &before, 0.0);
    }
    cml_track_extend(air, &knot, DRIFT_TOLERANCE_CELLS * cell_of(volume));
}

// Rays use a finer cascade within this distance of the eye. For a parallel ray, the distance is the
// sum of its sideways offset and its length.
static double inner_radius(const update *frame, const cumulus_volume *volume) {
    return volume->ring.inner_m * (frame->moment.is_orthographic ? sqrt(0.5) : 1.0);
}

static void make_plan(const update *frame, const cumulus_volume *volume, cml_edited *edited) {
    cml_edits *edits = frame->edits;
    // Another pass's rings are both shifted and shrunk by the distance to its eye.
    const double skipped_m =
        SKIPPED_SHARE * inner_radius(frame, volume) - 2.0 * edits->eye_spread_m;
    const cml_sphere skipped = {edits->eye, frame->moment.is_exact ? 0.0 : skipped_m};
    cml_plan_begin(&edits->plan, volume, frame->moment.site, &edited->air, frame->moment.time,
                   frame->memory_s, skipped);
    for (int i = 0; i < edits->disturber_count; i++) {
        cml_plan_add_disturber(&edits->plan, edits->disturbers[i]);
    }
    for (int i = 0; i < edits->ripple_count; i++) {
        const cumulus_ripple_desc *ripple = &edits->ripples[i]->desc;
        const cml_vector at = {{ripple->position[0], ripple->position[1], ripple->position[2]}};
        cml_plan_add_ripple(&edits->plan, ripple,
                            cml_affine_point(frame->space->world_from_host, at));
    }
}

// A cropped volume has room while ripples move its cloud. The volume's edits are undone first,
// since its new slot must start untouched.
static cumulus_result fit_room(const update *frame, cumulus_volume *volume, cml_edited *edited) {
    cml_edits *edits = frame->edits;
    const int cells = cml_plan_room_cells(&edits->plan);
    if (cml_room_suits(volume, cells)) {
        return CUMULUS_OK;
    }
    cml_plan_begin(&edits->plan, volume, frame->moment.site, &edited->air, frame->moment.time,
                   frame->memory_s, edited->skipped);
    CML_TRY(cml_patch_apply(&edited->patch, &edits->patcher, frame->gl, frame->field, volume,
                            &edits->plan, edits->hull_revision));
    CML_TRY(cml_room_set(frame->field, frame->gl, volume, cells));
    make_plan(frame, volume, edited);
    return CUMULUS_OK;
}

static cumulus_result edit_volume(const update *frame, cumulus_volume *volume) {
    cml_edits *edits = frame->edits;
    cml_edited **kept = &edits->edited[volume->id];
    if (!*kept) {
        edits->trial.air.count = 0;
        follow_air(frame, volume, &edits->trial);
    }
    make_plan(frame, volume, *kept ? *kept : &edits->trial);
    const bool is_touched = !cml_plan_is_empty(&edits->plan);
    if (!*kept && is_touched) {
        *kept = cml_allocate(frame->gl->hooks, sizeof **kept, "a disturbed volume");
        if (!*kept) {
            return CUMULUS_ERROR_OUT_OF_MEMORY;
        }
        edits->edited_count++;
        (*kept)->created = volume->created;
        follow_air(frame, volume, *kept);
    }
    if (!*kept) {
        return CUMULUS_OK;
    }
    CML_TRY(fit_room(frame, volume, *kept));
    (*kept)->edited_frame = is_touched ? edits->progress.frame : (*kept)->edited_frame;
    (*kept)->shown = edits->progress;
    (*kept)->skipped = edits->plan.skipped;
    return cml_patch_apply(&(*kept)->patch, &edits->patcher, frame->gl, frame->field, volume,
                           &edits->plan, edits->hull_revision);
}

static bool can_wait(const update *frame, const cumulus_volume *volume, const cml_edited *edited) {
    const cml_edit_progress *now = &frame->edits->progress;
    const cml_edit_progress *shown = &edited->shown;
    const double blown_m = cml_vector_length(cml_air_velocity(volume)) * (now->time - shown->time);
    const double lag_cells = (now->moved_m - shown->moved_m + blown_m) / cell_of(volume) +
                             (now->healed - shown->healed) * HEALING_CELLS;
    const cml_sphere *skipped = &edited->skipped;
    const bool shows_gap =
        skipped->radius_m > 0.0 &&
        cml_vector_distance(skipped->centre, frame->edits->eye) + skipped->radius_m >
            UNUSED_SHARE * inner_radius(frame, volume);
    const bool has_lost_edits = edited->patch.hash != 0 && edited->patch.filled != volume->filled;
    return volume->ring.family && !frame->moment.is_exact && now->jumps == shown->jumps &&
           lag_cells < MOST_LAG_CELLS && !shows_gap && !has_lost_edits;
}

// Placed volumes are always edited at once, and so is a cascade that lags too far. If no cascade
// with edits was, the one that has waited longest for its cell size gets the frame's turn.
static cumulus_result edit_volumes(const update *frame, cml_scheduler *scheduler) {
    const cml_edits *edits = frame->edits;
    cumulus_volume *waiting[MAX_CASCADES];
    cml_job jobs[MAX_CASCADES];
    int count = 0;
    bool has_turn = cml_scheduler_open(scheduler, CML_QUEUE_EDITS, 0.0);
    for (int i = 0; i < frame->field->volume_count; i++) {
        cumulus_volume *volume = frame->field->volumes[i];
        cml_edited *edited = edits->edited[volume->id];
        if (!is_editable(volume)) {
            continue;
        }
        if (edited) {
            follow_air(frame, volume, edited);
        }
        if (edited && can_wait(frame, volume, edited)) {
            const double age = (double)(edits->progress.frame - edited->shown.frame);
            waiting[count] = volume;
            jobs[count++] =
                (cml_job){.cost = edited->patch.cost, .priority = age / cell_of(volume)};
            continue;
        }
        const bool was_due = edited && edited->patch.hash && volume->ring.family;
        CML_TRY(edit_volume(frame, volume));
        if (was_due) {
            cml_scheduler_charge(scheduler, edited->patch.cost);
            has_turn = false;
        }
    }
    const int picked = has_turn ? cml_jobs_pick(jobs, count, 0.0) : -1;
    return picked >= 0 && cml_scheduler_admit(scheduler, CML_QUEUE_EDITS, jobs[picked].cost)
               ? edit_volume(frame, waiting[picked])
               : CUMULUS_OK;
}

// Frees the state of volumes that are gone, or that healed long ago.
static void forget_unneeded(cml_edits *edits, const cml_field *field, cml_gl *gl) {
    const bool has_editors = edits->disturber_count + edits->ripple_count > 0;
    for (int i = 0; i < field->volume_count; i++) {
        cml_edited *edited = edits->edited[field->volumes[i]->id];
        if (edited && edited->created == field->volumes[i]->created) {
            const bool is_recent = edits->progress.frame - edited->edited_frame < KEPT_FRAMES;
            edited->is_needed = edited->patch.hash != 0 || (has_editors && is_recent) ||
                                !cml_room_suits(field->volumes[i], 0);
        }
    }
    for (int id = 0; id < MAX_VOLUMES; id++) {
        if (edits->edited[id] && edits->edited[id]->is_needed) {
            edits->edited[id]->is_needed = false;
        } else if (edits->edited[id]) {
            forget(edits, id, gl, true);
        }
    }
}

// Moves the disturbers on, and returns how many swept hulls a plan can have.
static size_t advance(update *frame) {
    cml_edits *edits = frame->edits;
    double finest_m = 0.0;
    int air_knots = 1;
    for (int i = 0; i < frame->field->volume_count; i++) {
        const cumulus_volume *volume = frame->field->volumes[i];
        const cml_edited *edited = edits->edited[volume->id];
        if (is_editable(volume) && (finest_m == 0.0 || cell_of(volume) < finest_m)) {
            finest_m = cell_of(volume);
        }
        air_knots = edited && edited->air.count > air_knots ? edited->air.count : air_knots;
    }
    const double elapsed = fabs(frame->moment.time - edits->progress.time);
    size_t count = 0;
    double travel_m = 0.0;
    double shortest_heal_s = INFINITY;
    for (int i = 0; i < edits->disturber_count; i++) {
        cumulus_disturber *disturber = edits->disturbers[i];
        travel_m = fmax(
            travel_m, cml_disturber_advance(disturber, frame->space, frame->moment.time, finest_m));
        // The air's track is about to get a knot more.
        count += (size_t)(disturber->track.count + air_knots + 1);
        const double heal_s = disturber->desc.heal_time;
        frame->memory_s = fmax(frame->memory_s, heal_s);
        // With no heal time there is only the hole, which goes as its object does.
        shortest_heal_s = heal_s > 0.0 ? fmin(shortest_heal_s, heal_s) : shortest_heal_s;
    }
    for (int i = 0; i < edits->ripple_count; i++) {
        const cumulus_ripple_desc *ripple = &edits->ripples[i]->desc;
        const double front_m = ripple->speed * (frame->moment.time - ripple->start_time);
        const double end_m = ripple->range + (double)ripple->waves * ripple->wavelength;
        if (front_m > 0.0 && front_m - ripple->speed * elapsed < end_m) {
            travel_m = fmax(travel_m, ripple->speed * elapsed);
        }
    }
    edits->progress.moved_m += fmin(travel_m, LONGEST_MOVE_M);
    edits->progress.healed += fmin(elapsed / shortest_heal_s, 1.0);
    edits->progress.jumps += frame->moment.time < edits->progress.time;
    edits->progress.time = frame->moment.time;
    return count;
}

static void follow_eye(cml_edits *edits, cml_vector eye, uint64_t frame) {
    const double moved_m = edits->progress.frame > 0 ? cml_vector_distance(eye, edits->eye) : 0.0;
    const double decay = frame != edits->progress.frame ? EYE_SPREAD_DECAY : 1.0;
    edits->eye_spread_m = fmin(fmax(moved_m, decay * edits->eye_spread_m), MOST_EYE_SPREAD_M);
    edits->eye = eye;
}

cumulus_result cml_edits_update(cml_edits *edits, cml_field *field, cml_gl *gl,
                                cml_scheduler *scheduler, const cml_space *space,
                                const cml_edit_moment *moment) {
    if (edits->disturber_count + edits->ripple_count + edits->edited_count == 0) {
        return CUMULUS_OK;
    }
    update frame = {edits, field, gl, space, *moment, 0.0};
    follow_eye(edits, moment->site->point, scheduler->frame);
    edits->progress.frame = scheduler->frame;
    CML_TRY(cml_patcher_prepare(&edits->patcher, gl));
    CML_TRY(send_hulls(edits, gl));
    CML_TRY(fit_swept_hulls(edits, gl, advance(&frame)));
    forget_unneeded(edits, field, gl);
    return edit_volumes(&frame, scheduler);
}

bool cml_edits_touch(const cml_edits *edits, const cumulus_volume *volume, cml_vector from,
                     cml_vector to) {
    const cml_edited *edited = edits->edited[volume->id];
    return edited && edited->created == volume->created && edited->patch.hash != 0 &&
           cml_tiles_touch(&edited->patch.tiles, cml_affine_point(volume->cells_from_world, from),
                           cml_affine_point(volume->cells_from_world, to));
}
