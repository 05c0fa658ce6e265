#include "light/invalidation.h"

#include "core/scalar.h"

#include <math.h>

// The largest changes after which the old light is still a good start for the solver.
static const double WARM_TURN = 0.15;      // radians, of the sun or of a volume
static const double WARM_EXTINCTION = 0.1; // relative
static const double WARM_ALBEDO = 0.01;
static const double WARM_ANISOTROPY = 0.02;
static const double WARM_DETAIL = 0.1;
static const double WARM_CELL_SIZE = 0.03;  // relative, of a cascade
static const double WARM_RISE_CELLS = 0.25; // of a cascade, in the solver's cells
static const double WARM_LAMP_CELLS = 0.5;  // of a lamp's move, likewise
// A lamp's glow changes by about 3% when it moves this many of the solver's cells.
static const double UNSEEN_LAMP_CELLS = 0.0625;
// Deferred shadows are built for where a turning sun will be in the middle of their life. This is
// how far ahead, in turns since their last rebuild: half, and more for the frames that it takes.
static const double SUN_EXTRAPOLATION = 0.7;
// A solve that misses this many changes while out of sight starts from nothing.
enum { MOST_MISSED_CHANGES = 6 };
// Lamps have stopped after this many frames with no move. A host may not move them in every frame.
enum { LAMP_STOP_FRAMES = 8 };
// What the brightest irradiance of the lamps is stored as, and by what factors it may rise and fall
// before the solve must be rescaled. They leave 16-bit floats room both ways.
static const double STORED_PEAK = 16.0;
static const double MOST_BRIGHTENING = 4.0;
static const double MOST_DIMMING = 16.0;
// Floats cannot divide by much less, and no exposure shows it.
static const double LEAST_LAMP_SCALE = 1e-30;
// Radians. Passes agree this well on the sun over a cascade of a globe, and a smaller turn is
// ignored.
static const double UNSEEN_CASCADE_TURN = 0.001;
// Radians. Solved light is renewed when the level axes that it is stored in have turned this far.
static const double MOST_AXES_LAG = 0.05;
static const double FIELD_CELLS_IN_SOLVER_CELL = 4.0;

static cml_dirty_level dirtier(cml_dirty_level a, cml_dirty_level b) {
    return a > b ? a : b;
}

// `size` is 1 for the largest change that allows a warm start.
static cml_dirty_level level_of(double size) {
    if (size > 1.0) {
        return CML_DIRTY_COLD;
    }
    return size > 0.0 ? CML_DIRTY_WARM : CML_CLEAN;
}

static void mark_dirty(cml_solve_state *solve, cml_dirty_level level) {
    if (level != CML_CLEAN && solve->dirty != CML_DIRTY_COLD) {
        const bool has_missed_many = ++solve->dirty_count > MOST_MISSED_CHANGES;
        solve->dirty = has_missed_many ? CML_DIRTY_COLD : dirtier(solve->dirty, level);
    }
}

static bool has_cloud_changed(const cml_light_tracker *tracker, const cml_volume_light *light) {
    return light->shadows.drift != tracker->drift || light->shadows.is_caster_edited ||
           light->shadows.edited != light->snapshot.edited;
}

bool cml_shadows_are_stale(const cml_light_tracker *tracker, const cml_volume_light *light) {
    return has_cloud_changed(tracker, light) ||
           !cml_vector_equals(light->shadows.to_sun, light->to_sun);
}

static bool is_own_depth_stale_for(const cml_volume_light *light, cml_vector to_sun) {
    return light->shadows.edited != light->snapshot.edited ||
           !cml_vector_equals(light->shadows.to_sun, to_sun);
}

bool cml_own_depth_is_stale(const cml_volume_light *light) {
    return is_own_depth_stale_for(light, light->to_sun);
}

