#include "edit/edits.h"

#include "core/scalar.h"

#include <math.h>

// A volume keeps its untouched copy for this many frames after its last edit, so that objects that
// fly in and out do not cost an allocation each time.
enum { PATIENCE_FRAMES = 1024, LEAST_CAPACITY = 64 };
// How far a tunnel may be from where the wind has taken it.
static const double DRIFT_TOLERANCE_CELLS = 0.25;
// How far a cascade's edits may be behind. A tunnel's wall goes at most about HEALING_CELLS in a
// heal time, in cells as coarse as those.
static const double LAG_CELLS = 0.25;
static const double HEALING_CELLS = 6.0;
// Of a cascade's inner radius. Rays may use it beyond the first, where the rings blend. Tunnels are
// left out within the second, so that the eye can move before it is rewritten.
static const double UNUSED_SHARE = 0.95;
static const double UNSEEN_SHARE = 0.9;
// What a frame keeps of the distance between earlier eyes.
static const double ROAM_MEMORY = 0.998;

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
        CML_TRY(cml_buffer_provide(gl, GL_SHADER_STORAGE_BUFFER, size, "swept hulls",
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
    CML_TRY(cml_buffer_provide(gl, GL_SHADER_STORAGE_BUFFER, size, "hulls", buffer));
    for (int id = 0; id < edits->disturber_count; id++) {
        cumulus_disturber *disturber = edits->disturbers[id];
        if (is_new || !disturber->is_hull_sent) {
            cml_buffer_write(gl, buffer, (size_t)id * sizeof(struct hull_record),
                             &disturber->hull.record, sizeof(struct hull_record));
            disturber->is_hull_sent = true;
            edits->hull_revision++;
            edits->progress.leaps++;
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

// `edited` may be empty, or of an earlier frame.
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
                           .place = cml_vector_moved(origin, edited->blown, 1.0),
                           .is_joined = true};
    cml_track_trim(air, frame->moment.time, frame->memory_s);
    if (air->count == 0) {
        const cml_knot before = {
            .time = frame->moment.time - frame->memory_s,
            .place = cml_vector_moved(knot.place, cml_air_velocity(volume), -frame->memory_s)};
        cml_track_extend(air, &before, 0.0);
    }
    cml_track_extend(air, &knot, DRIFT_TOLERANCE_CELLS * cell_of(volume));
}

// Rays use a finer cascade within this distance of the eye. A parallel ray counts its way aside and
// its way ahead.
static double inner_radius(const update *frame, const cumulus_volume *volume) {
    return volume->ring.inner_m * (frame->moment.is_orthographic ? sqrt(0.5) : 1.0);
}

static void make_plan(const update *frame, const cumulus_volume *volume, cml_edited *edited) {
    cml_edits *edits = frame->edits;
    // Another pass has its rings smaller, and elsewhere, by as much as its eye is away.
    const double unseen_m = UNSEEN_SHARE * inner_radius(frame, volume) - 2.0 * edits->roam_m;
    const cml_ball unseen = {edits->eye, frame->moment.is_exact ? 0.0 : unseen_m};
    cml_plan_begin(&edits->plan, volume, &edited->air, frame->moment.time, frame->memory_s, unseen);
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

static cumulus_result edit_volume(const update *frame, cumulus_volume *volume) {
    cml_edits *edits = frame->edits;
    cml_edited **kept = &edits->edited[volume->id];
    if (!*kept) {
        edits->newcomer.air.count = 0;
        follow_air(frame, volume, &edits->newcomer);
    }
    make_plan(frame, volume, *kept ? *kept : &edits->newcomer);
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
    (*kept)->edited_frame = is_touched ? edits->progress.frame : (*kept)->edited_frame;
    (*kept)->shown = edits->progress;
    (*kept)->unseen = edits->plan.unseen;
    return cml_patch_apply(&(*kept)->patch, &edits->patcher, frame->gl, frame->field, volume,
                           &edits->plan, edits->hull_revision);
}

static bool can_wait(const update *frame, const cumulus_volume *volume, const cml_edited *edited) {
    const cml_edit_progress *now = &frame->edits->progress;
    const cml_edit_progress *shown = &edited->shown;
    const double blown_m = cml_vector_length(cml_air_velocity(volume)) * (now->time - shown->time);
    const double lag_cells = (now->moved_m - shown->moved_m + blown_m) / cell_of(volume) +
                             (now->healed - shown->healed) * HEALING_CELLS;
    const cml_ball *unseen = &edited->unseen;
    const bool shows_gap =
        unseen->radius_m > 0.0 &&
        cml_vector_distance(unseen->centre, frame->edits->eye) + unseen->radius_m >
            UNUSED_SHARE * inner_radius(frame, volume);
    const bool has_lost_edits = edited->patch.hash != 0 && edited->patch.filled != volume->filled;
    return volume->ring.family && !frame->moment.is_exact && now->leaps == shown->leaps &&
           lag_cells < LAG_CELLS && !shows_gap && !has_lost_edits;
}

// All that cannot wait; and if no cascade with edits is among them, the most urgent of the rest.
static cumulus_result edit_volumes(const update *frame) {
    const cml_edits *edits = frame->edits;
    cumulus_volume *most_urgent = NULL;
    double most_urgency = 0.0;
    bool has_had_turn = false;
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
            most_urgent = age / cell_of(volume) > most_urgency ? volume : most_urgent;
            most_urgency = fmax(most_urgency, age / cell_of(volume));
        } else {
            has_had_turn = has_had_turn || (edited && edited->patch.hash && volume->ring.family);
            CML_TRY(edit_volume(frame, volume));
        }
    }
    return most_urgent && !has_had_turn ? edit_volume(frame, most_urgent) : CUMULUS_OK;
}

// Of volumes that are gone, or have long been whole.
static void forget_unneeded(cml_edits *edits, const cml_field *field, cml_gl *gl) {
    const bool has_editors = edits->disturber_count + edits->ripple_count > 0;
    for (int i = 0; i < field->volume_count; i++) {
        cml_edited *edited = edits->edited[field->volumes[i]->id];
        if (edited && edited->created == field->volumes[i]->created &&
            (edited->patch.hash != 0 ||
             (has_editors && edits->progress.frame - edited->edited_frame < PATIENCE_FRAMES))) {
            edited->seen_frame = edits->progress.frame;
        }
    }
    for (int id = 0; id < MAX_VOLUMES; id++) {
        if (edits->edited[id] && edits->edited[id]->seen_frame != edits->progress.frame) {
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
    // The limits keep one leap from swamping all later sums.
    edits->progress.moved_m += fmin(travel_m, 1e6);
    edits->progress.healed += fmin(elapsed / shortest_heal_s, 1.0);
    edits->progress.leaps += frame->moment.time < edits->progress.time;
    edits->progress.time = frame->moment.time;
    edits->progress.frame++;
    return count;
}

static void follow_eye(cml_edits *edits, cml_vector eye) {
    const double way_m = edits->progress.frame > 0 ? cml_vector_distance(eye, edits->eye) : 0.0;
    edits->roam_m = fmin(fmax(way_m, ROAM_MEMORY * edits->roam_m), 1e5);
    edits->eye = eye;
}

cumulus_result cml_edits_update(cml_edits *edits, cml_field *field, cml_gl *gl,
                                const cml_space *space, const cml_edit_moment *moment) {
    if (edits->disturber_count + edits->ripple_count + edits->edited_count == 0) {
        return CUMULUS_OK;
    }
    update frame = {edits, field, gl, space, *moment, 0.0};
    follow_eye(edits, moment->eye);
    CML_TRY(cml_patcher_prepare(&edits->patcher, gl));
    CML_TRY(send_hulls(edits, gl));
    CML_TRY(fit_swept_hulls(edits, gl, advance(&frame)));
    forget_unneeded(edits, field, gl);
    const cumulus_result result = edit_volumes(&frame);
    cml_kernels_finish(gl);
    return result;
}
