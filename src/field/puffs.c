// A cumulus is a cluster of thermals, each a leaning stack of large puffs; together they are its
// body. Smaller puffs, the buds, are added on the exposed surface, and smaller ones on those. The
// ranges and weights in this file are artistic choices, not physical measurements.
#include "field/puffs.h"

#include "field/coverage_map.h"
#include "field/layout.h"

#include <cglm/vec3.h>

#include <limits.h>

enum { MAX_BODY_PUFFS = 128, BUD_GENERATIONS = 3 };

// The grid cannot draw a bud of a smaller radius.
static const float MIN_BUD_RADIUS = 1.4F;
// The limit on a cloud's height over its box's narrower side. In a taller cloud, a thermal's puffs
// would be too far apart to touch, and would lean out of the box.
static const float MAX_ASPECT = 3.0F;
// pi (3 - sqrt 5). Successive turns by this spread points evenly, as in a Fibonacci spiral.
static const float GOLDEN_ANGLE = 2.39996323F;

typedef struct cloud {
    float x, z;
    float radius; // of its footprint
    float height;
} cloud;

typedef struct generator {
    const cml_puff_plan *plan;
    cml_puff *puffs;
    size_t capacity;
    size_t count;
    vec2 lean; // sideways cells for each cell of height, by the wind's shear
    cml_puff body[MAX_BODY_PUFFS];
    int body_count;
    cml_coverage_map covered;
} generator;

// SplitMix64 (Steele, Lea and Flood 2014).
static uint64_t next_bits(uint64_t *state) {
    uint64_t z = *state += 0x9e3779b97f4a7c15ULL;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
    return z ^ (z >> 31);
}

float cml_random(uint64_t *state) {
    return (float)(next_bits(state) >> 40) / 16777216.0F;
}

static float between(uint64_t *state, float low, float high) {
    return low + (high - low) * cml_random(state);
}

float cml_puff_reach(const cml_puff_plan *plan, float radius) {
    return plan->ramp * (float)(PUFF_NOISE_REACH + PUFF_FRINGE) + (float)PUFF_FILLET * radius;
}

// The largest radius that a puff can have there without the box's sides or top cutting it.
static float max_radius_at(const cml_puff_plan *plan, const vec3 centre) {
    const float across = fminf(fminf(centre[0], plan->box[0] - centre[0]),
                               fminf(centre[2], plan->box[2] - centre[2]));
    const float room = fminf(across, plan->box[1] - centre[1]);
    return (room - cml_puff_reach(plan, 0.0F)) / (1.0F + (float)PUFF_FILLET);
}

static void emit_puff(generator *self, cml_puff puff) {
    if (self->count < self->capacity) {
        self->puffs[self->count] = puff;
    }
    self->count++;
    // The detail noise takes a little off every side.
    const float eroded = 0.15F * self->plan->ramp;
    cml_coverage_add_disc(&self->covered, puff.centre[0], puff.centre[2], puff.radius - eroded);
}

static bool is_buried(generator *self, vec3 point) {
    for (int i = 0; i < self->body_count; i++) {
        if (glm_vec3_distance(point, self->body[i].centre) < self->body[i].radius) {
            return true;
        }
    }
    return false;
}

// Makes bud `index` of `count` on a parent, and returns whether it is big enough, in the box and
// exposed. Each bud has its own random stream, so smaller cells add detail to the same cloud.
static bool make_bud(generator *self, cml_puff parent, float phase, int index, int count,
                     uint64_t *stream, cml_puff *bud) {
    const float lowest = -0.55F; // rising air billows upward and outward, hardly ever down
    const float rise = 1.0F - (1.0F - lowest) * ((float)index + cml_random(stream)) / (float)count;
    const float angle = phase + GOLDEN_ANGLE * (float)index + between(stream, -0.6F, 0.6F);
    const float level = sqrtf(1.0F - rise * rise);
    vec3 outward = {level * cosf(angle), rise, level * sinf(angle)};

    const float size = cml_random(stream);
    bud->radius = parent.radius * (0.25F + 0.25F * size * size);
    const float sunk = bud->radius * between(stream, -0.2F, 0.3F);
    vec3 tip;
    for (int axis = 0; axis < 3; axis++) {
        bud->centre[axis] = parent.centre[axis] + outward[axis] * (parent.radius - sunk);
        tip[axis] = bud->centre[axis] + outward[axis] * bud->radius;
    }
    return bud->radius >= MIN_BUD_RADIUS && bud->centre[1] > self->plan->base &&
           bud->radius <= max_radius_at(self->plan, bud->centre) && !is_buried(self, tip);
}