void cml_shadows_begin(cml_light_tracker *tracker, cml_volume_light *light, cml_dirty_level level) {
    const cml_vector to_sun = light->to_sun;
    cml_shadow_state *shadows = &light->shadows;
    const bool can_extrapolate = level <= CML_DIRTY_DEFERRED;
    const cml_vector turn = cml_vector_difference(to_sun, shadows->true_to_sun);
    const double step = cml_vector_length(turn);
    // The shorter of the sun's last two steps counts, so that a single step is not extrapolated.
    const double ahead = can_extrapolate ? SUN_EXTRAPOLATION * fmin(step, shadows->sun_step) : 0.0;
    const cml_vector aim =
        ahead > 0.0 ? cml_vector_unit(cml_vector_moved(to_sun, turn, ahead / step)) : to_sun;
    // Volumes in this one's shadow may have used the wrong direction, and must be rebuilt too.
    tracker->has_overshot |=
        can_extrapolate && step == 0.0 && !cml_vector_equals(shadows->to_sun, to_sun);
    *shadows = (cml_shadow_state){
        .to_sun = aim,
        .true_to_sun = to_sun,
        .sun_step = step < CML_MAX_SUN_LAG ? step : 0.0,
        .drift = tracker->drift,
        .edited = light->snapshot.edited,
        .has_cloud_changed = shadows->has_cloud_changed || has_cloud_changed(tracker, light),
        .needs_own_depth = shadows->needs_own_depth || is_own_depth_stale_for(light, aim),
        .needs_sun_depth = shadows->needs_sun_depth,
    };
    light->served_frames[CML_BATCH_SHADOWS] = tracker->frame;
}

void cml_shadows_end(cml_volume_light *light, cml_dirty_level level) {
    const cml_dirty_level by_cloud =
        light->shadows.has_cloud_changed ? CML_DIRTY_DEFERRED : CML_CLEAN;
    light->shadows.has_cloud_changed = false;
    light->is_in_batch[CML_BATCH_SHADOWS] = false;
    mark_dirty(&light->solves[CML_SET_LAMPS], by_cloud);
    cml_solve_state *sun = &light->solves[CML_SET_SUN];
    mark_dirty(sun, dirtier(level, by_cloud));
    // The sun's whole turn is known, so it does not count as a missed change. Extrapolated shadows
    // may turn by twice the greatest lag from one rebuild to the next.
    const double turn = cml_vector_distance(light->solved_to_sun, light->shadows.to_sun);
    const bool can_wait = turn <= 2.0 * CML_MAX_SUN_LAG;
    sun->dirty = dirtier(sun->dirty, can_wait ? CML_DIRTY_DEFERRED : level_of(turn / WARM_TURN));
}

void cml_shadows_invalidate(cml_light_tracker *tracker, cml_volume_light *light,
                            cml_dirty_level level) {
    cml_shadows_begin(tracker, light, level);
    cml_shadows_end(light, level);
    light->shadows.needs_sun_depth = true;
}

static cml_volume_snapshot snapshot_of(const cumulus_volume *volume,
                                       const struct volume_record *record, const cml_site *site) {
    const uint32_t *cells = volume->content.cells;
    const cml_vector middle = {{0.5 * cells[0], 0.5 * cells[1], 0.5 * cells[2]}};
    const cml_vector centre = cml_affine_point(volume->world_from_cells, middle);
    return (cml_volume_snapshot){
        .created = volume->created,
        .filled = volume->filled,
        .replaced = volume->replaced,
        .edited = volume->edited,
        .world_from_cells = volume->world_from_cells,
        .centre = centre,
        .altitude_m = site->altitude_m + cml_affine_point(site->eye_from_world, centre).at[1],
        .radius_m = record->radius_m,
        .cell_m = record->cell_m,
        .extinction = record->extinction_per_m,
        .albedo = record->albedo,
        .anisotropy = record->anisotropy,
        .detail = record->detail,
        .sharpness = record->sharpness,
        .is_cascade = volume->ring.family != 0,
        .is_quick = volume->content.is_quick,
    };
}

