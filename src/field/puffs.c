// A cumulus is a cluster of thermals, each a leaning stack of large puffs. Smaller puffs bud from
// whatever surface is open to the air, and smaller ones from those: billows upon billows.
#include "field/puffs.h"

#include "field/layout.h"

#include <cglm/vec3.h>

enum { MAX_BODY_PUFFS = 128, MAX_CLOUDS = 1024, BUD_GENERATIONS = 3 };

typedef struct cloud {
    float x, z;
    float radius; // of its footprint
    float height;
} cloud;

typedef struct grower {
    const cml_puff_plan *plan;
    cml_puff *puffs;
    size_t capacity;
    size_t count;
    vec2 lean; // sideways cells for each cell of height, by the wind's shear
    cml_puff body[MAX_BODY_PUFFS];
    int body_count;
} grower;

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
    return plan->ramp * (float)(PUFF_NOISE_REACH + PUFF_SKIN) + (float)PUFF_FILLET * radius;
}

// The largest radius that a puff can have there without the box's sides or top cutting it.
static float room_at(const cml_puff_plan *plan, const vec3 centre) {
    const float across = fminf(fminf(centre[0], plan->box[0] - centre[0]),
                               fminf(centre[2], plan->box[2] - centre[2]));
    const float room = fminf(across, plan->box[1] - centre[1]);
    return (room - cml_puff_reach(plan, 0.0F)) / (1.0F + (float)PUFF_FILLET);
}

static void keep(grower *self, cml_puff puff) {
    if (self->count < self->capacity) {
        self->puffs[self->count] = puff;
    }
    self->count++;
}

static bool is_buried(grower *self, vec3 point, float depth) {
    for (int i = 0; i < self->body_count; i++) {
        if (glm_vec3_distance(point, self->body[i].centre) < self->body[i].radius - depth) {
            return true;
        }
    }
    return false;
}

// Each bud has a random stream of its own, so smaller cells add detail to the same cloud.
static bool make_bud(grower *self, cml_puff parent, float phase, int index, int count,
                     uint64_t *stream, cml_puff *bud) {
    const float golden_angle = 2.39996323F;
    const float lowest = -0.55F; // rising air billows upward and outward, hardly ever down
    const float rise = 1.0F - (1.0F - lowest) * ((float)index + cml_random(stream)) / (float)count;
    const float angle = phase + golden_angle * (float)index + between(stream, -0.6F, 0.6F);
    const float level = sqrtf(1.0F - rise * rise);
    vec3 outward = {level * cosf(angle), rise, level * sinf(angle)};

    const float size = cml_random(stream);
    bud->radius = parent.radius * (0.2F + 0.34F * size * size);
    const float sunk = bud->radius * between(stream, 0.0F, 0.55F);
    vec3 tip;
    for (int axis = 0; axis < 3; axis++) {
        bud->centre[axis] = parent.centre[axis] + outward[axis] * (parent.radius - sunk);
        tip[axis] = bud->centre[axis] + outward[axis] * bud->radius;
    }
    const float smallest = 1.4F;
    return bud->radius >= smallest && bud->centre[1] > self->plan->base &&
           bud->radius <= room_at(self->plan, bud->centre) && !is_buried(self, tip, 0.0F);
}

// NOLINTNEXTLINE(misc-no-recursion): it goes BUD_GENERATIONS deep.
static void grow_buds(grower *self, cml_puff parent, uint64_t stream, int generation) {
    const int count = generation == 1 ? 18 : 12;
    const float phase = between(&stream, 0.0F, 2.0F * GLM_PIf);
    for (int i = 0; i < count; i++) {
        uint64_t own_stream = next_bits(&stream);
        cml_puff bud;
        if (make_bud(self, parent, phase, i, count, &own_stream, &bud)) {
            keep(self, bud);
            if (generation < BUD_GENERATIONS) {
                grow_buds(self, bud, own_stream, generation + 1);
            }
        }
    }
}

static void add_to_body(grower *self, cml_puff puff) {
    // Buds stand out by up to this share of their parent's radius.
    const float bud_room = 1.3F;
    puff.radius = fminf(puff.radius, room_at(self->plan, puff.centre) / bud_room);
    if (puff.radius > 0.0F && self->body_count < MAX_BODY_PUFFS) {
        self->body[self->body_count++] = puff;
    }
}

static void raise_thermal(grower *self, uint64_t *stream, float x, float z, float radius,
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
        radius = fmaxf(radius * between(stream, 0.78F, 1.0F), 0.12F * height);
        rise = fminf(rise, height - radius);
    }
}

