#include "field/automaton.h"

#include "core/check.h"
#include "field/automaton_layout.h"
#include "gl/kernel.h"

#include <math.h>
#include <stdlib.h>

enum { MIN_CELLS = 32, BIRTH_INTERVAL = AUTOMATON_LIFE / 2 };
// The slot is rewritten once a tick, which moves the surface by about a tenth of a cell.
enum { TICKS_PER_STEP = 32 };
// More steps than this at once are a jump: the cached light is discarded, not updated.
enum { MAX_STEPS_WITHOUT_JUMP = 4 };
// A rebuild has these stages, which cost about the same.
enum { BUD_PARTS = 2 };
enum {
    STAGE_SMOOTH,
    STAGE_DEPTH,
    STAGE_BUDS,
    STAGE_PROFILE = STAGE_BUDS + CML_BUD_GENERATIONS * BUD_PARTS,
    STAGE_DISTANCE,
    STAGE_COUNT = STAGE_DISTANCE + CML_DISTANCE_STEPS
};
// Time that runs faster than this many ticks a frame may skip a tick, so none is built ahead.
static const double MOST_PLAYING_TICKS = 0.75;

// In the volume's cells. They match a generated cloud at the default cell size.
static const float RAMP = 6.0F;
static const float BILLOW_SIZE = 22.0F;
// The cells by which the billows rise through the cloud in one step.
static const double BILLOW_RISE = 0.5;

static const cml_kernel *const KERNELS[] = {
    &cml_kernel_field_automaton_step,
    &cml_kernel_field_automaton_smooth,
    &cml_kernel_field_automaton_depth,
    &cml_kernel_field_automaton_profile,
    NULL,
};

static cumulus_result check_desc(cml_hooks *hooks, const cumulus_automaton *desc) {
#define FIELD(name) hooks, "cumulus_automaton." #name, desc->name
    CML_TRY(cml_check_range(FIELD(cell_size), 1e-3, 1e5));
    CML_TRY(cml_check_range(FIELD(coverage), 0, 1));
    CML_TRY(cml_check_range(FIELD(wispiness), 0, 1));
    CML_TRY(cml_check_range(FIELD(initial_vapour), 0, 1));
    CML_TRY(cml_check_range(FIELD(vapour), 0, 1));
    CML_TRY(cml_check_range(FIELD(transition), 0, 1));
    CML_TRY(cml_check_range(FIELD(evaporation), 0, 1));
    CML_TRY(cml_check_range(FIELD(lifetime), 0.01, 1e9));
    CML_TRY(cml_check_range(FIELD(start_time), -1e12, 1e12));
    CML_TRY(cml_check_choice(FIELD(repeats), 1));
    return cml_check_floats(FIELD(size), 3, MIN_CELLS * (double)desc->cell_size, 1e12);
#undef FIELD
}

static cumulus_result find_content(cml_hooks *hooks, cml_automaton *automaton,
                                   cml_content *content) {
    const double cell = automaton->desc.cell_size;
    double cells[3];
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = AUTOMATON_CELL * round(automaton->desc.size[axis] / (AUTOMATON_CELL * cell));
    }
    CML_TRY(
        cml_standing_content(hooks, "cumulus_automaton.size over cell_size", cells, cell, content));
    content->source = &automaton->source;
    return CUMULUS_OK;
}