// What a change does to a volume's shadow on itself. Moving it without turning it does nothing.
static cml_dirty_level level_of_change(const cml_volume_snapshot *before,
                                       const cml_volume_snapshot *now) {
    if (before->created != now->created || before->replaced != now->replaced) {
        return CML_DIRTY_COLD;
    }
    double size = fabs(log((double)now->extinction / before->extinction)) / WARM_EXTINCTION +
                  fabsf(now->albedo - before->albedo) / WARM_ALBEDO +
                  fabsf(now->anisotropy - before->anisotropy) / WARM_ANISOTROPY +
                  fabsf(now->detail - before->detail) / WARM_DETAIL +
                  fabsf(now->sharpness - before->sharpness);
    const cml_dirty_level of_refill = now->is_quick ? CML_DIRTY_WARM : CML_DIRTY_DEFERRED;
    const cml_dirty_level refilled = before->filled != now->filled ? of_refill : CML_CLEAN;
    if (now->is_cascade) {
        size += fabs(log(now->cell_m / before->cell_m)) / WARM_CELL_SIZE;
        return size > 1.0 ? CML_DIRTY_COLD : refilled;
    }
    for (int axis = 0; axis < 3; axis++) {
        const cml_vector was = cml_matrix_column(before->world_from_cells, axis);
        const cml_vector is = cml_matrix_column(now->world_from_cells, axis);
        size += cml_vector_distance(is, was) / (WARM_TURN * cml_vector_length(was));
    }
    return dirtier(level_of(size), refilled);
}

// A cascade scrolls under clouds that stay where they are, so only a sudden rise or fall counts.
static cml_dirty_level level_of_move(const cml_volume_snapshot *before,
                                     const cml_volume_snapshot *now) {
    const double cell_m = FIELD_CELLS_IN_SOLVER_CELL * now->cell_m;
    if (now->is_cascade) {
        const double rise_m = fabs(now->altitude_m - before->altitude_m);
        return rise_m > WARM_RISE_CELLS * cell_m ? CML_DIRTY_COLD : CML_CLEAN;
    }
    return level_of(cml_vector_distance(now->centre, before->centre) / cell_m);
}

// One call of cml_tracker_update.
typedef struct update {
    cml_light_tracker *tracker;
    const cml_volume_table *table;
    const cml_lamp_table *lamps;
    const void *pass;
    cml_vector to_sun;
    bool has_weather;
    // By index in the table.
    struct {
        cml_dirty_level change; // of the volume itself
        cml_dirty_level all;    // what all changes do to its shadows and both its solves
        cml_dirty_level lamps;  // and to the lamps' solve alone
    } levels[MAX_VOLUMES];
} update;

static cml_volume_light *light_at(const update *state, int index) {
    return &state->tracker->volumes[state->table->volumes[index]->id];
}

static cml_light_bounds bounds_of(const cml_volume_light *light, cml_vector to_sun, double pad_m) {
    const cml_vector centre = light->snapshot.centre;
    const double radius_m = light->snapshot.radius_m + pad_m;
    return (cml_light_bounds){
        .seen_from_sun = cml_vector_moved(centre, to_sun, -cml_vector_dot(centre, to_sun)),
        .reach_m = radius_m + GATHER_REACH_CELLS * light->snapshot.cell_m,
        .lamp_reach_m = light->lamp_scale > 0.0 ? radius_m + light->lamps.distance_m : 0.0,
        .centre = centre,
        .radius_m = radius_m};
}

// A quick test that is true of any two whose centres are within that distance of one sun ray.
static bool may_meet(const cml_light_bounds *a, const cml_light_bounds *b, double distance_m) {
    const cml_vector offset = cml_vector_difference(a->seen_from_sun, b->seen_from_sun);
    return cml_vector_dot(offset, offset) < distance_m * distance_m;
}

// Whether `lit` may lie in the other's shadow, or gather diffuse light from it.
static bool depends_on(const cml_light_bounds *lit, const cml_light_bounds *caster,
                       cml_vector to_sun) {
    const cml_vector offset = cml_vector_difference(caster->centre, lit->centre);
    return (cml_vector_dot(offset, to_sun) > 0.0 &&
            may_meet(lit, caster, lit->radius_m + caster->radius_m)) ||
           cml_vector_length(offset) < lit->reach_m + caster->radius_m;
}

