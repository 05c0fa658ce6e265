// A channel is a line whose middle is displaced, and then the middle of each half, and so on.
// Branches fork from it at acute angles, and fork again in the same way. The constants are set by
// eye, against photographs.
#include "weather/bolt.h"

#include "core/hooks.h"
#include "field/puffs.h"

// A middle moves by up to this share of its part's length, on each axis.
static const double TORTUOSITY = 0.24;
enum { MAIN_PARTS = 256 };
// A branch has at least this many parts for the length of the main channel, and fewer than twice.
static const double BRANCH_PARTS = 110.0;
// A branch's length, over what is left of its parent.
static const double BRANCH_LENGTHS[2] = {0.25, 0.85};
// The first channel to touch the ground ends the growth of the others. So no branch gets further
// from the bolt's start than this share of the main channel's way.
static const double BRANCH_REACH = 0.95;
// The tangent of its angle to its parent.
static const double FORK_SLOPES[2] = {0.45, 1.15};
// The light of a metre at its root, over its parent's, for a branch as long as that parent. The
// main channel carries the return stroke, and so outshines its own branches much further.
static const double FIRST_BRANCH_INTENSITY = 0.026;
static const double LATER_BRANCH_INTENSITY = 0.55;
// A channel has a branch for each so many of its parts.
enum { PARTS_PER_FIRST_BRANCH = 14, PARTS_PER_LATER_BRANCH = 6 };
// The start of the main channel is deep in the cloud, where no branch would be seen.
enum { UNBRANCHED_PARTS = MAIN_PARTS / 4 };

typedef struct channel {
    cml_vector from, to;
    double intensity_per_m;
    int parts; // a power of 2
} channel;

enum { LEAST_PARTS = 4, MOST_CHANNELS = 128 };

// The channels are grown breadth first, so only twigs are lost if there is no room for all.
typedef struct growth {
    const cml_bolt *bolt;
    uint64_t stream;
    channel queue[MOST_CHANNELS];
    int queued;
    int queued_parts;
} growth;

// From -1 to 1 on each of the planet's axes.
static cml_vector random_vector(growth *grown) {
    cml_vector vector;
    for (int axis = 0; axis < 3; axis++) {
        vector.at[axis] = 2.0 * cml_random(&grown->stream) - 1.0;
    }
    return cml_affine_direction(grown->bolt->from_planet, vector);
}

static void displace(growth *grown, const channel *own, cml_vector points[MAIN_PARTS + 1]) {
    points[0] = own->from;
    points[own->parts] = own->to;
    for (int stride = own->parts; stride > 1; stride /= 2) {
        // The wider bends are gentler, so that it keeps to its way.
        const double share = TORTUOSITY * (1.0 - 0.6 * sqrt((double)stride / own->parts));
        for (int i = 0; i < own->parts; i += stride) {
            const cml_vector way = cml_vector_difference(points[i + stride], points[i]);
            points[i + stride / 2] =
                cml_vector_moved(cml_vector_moved(points[i], way, 0.5), random_vector(grown),
                                 share * cml_vector_length(way));
        }
    }
}

// The light of a branch fades toward its tip. `along` is a share of its length.
static double fade_at(double along) {
    return (1.0 - along) * (1.0 - 0.6 * along);
}

// `intensity_per_m` is what it would have if it were as long as its parent.
static void queue_branch(growth *grown, const channel *parent, cml_vector root, double along,
                         double intensity_per_m) {
    const double pick = cml_random(&grown->stream);
    const double share =
        (1.0 - along) * (BRANCH_LENGTHS[0] + (BRANCH_LENGTHS[1] - BRANCH_LENGTHS[0]) * pick);
    const double slope =
        FORK_SLOPES[0] + (FORK_SLOPES[1] - FORK_SLOPES[0]) * cml_random(&grown->stream);
    // The field that drives the bolt turns every branch its own way.
    const cml_vector whole = cml_vector_difference(grown->bolt->to, grown->bolt->from);
    const cml_vector way = cml_vector_difference(parent->to, parent->from);
    const cml_vector ahead =
        cml_vector_unit(cml_vector_moved(cml_vector_unit(way), cml_vector_unit(whole), 0.5));
    const cml_vector aside = cml_vector_unit(cml_vector_cross(ahead, random_vector(grown)));
    const double length_m = share * cml_vector_length(way);

    const double wanted_parts = BRANCH_PARTS * length_m / cml_vector_length(whole);
    int parts = 1;
    while (parts < wanted_parts && parts < MAIN_PARTS) {
        parts *= 2;
    }
    if (parts >= LEAST_PARTS && grown->queued < MOST_CHANNELS &&
        grown->queued_parts + parts <= CML_MAX_BOLT_PARTS) {
        const cml_vector direction = cml_vector_unit(cml_vector_moved(ahead, aside, slope));
        grown->queue[grown->queued++] = (channel){root, cml_vector_moved(root, direction, length_m),
                                                  intensity_per_m * sqrt(share), parts};
        grown->queued_parts += parts;
    }
}

static int parts_within_reach(const cml_bolt *bolt, const cml_vector *points, int parts) {
    const double reach_m = BRANCH_REACH * cml_vector_distance(bolt->from, bolt->to);
    int count = 0;
    while (count < parts && cml_vector_distance(bolt->from, points[count + 1]) < reach_m) {
        count++;
    }
    return count;
}

int cml_bolt_channels(const cml_bolt *bolt, struct channel_record channels[CML_MAX_BOLT_PARTS]) {
    const double length_m = fmax(cml_vector_distance(bolt->from, bolt->to), 1.0);
    growth grown = {
        .bolt = bolt,
        .stream = ~(uint64_t)bolt->seed,
        .queue = {{bolt->from, bolt->to, bolt->intensity.channel / length_m, MAIN_PARTS}},
        .queued = 1,
        .queued_parts = MAIN_PARTS};
    int count = 0;
    for (int index = 0; index < grown.queued; index++) {
        const channel *own = &grown.queue[index];
        const bool is_main = index == 0;
        cml_vector points[MAIN_PARTS + 1];
        displace(&grown, own, points);
        const int parts = is_main ? own->parts : parts_within_reach(bolt, points, own->parts);
        for (int i = 0; i < parts; i++) {
            const double fade = is_main ? 1.0 : fade_at((double)i / own->parts);
            struct channel_record *part = &channels[count++];
            *part = (struct channel_record){.intensity_per_m = (float)(own->intensity_per_m * fade),
                                            .is_main = is_main};
            cml_vector_store(points[i], part->from);
            cml_vector_store(points[i + 1], part->to);
        }
        const int spacing = is_main ? PARTS_PER_FIRST_BRANCH : PARTS_PER_LATER_BRANCH;
        for (int first = is_main ? UNBRANCHED_PARTS : 0;
             bolt->intensity.branches > 0.0 && first < own->parts; first += spacing) {
            const int at = first + 1 + (int)(cml_random(&grown.stream) * (float)(spacing - 1));
            const double along = (double)at / own->parts;
            if (at < parts) {
                queue_branch(&grown, own, points[at], along,
                             is_main ? FIRST_BRANCH_INTENSITY * bolt->intensity.branches / length_m
                                     : LATER_BRANCH_INTENSITY * own->intensity_per_m *
                                           sqrt(fade_at(along)));
            }
        }
    }
    return count;
}