static cumulus_result allocate(cml_automaton *automaton, cml_gl *gl, const cml_content *content) {
    int box[3];
    for (int axis = 0; axis < 3; axis++) {
        box[axis] = (int)content->cells[axis] / AUTOMATON_CELL;
    }
    const cml_texture_desc cells = {
        "automaton cells", FORMAT_R32UI, {CML_XYZ(box)}, CML_ONE_LEVEL, CML_ACCOUNT_FIELD};
    const cml_texture_desc smoothed = {
        "automaton smoothed", FORMAT_RG16F, {CML_XYZ(box)}, CML_ONE_LEVEL, CML_ACCOUNT_FIELD};
    const cml_slot slot = cml_slot_for(content->cells);
    CML_TRY(cml_textures_create(gl, (const cml_texture_desc[]){cells, cells}, 2, automaton->cells));
    CML_TRY(cml_textures_create(gl, (const cml_texture_desc[]){smoothed, smoothed}, 2,
                                automaton->smoothed));
    CML_TRY(cml_billows_scratch_create(gl, &slot, automaton->scratch));
    CML_TRY(cml_atlas_create(gl, slot.size, CML_BYTES, &automaton->staging));

    cml_puff_plan plan = {.seed = automaton->desc.seed,
                          .box = {(float)box[0], (float)box[1], (float)box[2]},
                          .base = AUTOMATON_BASE,
                          .coverage = automaton->desc.coverage};
    // The ramp sets the margin around the puffs, so it is shortened to leave a small box room.
    const float shortest = fminf(plan.box[0], fminf(plan.box[1], plan.box[2]));
    plan.ramp = fminf(RAMP / AUTOMATON_CELL, shortest / 12.0F);
    return cml_envelope_create(gl, &plan, &automaton->envelope);
}

// The number of the latest even (parity 0) or odd generation at a step. Negative if there is none.
static int64_t generation_at(const cml_automaton *automaton, int parity, int64_t step) {
    const int64_t newest = step < 0 ? -1 : step / BIRTH_INTERVAL;
    const int64_t generation = newest - ((newest ^ parity) & 1);
    return generation == 0 || automaton->desc.repeats ? generation : -1;
}

// A generation's random seed, from a multiplicative hash. It has 31 bits: the kernels take an int.
static uint32_t seed_of(const cml_automaton *automaton, int64_t generation) {
    const uint32_t mixed = automaton->desc.seed * 0x9e3779b1U + (uint32_t)generation * 0x85ebca6bU;
    return (mixed ^ mixed >> 15) & 0x7fffffffU;
}

// Finds the ages of the even and the odd generation. One born before `first_step` gets -1: dead.
static void find_ages(const cml_automaton *automaton, int64_t step, int64_t first_step,
                      int ages[2]) {
    for (int parity = 0; parity < 2; parity++) {
        const int64_t birth = generation_at(automaton, parity, step) * BIRTH_INTERVAL;
        ages[parity] = birth >= first_step ? (int)(step - birth) : -1;
    }
}

static int chance_of(float probability) {
    return (int)lround((double)probability * AUTOMATON_CHANCE_ONE);
}

static void take_step(cml_automaton *automaton, const cml_field *field, cml_gl *gl, int64_t step,
                      int64_t first_step) {
    const cumulus_automaton *desc = &automaton->desc;
    const int *box = automaton->envelope.box;
    cml_field_automaton_step_parameters parameters = {
        .box = {CML_XYZ(box)},
        .initial_vapour_chance = chance_of(desc->initial_vapour),
        .vapour_chance = chance_of(desc->vapour),
        .transition_chance = chance_of(desc->transition),
        .evaporation_chance = chance_of(desc->evaporation),
    };
    find_ages(automaton, step, first_step, parameters.ages);
    for (int parity = 0; parity < 2; parity++) {
        const int64_t generation = generation_at(automaton, parity, step);
        const uint32_t seed = seed_of(automaton, generation);
        parameters.seeds[parity] = (int)seed;
        if (parameters.ages[parity] == 0) {
            cml_envelope_draw(&automaton->envelope, field, gl, generation, seed);
        }
    }
    CML_DISPATCH(gl, field_automaton_step, .size = {CML_XYZ(box)},
                 .before = {&automaton->cells[~step & 1], CML_NEAREST},
                 .envelope = {&automaton->envelope.ages, CML_NEAREST},
                 .after = {&automaton->cells[step & 1], CML_WRITE}, .parameters = parameters);
}