// Passes a change of one volume on to the placed volumes whose light depends on it, as they all
// stand in `scene`. Returns whether its own light depends on any of them. `index` is -1 for a
// volume that has gone. The weather follows through the drift.
static bool spread(update *state, const cml_light_bounds *scene, const cml_light_bounds *changed,
                   int index, cml_dirty_level level) {
    state->tracker->drift += state->has_weather;
    bool is_dependent = false;
    for (int i = 0; i < state->table->placed_count; i++) {
        const cml_light_bounds *other = &scene[i];
        if (may_meet(other, changed, other->reach_m + changed->reach_m) && i != index) {
            is_dependent = is_dependent || depends_on(changed, other, state->to_sun);
            if (state->levels[i].all < level && depends_on(other, changed, state->to_sun)) {
                state->levels[i].all = level;
            }
        }
        if (other->lamp_reach_m > 0.0 && state->levels[i].lamps < level && i != index &&
            may_meet(other, changed, other->lamp_reach_m + changed->radius_m) &&
            cml_lamps_pass(state->lamps, other->centre, changed->centre,
                           other->radius_m + changed->radius_m)) {
            state->levels[i].lamps = level;
        }
    }
    return is_dependent;
}

// The volumes around an edited one follow when they can, once its own shadows are rebuilt.
static void spread_edit(const update *state, int index) {
    cml_light_tracker *tracker = state->tracker;
    tracker->drift += state->has_weather;
    const cml_light_bounds *edited = &tracker->now[index];
    for (int i = 0; i < state->table->placed_count && !state->has_weather; i++) {
        const cml_light_bounds *other = &tracker->now[i];
        if (i != index && (other->lamp_reach_m > 0.0 ||
                           (may_meet(other, edited, other->reach_m + edited->reach_m) &&
                            depends_on(other, edited, state->to_sun)))) {
            light_at(state, i)->shadows.is_caster_edited = true;
        }
    }
}

// The rotation of a cascade, whose cells are square to each other.
static cml_matrix axes_of(const cml_volume_snapshot *cascade) {
    const cml_matrix cells = cml_affine_linear_part(cascade->world_from_cells);
    return cml_matrix_product(cells,
                              cml_scaling(1.0 / cml_vector_length(cml_matrix_column(cells, 0)),
                                          1.0 / cml_vector_length(cml_matrix_column(cells, 1)),
                                          1.0 / cml_vector_length(cml_matrix_column(cells, 2))));
}

// On a globe, each pass lays a cascade in the world differently. Its light goes with its cells.
static void turn_with_cascade(cml_volume_light *light, const cml_volume_snapshot *now) {
    const cml_matrix turn =
        cml_matrix_product(axes_of(now), cml_affine_inverse(axes_of(&light->snapshot)));
    cml_vector *const directions[] = {&light->to_sun, &light->shadows.to_sun,
                                      &light->shadows.true_to_sun, &light->solved_to_sun};
    for (size_t i = 0; i < CML_COUNT(directions); i++) {
        *directions[i] = cml_affine_direction(turn, *directions[i]);
    }
    light->home.bearing = cml_bearing_turned(light->home.bearing, turn);
    for (int set = 0; set < CML_SET_COUNT; set++) {
        light->solves[set].bearing = cml_bearing_turned(light->solves[set].bearing, turn);
    }
}

static void follow_sun(const update *state, int index, const cml_volume_snapshot *now) {
    const cml_site *site = &state->table->site;
    cml_volume_light *light = light_at(state, index);
    const bool is_turned = now->is_cascade && site->is_on_globe;
    if (is_turned && light->update != 0 && light->snapshot.created == now->created) {
        turn_with_cascade(light, now);
    }
    cml_home_visit(&light->home, state->pass, state->tracker->frame, state->table, index);
    state->tracker->has_remote |= light->home.is_remote;
    const cml_vector to_sun =
        now->is_cascade && site->is_centred
            ? cml_sun_over_cascade(site, &state->table->records[index], state->to_sun)
            : state->to_sun;
    const bool is_unseen =
        is_turned && cml_vector_distance(to_sun, light->to_sun) < UNSEEN_CASCADE_TURN;
    light->to_sun = light->home.is_remote || is_unseen ? light->to_sun : to_sun;
}