static void grow_cloud(grower *self, const cloud *plan, uint64_t stream) {
    const float heading = between(&stream, 0.0F, GLM_PIf);
    const float narrowing = between(&stream, 0.6F, 0.85F);
    const float peak = between(&stream, -0.25F, 0.25F);
    const float girth = fminf(0.36F * plan->radius, 0.42F * plan->height);
    const float spread = plan->radius / girth;
    const int thermals = (int)fminf(2.6F * spread * spread, 60.0F);

    self->body_count = 0;
    for (int i = 0; i < thermals; i++) {
        // The first is the tallest; the rest spiral outward and get lower, down to a ragged skirt.
        const float out = sqrtf((float)i / (float)thermals) * between(&stream, 0.75F, 1.1F);
        const float angle = 2.39996323F * (float)i + between(&stream, -0.7F, 0.7F);
        const float along = plan->radius * (0.85F * out * cosf(angle) + peak * (1.0F - out));
        const float across = plan->radius * 0.85F * out * sinf(angle) * narrowing;
        const float vigour = i == 0 ? 1.0F : between(&stream, 0.45F, 1.05F);
        const float height = plan->height * vigour * (0.14F + 0.86F * expf(-2.6F * out * out));
        const float radius = girth * (1.0F - 0.5F * out) * between(&stream, 0.75F, 1.15F);
        raise_thermal(self, &stream, plan->x + along * cosf(heading) - across * sinf(heading),
                      plan->z + along * sinf(heading) + across * cosf(heading), radius, height);
    }
    for (int i = 0; i < self->body_count; i++) {
        keep(self, self->body[i]);
    }
    for (int i = 0; i < self->body_count; i++) {
        grow_buds(self, self->body[i], next_bits(&stream), 1);
    }
}

static bool is_crowded(const cloud *candidate, const cloud *clouds, int count, float coverage) {
    const float spacing = 1.1F - 0.75F * coverage;
    for (int i = 0; i < count; i++) {
        if (hypotf(candidate->x - clouds[i].x, candidate->z - clouds[i].z) <
            spacing * (candidate->radius + clouds[i].radius)) {
            return true;
        }
    }
    return false;
}

// The share of the circle around a cloud that it covers, for the layout in grow_cloud.
static const float FOOTPRINT_FILL = 0.75F;

// Largest first. Sizes follow a power law, as real ones do: many small clouds and few large.
static int scatter_clouds(const cml_puff_plan *plan, uint64_t *stream, cloud *clouds) {
    const float margin = cml_puff_reach(plan, 0.0F);
    const float tallest = 0.86F * (plan->box[1] - plan->base - margin);
    const float widest = fminf(0.45F * fminf(plan->box[0], plan->box[2]) - margin, 1.5F * tallest);
    clouds[0] = (cloud){0.5F * plan->box[0], 0.5F * plan->box[2], widest, tallest};

    const float floor_area = plan->box[0] * plan->box[2];
    const float smallest = fmaxf(0.09F * widest, 0.8F * plan->ramp);
    float covered = FOOTPRINT_FILL * GLM_PIf * widest * widest;
    int count = 1;
    for (int attempt = 0;
         attempt < 16 * MAX_CLOUDS && count < MAX_CLOUDS && covered < plan->coverage * floor_area;
         attempt++) {
        // Each octave of size covers the same area, and sizes shrink as free places run out.
        const float progress =
            fmaxf(covered / (plan->coverage * floor_area), (float)attempt / (16.0F * MAX_CLOUDS));
        cloud next;
        next.radius =
            widest * powf(smallest / widest, powf(progress, 2.0F)) * between(stream, 0.6F, 1.0F);
        next.height = tallest * powf(next.radius / widest, 0.8F) * between(stream, 0.65F, 1.0F);
        next.x = between(stream, next.radius + margin, plan->box[0] - next.radius - margin);
        next.z = between(stream, next.radius + margin, plan->box[2] - next.radius - margin);
        if (!is_crowded(&next, clouds, count, plan->coverage)) {
            clouds[count++] = next;
            covered += FOOTPRINT_FILL * GLM_PIf * next.radius * next.radius;
        }
    }
    return count;
}

size_t cml_puffs_grow(const cml_puff_plan *plan, cml_puff *puffs, size_t capacity) {
    uint64_t stream = plan->seed;
    grower self = {.plan = plan, .puffs = puffs, .capacity = capacity};
    self.lean[0] = between(&stream, -0.2F, 0.2F);
    self.lean[1] = between(&stream, -0.2F, 0.2F);
    uint64_t scatter_stream = next_bits(&stream);
    cloud clouds[MAX_CLOUDS];
    const int count = scatter_clouds(plan, &scatter_stream, clouds);
    for (int i = 0; i < count; i++) {
        grow_cloud(&self, &clouds[i], next_bits(&stream));
    }
    return self.count;
}