// Continues from the latest step if it can; otherwise replays from the older generation's birth.
static void step_to(cml_automaton *automaton, const cml_field *field, cml_gl *gl, int64_t step) {
    const int64_t older_birth =
        step < BIRTH_INTERVAL ? 0 : (step / BIRTH_INTERVAL - 1) * BIRTH_INTERVAL;
    const bool can_continue = automaton->step >= older_birth && automaton->step <= step;
    for (int64_t next = can_continue ? automaton->step + 1 : older_birth; next <= step; next++) {
        take_step(automaton, field, gl, next, older_birth);
    }
    automaton->step = step;
}

// Filters the cloud bits over time and then along x, y and z. The result is in smoothed[1].
static void smooth(const cml_automaton *automaton, cml_gl *gl) {
    const int *box = automaton->envelope.box;
    cml_field_automaton_smooth_parameters parameters = {
        .box = {CML_XYZ(box)},
        .phase = (float)(automaton->staged_tick % TICKS_PER_STEP) / TICKS_PER_STEP};
    find_ages(automaton, automaton->step, 0, parameters.ages);
    for (int pass = 0; pass < 4; pass++) {
        parameters.axis = pass - 1;
        CML_DISPATCH(gl, field_automaton_smooth, .size = {CML_XYZ(box)},
                     .cells = {&automaton->cells[automaton->step & 1], CML_NEAREST},
                     .envelope = {&automaton->envelope.ages, CML_NEAREST},
                     .source = {&automaton->smoothed[1 - pass % 2], CML_NEAREST},
                     .smoothed = {&automaton->smoothed[pass % 2], CML_WRITE},
                     .parameters = parameters);
    }
}

// With no cloud, the cells are cleared by running step -1, at which no generation is alive.
static void step_to_staged_tick(cml_automaton *automaton, const cml_field *field, cml_gl *gl) {
    if (automaton->staged_tick >= 0) {
        step_to(automaton, field, gl, automaton->staged_tick / TICKS_PER_STEP);
    } else {
        automaton->step = -1;
        take_step(automaton, field, gl, -1, 0);
    }
}

static void run_stage(cml_automaton *automaton, const cml_field *field, cml_gl *gl, int stage) {
    uint32_t cells[3];
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = (uint32_t)automaton->envelope.box[axis] * AUTOMATON_CELL;
    }
    const cml_slot slot = cml_slot_for(cells);
    const cml_billows billows = {
        .seed = automaton->desc.seed,
        .ramp = RAMP,
        .size = BILLOW_SIZE,
        .wispiness = automaton->desc.wispiness,
        .max_depth = AUTOMATON_MAX_DISTANCE,
        .corner = {{0.0, -BILLOW_RISE * (double)automaton->staged_tick / TICKS_PER_STEP, 0.0}},
        .cells = cells,
        .scratch = automaton->scratch,
    };
    const cml_sampled smoothed = {&automaton->smoothed[1], CML_LINEAR};
    const cml_atlas *staging = &automaton->staging;
    const int rows = slot.size[2] / AUTOMATON_ROW_CELLS;
    if (stage == STAGE_SMOOTH) {
        step_to_staged_tick(automaton, field, gl);
        smooth(automaton, gl);
    } else if (stage == STAGE_DEPTH) {
        CML_DISPATCH(gl, field_automaton_depth, .size = {CML_XY(slot.size), rows},
                     .smoothed = smoothed, .depths = {&billows.scratch[0], CML_WRITE},
                     .parameters = {.slot_size = {CML_XYZ(slot.size)}});
    } else if (stage < STAGE_PROFILE) {
        const int done = stage - STAGE_BUDS;
        cml_billows_add_buds(&billows, gl, &slot, done / BUD_PARTS, done % BUD_PARTS, BUD_PARTS);
    } else if (stage == STAGE_PROFILE) {
        CML_DISPATCH(gl, field_automaton_profile, .size = {CML_XY(slot.size), rows},
                     .billow = cml_billows_resources(&billows, field, staging),
                     .smoothed = smoothed, .parameters = cml_billows_parameters(&billows, &slot));
    } else {
        cml_distance_step(gl, staging, &slot, automaton->scratch, stage - STAGE_DISTANCE);
    }
}