// NOLINTNEXTLINE(misc-no-recursion): it goes BUD_GENERATIONS deep.
static void grow_buds(generator *self, cml_puff parent, uint64_t stream, int generation) {
    // No bud has more than half its parent's radius.
    if (0.5F * parent.radius < MIN_BUD_RADIUS) {
        return;
    }
    const int count = generation == 1 ? 13 : 12;
    const float phase = between(&stream, 0.0F, 2.0F * GLM_PIf);
    for (int i = 0; i < count; i++) {
        uint64_t own_stream = next_bits(&stream);
        cml_puff bud;
        if (make_bud(self, parent, phase, i, count, &own_stream, &bud)) {
            emit_puff(self, bud);
            if (generation < BUD_GENERATIONS) {
                grow_buds(self, bud, own_stream, generation + 1);
            }
        }
    }
}

static void add_to_body(generator *self, cml_puff puff) {
    // A puff with its buds reaches about this many times its own radius.
    const float bud_room = 1.3F;
    puff.radius = fminf(puff.radius, max_radius_at(self->plan, puff.centre) / bud_room);
    if (puff.radius > 0.0F && self->body_count < MAX_BODY_PUFFS) {
        self->body[self->body_count++] = puff;
    }
}

static void add_thermal(generator *self, uint64_t *stream, float x, float z, float radius,
                        float height) {
    float rise = fminf(0.3F * radius, height - radius);
    for (bool is_top = false; !is_top;) {
        is_top = rise + 1.25F * radius >= height;
        const float above = fmaxf(rise, 0.0F);
        add_to_body(self, (cml_puff){{x + self->lean[0] * above, self->plan->base + rise,
                                      z + self->lean[1] * above},
                                     radius});
        x += radius * between(stream, -0.4F, 0.4F);
        z += radius * between(stream, -0.4F, 0.4F);
        rise += radius * between(stream, 0.55F, 0.85F);
        radius = fmaxf(radius * between(stream, 0.82F, 1.04F), 0.12F * height);
        rise = fminf(rise, height - radius);
    }
}

static void grow_cloud(generator *self, const cloud *plan, uint64_t stream) {
    const float heading = between(&stream, 0.0F, GLM_PIf);
    const float narrowing = between(&stream, 0.6F, 0.85F);
    const float peak = between(&stream, -0.25F, 0.25F);
    const float thermal_radius = fminf(0.28F * plan->radius, 0.5F * plan->height);
    const float spread = plan->radius / thermal_radius;
    const int thermals = (int)fminf(1.55F * spread * spread, 60.0F);

    self->body_count = 0;
    for (int i = 0; i < thermals; i++) {
        // The first few are the tallest; the rest spiral outward and get lower, down to a ragged
        // skirt.
        const float out = sqrtf((float)i / (float)thermals) * between(&stream, 0.75F, 1.1F);
        const float angle = GOLDEN_ANGLE * (float)i + between(&stream, -0.7F, 0.7F);
        const float along = plan->radius * (0.85F * out * cosf(angle) + peak * (1.0F - out));
        const float across = plan->radius * 0.85F * out * sinf(angle) * narrowing;
        const float height_scale = between(&stream, i < 3 ? 0.85F : 0.4F, 1.0F);
        const float height =
            plan->height * height_scale * (0.14F + 0.86F * expf(-2.4F * out * out * out));
        const float radius = thermal_radius * (1.0F - 0.5F * out) * between(&stream, 0.75F, 1.15F);
        add_thermal(self, &stream, plan->x + along * cosf(heading) - across * sinf(heading),
                    plan->z + along * sinf(heading) + across * cosf(heading), radius, height);
    }
    for (int i = 0; i < self->body_count; i++) {
        emit_puff(self, self->body[i]);
    }
    for (int i = 0; i < self->body_count; i++) {
        grow_buds(self, self->body[i], next_bits(&stream), 1);
    }
}

