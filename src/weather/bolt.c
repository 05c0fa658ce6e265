// A channel is a line whose middle is displaced, and then the middle of each half, and so on.
// Branches leave it at random points, ahead and to one side. The constants are set by eye, against
// photographs.
#include "weather/bolt.h"

#include "core/hooks.h"
#include "field/puffs.h"

// A middle moves by up to this share of its part's length, on each axis.
static const double TORTUOSITY = 0.26;

// The main channel, its branches, and theirs.
static const struct generation {
    int halvings;
    int branches;
    double intensity; // of a metre, against the main channel's
} GENERATIONS[] = {{7, 10, 1.0}, {5, 3, 0.05}, {3, 0, 0.015}};
enum { MOST_PARTS = 1 << 7 };
_Static_assert(MOST_PARTS + 10 * (32 + 3 * 8) <= CML_MAX_BOLT_CHANNELS, "there is room for all");

typedef struct growth {
    const cml_bolt *bolt;
    uint64_t stream;
    struct channel_record *channels;
    int count;
} growth;

// From -1 to 1 on each of the planet's axes.
static cml_vector random_vector(growth *grown) {
    cml_vector vector;
    for (int axis = 0; axis < 3; axis++) {
        vector.at[axis] = 2.0 * cml_random(&grown->stream) - 1.0;
    }
    return cml_affine_direction(grown->bolt->from_planet, vector);
}

static void add_channel(growth *grown, cml_vector from, cml_vector to, int generation) {
    const int parts = 1 << GENERATIONS[generation].halvings;
    cml_vector points[MOST_PARTS + 1];
    points[0] = from;
    points[parts] = to;
    for (int stride = parts; stride > 1; stride /= 2) {
        for (int i = 0; i < parts; i += stride) {
            const cml_vector way = cml_vector_difference(points[i + stride], points[i]);
            // The wider bends are gentler, so that it keeps to its way.
            const double share = TORTUOSITY * (1.0 - 0.7 * sqrt((double)stride / parts));
            points[i + stride / 2] =
                cml_vector_moved(cml_vector_moved(points[i], way, 0.5), random_vector(grown),
                                 share * cml_vector_length(way));
        }
    }
    const cml_bolt *bolt = grown->bolt;
    const double per_m = GENERATIONS[generation].intensity *
                         (generation == 0 ? bolt->intensity.channel : bolt->intensity.branches) /
                         fmax(cml_vector_distance(bolt->from, bolt->to), 1.0);
    for (int i = 0; i < parts; i++) {
        struct channel_record *part = &grown->channels[grown->count++];
        // A branch fades toward its tip.
        const double fade = generation == 0 ? 1.0 : 1.0 - (double)i / parts;
        *part = (struct channel_record){.intensity_per_m = (float)(per_m * fade)};
        cml_vector_store(points[i], part->from);
        cml_vector_store(points[i + 1], part->to);
    }
}

// Adds the branches of the channel whose first part is `first`.
static void add_branches(growth *grown, int first, int generation) {
    const int parts = 1 << GENERATIONS[generation].halvings;
    const cml_vector end = cml_vector_of(grown->channels[first + parts - 1].to);
    for (int i = 0; i < GENERATIONS[generation].branches; i++) {
        const int at = (int)((0.1F + 0.75F * cml_random(&grown->stream)) * (float)parts);
        const cml_vector root = cml_vector_of(grown->channels[first + at].to);
        const cml_vector rest = cml_vector_difference(end, root);
        // It is shorter than what is left of its parent, so it does not reach the ground.
        const cml_vector way =
            cml_vector_moved(rest, random_vector(grown), 0.9 * cml_vector_length(rest));
        const double share = 0.15 + 0.33 * cml_random(&grown->stream);
        add_channel(grown, root, cml_vector_moved(root, way, share), generation + 1);
    }
}

int cml_bolt_channels(const cml_bolt *bolt, struct channel_record channels[CML_MAX_BOLT_CHANNELS]) {
    growth grown = {bolt, ~(uint64_t)bolt->seed, channels, 0};
    add_channel(&grown, bolt->from, bolt->to, 0);
    int first = 0;
    for (int generation = 0; generation + 1 < (int)CML_COUNT(GENERATIONS); generation++) {
        for (const int end = grown.count; first < end;
             first += 1 << GENERATIONS[generation].halvings) {
            add_branches(&grown, first, generation);
        }
    }
    return grown.count;
}