// Builds a tick's content in the staging atlas until that many stages are done.
static void build(cml_automaton *automaton, const cml_field *field, cml_gl *gl, int64_t tick,
                  int stages) {
    if (tick != automaton->staged_tick) {
        automaton->staged_tick = tick;
        automaton->stages_done = 0;
    }
    while (automaton->stages_done < stages) {
        run_stage(automaton, field, gl, automaton->stages_done++);
    }
}

cumulus_result cml_automaton_fill(cml_automaton *automaton, cml_field *field, cml_gl *gl,
                                  cumulus_volume *volume, const cumulus_automaton *desc) {
    CML_TRY(check_desc(gl->hooks, desc));
    automaton->desc = *desc;
    cml_content content;
    CML_TRY(find_content(gl->hooks, automaton, &content));
    CML_TRY(cml_kernels_prepare(gl, KERNELS));
    CML_TRY(cml_noise_prepare(gl));
    CML_TRY(allocate(automaton, gl, &content));
    cml_noise_generate(&field->noise, gl);
    automaton->shown_tick = -1;
    // The field adds the distance itself.
    build(automaton, field, gl, -1, STAGE_DISTANCE);
    return cml_field_fill(field, gl, volume, &content, &automaton->staging, (const int[]){0, 0, 0});
}

static void destroy(cml_live_source *source, cml_gl *gl) {
    cml_automaton *automaton = (cml_automaton *)source;
    cml_envelope_destroy(gl, &automaton->envelope);
    cml_atlas_destroy(&automaton->staging, gl);
    cml_textures_destroy(gl, automaton->scratch, CML_BILLOW_SCRATCH);
    cml_textures_destroy(gl, automaton->smoothed, 2);
    cml_textures_destroy(gl, automaton->cells, 2);
}

// A time in ticks, or -1 if there is no cloud then. The argument checks keep it below 2^60.
static double position_at(const cumulus_automaton *desc, double time) {
    const double lives = (time - desc->start_time) / desc->lifetime;
    return lives < 0.0 || (lives >= 1.0 && !desc->repeats)
               ? -1.0
               : lives * (AUTOMATON_LIFE * TICKS_PER_STEP);
}

static void show(cml_field *field, cml_gl *gl, cumulus_volume *volume, int64_t tick) {
    cml_automaton *automaton = (cml_automaton *)volume->content.source;
    build(automaton, field, gl, tick, STAGE_COUNT);
    cml_field_refill(field, gl, volume, &automaton->staging);
    if (llabs(tick - automaton->shown_tick) > (int64_t)MAX_STEPS_WITHOUT_JUMP * TICKS_PER_STEP) {
        volume->replaced = volume->filled;
    }
    automaton->shown_tick = tick;
}

// While time runs on slowly, each call also does its share of building the next content.
static void advance(cml_field *field, cml_gl *gl, cumulus_volume *volume, double time) {
    cml_automaton *automaton = (cml_automaton *)volume->content.source;
    const double position = position_at(&automaton->desc, time);
    const int64_t tick = (int64_t)position;
    if (tick != automaton->shown_tick) {
        show(field, gl, volume, tick);
    }
    const double moved = position - automaton->position;
    if (moved == 0.0) {
        return;
    }
    const bool is_playing = moved > 0.0 && moved <= MOST_PLAYING_TICKS;
    if (is_playing && automaton->was_playing) {
        // The work keeps pace with the clock. Showing a tick counts as one more stage.
        build(automaton, field, gl, tick + 1, (int)((position - (double)tick) * (STAGE_COUNT + 1)));
    }
    automaton->position = position;
    automaton->was_playing = is_playing;
}

const cml_live_kind cml_automaton_kind = {"an automaton", sizeof(cml_automaton), advance, destroy};