// How much cloud there already is at the centre and on the rim of a new one.
static int crowding(const generator *self, const cloud *candidate) {
    const int probes = 8;
    int count = 2 * cml_coverage_at(&self->covered, candidate->x, candidate->z);
    for (int i = 0; i < probes; i++) {
        const float angle = 2.0F * GLM_PIf * (float)i / (float)probes;
        count +=
            cml_coverage_at(&self->covered, candidate->x + 0.8F * candidate->radius * cosf(angle),
                            candidate->z + 0.8F * candidate->radius * sinf(angle));
    }
    return count;
}

static void find_open_place(const generator *self, uint64_t *stream, cloud *placed) {
    const int tries = 6;
    const float *box = self->plan->box;
    const float inset = 0.8F * placed->radius + cml_puff_reach(self->plan, 0.0F);
    int least = INT_MAX;
    for (int i = 0; i < tries && least > 0; i++) {
        cloud candidate = *placed;
        candidate.x = between(stream, inset, box[0] - inset);
        candidate.z = between(stream, inset, box[2] - inset);
        const int found = crowding(self, &candidate);
        if (found < least) {
            least = found;
            *placed = candidate;
        }
    }
}

// Adds clouds, largest first, until the coverage is met. Each octave of size covers a similar area,
// so there are many small clouds and few large ones, as in a real sky.
static void scatter_clouds(generator *self, uint64_t stream, const cloud *largest) {
    const cml_puff_plan *plan = self->plan;
    const float smallest =
        fminf(fmaxf(0.14F * largest->radius, 1.3F * plan->ramp), largest->radius);
    // The floor's edge stays bare, so a coverage near 1 is never met. This area ends the loop.
    float area_left = 5.0F * plan->box[0] * plan->box[2];
    while (cml_coverage_fraction(&self->covered) < plan->coverage && area_left > 0.0F) {
        const float progress = cml_coverage_fraction(&self->covered) / plan->coverage;
        const float shrinkage = powf(smallest / largest->radius, progress * progress * progress) *
                                between(&stream, 0.65F, 1.0F);
        cloud next = {.radius = largest->radius * shrinkage,
                      .height = largest->height * sqrtf(shrinkage)};
        next.height = fminf(next.height * between(&stream, 0.6F, 1.0F), 0.8F * next.radius);
        find_open_place(self, &stream, &next);
        grow_cloud(self, &next, next_bits(&stream));
        area_left -= GLM_PIf * next.radius * next.radius;
    }
}

size_t cml_puffs_grow(const cml_puff_plan *plan, cml_puff *puffs, size_t capacity) {
    uint64_t stream = plan->seed;
    generator self = {.plan = plan,
                      .puffs = puffs,
                      .capacity = capacity,
                      .covered = {.size = {plan->box[0], plan->box[2]}}};
    self.lean[0] = between(&stream, -0.2F, 0.2F);
    self.lean[1] = between(&stream, -0.2F, 0.2F);
    const uint64_t scatter_stream = next_bits(&stream);

    const float margin = cml_puff_reach(plan, 0.0F);
    const float narrowest = fminf(plan->box[0], plan->box[2]);
    const float tallest =
        fminf(0.8F * (plan->box[1] - plan->base - margin), MAX_ASPECT * narrowest);
    const float widest = fminf(0.45F * narrowest - margin, 2.0F * tallest);
    const cloud largest = {0.5F * plan->box[0], 0.5F * plan->box[2], widest, tallest};
    grow_cloud(&self, &largest, next_bits(&stream));
    scatter_clouds(&self, scatter_stream, &largest);
    return self.count;
}