// Compares a volume with its snapshot, and takes a new one.
static void find_change(update *state, int index) {
    cml_light_tracker *tracker = state->tracker;
    const cumulus_volume *volume = state->table->volumes[index];
    cml_volume_light *light = light_at(state, index);
    const cml_volume_snapshot *before = &light->snapshot;
    const cml_volume_snapshot now =
        snapshot_of(volume, &state->table->records[index], &state->table->site);
    follow_sun(state, index, &now);
    const bool is_new = light->update == 0;
    const cml_dirty_level own = is_new ? CML_DIRTY_COLD : level_of_change(before, &now);
    const cml_dirty_level moved = level_of_move(before, &now);
    const cml_dirty_level change = dirtier(own, moved);

    light->shadows.needs_own_depth |= own != CML_CLEAN;
    state->levels[index].change = change;
    // A volume that moves does so through the weather's shadows, and through the lamps' light.
    state->levels[index].all = state->has_weather ? change : own;
    state->levels[index].lamps = moved;

    // After a small change, one sphere holds the volume both as it was and as it is.
    const double pad_m = change == CML_DIRTY_WARM
                             ? cml_vector_distance(now.centre, before->centre) +
                                   fmax(before->radius_m - now.radius_m, 0.0)
                             : 0.0;
    tracker->before[index] = bounds_of(light, state->to_sun, 0.0);
    light->snapshot = now;
    tracker->now[index] = bounds_of(light, state->to_sun, pad_m);
    if (is_new) {
        tracker->before[index] = tracker->now[index];
    }
    light->update = tracker->update;
    tracker->id_count = cml_max(tracker->id_count, volume->id + 1);
}

static void spread_change(update *state, int index) {
    const cml_light_tracker *tracker = state->tracker;
    const cml_dirty_level level = state->levels[index].change;
    bool is_dependent = false;
    if (level >= CML_DIRTY_WARM) {
        is_dependent |= spread(state, tracker->now, &tracker->now[index], index, level);
    }
    if (level == CML_DIRTY_COLD) {
        is_dependent |= spread(state, tracker->before, &tracker->before[index], index, level);
    }
    if (is_dependent && index < state->table->placed_count) {
        state->levels[index].all = dirtier(state->levels[index].all, level);
    }
    cml_volume_light *light = light_at(state, index);
    if (light->spread_edited != light->shadows.edited) {
        light->spread_edited = light->shadows.edited;
        spread_edit(state, index);
    }
}

static void spread_removals(update *state) {
    cml_light_tracker *tracker = state->tracker;
    for (int id = 0; id < tracker->id_count; id++) {
        cml_volume_light *light = &tracker->volumes[id];
        if (light->update != 0 && light->update != tracker->update) {
            const cml_light_bounds bounds = bounds_of(light, state->to_sun, 0.0);
            spread(state, tracker->before, &bounds, -1, CML_DIRTY_COLD);
            *light = (cml_volume_light){0};
        }
    }
}

// Lamps that move slowly are followed when their moves have added up, or when they stop.
static cml_dirty_level level_of_lamp_move(uint64_t frame, cml_volume_light *light, double moved_m,
                                          double cell_m) {
    light->lamp_lag_m += moved_m;
    light->lamp_moved_frame = moved_m > 0.0 ? frame : light->lamp_moved_frame;
    if (moved_m > UNSEEN_LAMP_CELLS * cell_m) {
        return level_of(moved_m / (WARM_LAMP_CELLS * cell_m));
    }
    if (light->solves[CML_SET_LAMPS].dirty != CML_CLEAN) {
        // It is out of sight, or about to get new sources.
        return light->lamp_lag_m > 2.0 * WARM_LAMP_CELLS * cell_m ? CML_DIRTY_COLD : CML_CLEAN;
    }
    const bool have_stopped = frame - light->lamp_moved_frame >= LAMP_STOP_FRAMES;
    const double allowed_m = have_stopped ? 0.0 : UNSEEN_LAMP_CELLS * cell_m;
    return light->lamp_lag_m > allowed_m ? CML_DIRTY_WARM : CML_CLEAN;
}

// A remote pass does not lay a cascade where its lamps are. It only notes moves, which its home
// would otherwise miss.
static cml_lamp_reach lamps_at(const update *state, int index, double cell_m) {
    const cml_volume_light *light = light_at(state, index);
    const cml_lamp_memory *memory = &state->tracker->lamps;
    if (!light->snapshot.is_cascade || !light->home.is_remote) {
        return cml_lamps_reaching(state->lamps, &state->table->records[index], cell_m, memory);
    }
    cml_lamp_reach reach = light->lamps;
    reach.moved_m = 0.0;
    for (int i = 0; i < state->lamps->count && reach.peak > 0.0; i++) {
        reach.moved_m = fmax(reach.moved_m, cml_lamp_displacement(state->lamps, i, memory));
    }
    return reach;
}

// `level` is what the volumes' changes have done to the lamps' solve.
static void mark_lamps(const update *state, int index, cml_dirty_level level) {
    cml_volume_light *light = light_at(state, index);
    const struct volume_record *record = &state->table->records[index];
    const double cell_m = FIELD_CELLS_IN_SOLVER_CELL * record->cell_m;
    const cml_lamp_reach reach = lamps_at(state, index, cell_m);
    const double scale = reach.peak > 0.0 ? fmax(reach.peak / STORED_PEAK, LEAST_LAMP_SCALE) : 0.0;
    if (reach.jumped != light->lamps.jumped || scale > MOST_BRIGHTENING * light->lamp_scale ||
        light->lamp_scale > MOST_DIMMING * scale) {
        level = CML_DIRTY_COLD;
    } else if (reach.changed != light->lamps.changed) {
        level = dirtier(level, CML_DIRTY_WARM);
    }
    cml_solve_state *solve = &light->solves[CML_SET_LAMPS];
    mark_dirty(solve, dirtier(level, level_of_lamp_move(state->tracker->frame, light, reach.moved_m,
                                                        cell_m)));
    // Only a solve that starts from nothing can change its scale.
    light->lamp_scale = solve->dirty == CML_DIRTY_COLD ? scale : light->lamp_scale;
    light->lamps = reach;
}

// Near a pole, the level axes spin as the eye moves.
static void mark_turn_of_axes(cml_volume_light *light, const cml_site *site) {
    for (int set = 0; set < CML_SET_COUNT; set++) {
        cml_solve_state *solve = &light->solves[set];
        const double turn = cml_bearing_distance(solve->bearing, cml_bearing_of(site));
        if (turn > MOST_AXES_LAG) {
            solve->dirty = dirtier(solve->dirty, level_of(turn / WARM_TURN));
        }
    }
}

static void mark_volume(const update *state, int index) {
    cml_volume_light *light = light_at(state, index);
    cml_dirty_level level = state->levels[index].all;
    mark_lamps(state, index, dirtier(level, state->levels[index].lamps));
    if (state->table->site.is_on_globe && !light->home.is_remote) {
        mark_turn_of_axes(light, &state->table->site);
    }
    if (cml_vector_distance(light->shadows.to_sun, light->to_sun) > CML_MAX_SUN_LAG) {
        level = dirtier(level, CML_DIRTY_WARM);
    }
    if (level != CML_CLEAN) {
        cml_shadows_invalidate(state->tracker, light, level);
    }
}

void cml_tracker_update(cml_light_tracker *tracker, uint64_t frame, const cml_volume_table *table,
                        const cml_field *field, const cml_lamp_table *lamps, const void *pass,
                        cml_vector to_sun) {
    tracker->frame = frame;
    tracker->update++;
    tracker->drift += tracker->field_drift != field->drift_revision ||
                      (tracker->has_overshot && table->count > 1);
    tracker->has_overshot = tracker->has_remote = false;
    tracker->field_drift = field->drift_revision;

    update state = {tracker, table, lamps, pass, to_sun, table->count > table->placed_count, {{0}}};
    for (int i = 0; i < table->count; i++) {
        find_change(&state, i);
    }
    for (int i = 0; i < table->count; i++) {
        spread_change(&state, i);
    }
    spread_removals(&state);
    for (int i = 0; i < table->count; i++) {
        mark_volume(&state, i);
    }
    cml_lamps_remember(lamps, &tracker->lamps);
}
