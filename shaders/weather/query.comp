// Adds one layer to the answers of queries, from the weather's function itself, so that they are
// the same from any distance. Near the eye, output/query.comp has walked the cascades instead.
//
// A work group answers one query. Its last invocation takes the point, and each other a piece of
// the segment. The function is found at knots half a cell apart, and the detail noise between them.
#pragma variants(FORM, 4)

#include "field/density.glsl"
#include "output/layout.h"
#include "weather/profile.glsl"

#define INVOCATIONS 64
layout(local_size_x = INVOCATIONS) in;
layout(std430) readonly buffer question_table {
    query_record questions[];
};
layout(std430) buffer answer_table {
    float answers[];
};
layout(std140) uniform parameters {
    vec2 altitudes_m; // between which there can be cloud
    float finest_ring_m;
    float last_ring_m;
    int warp_shift;
};

// Knots are further apart on a piece that would need more.
const int MOST_KNOTS = 96;
const int STEPS_PER_KNOT = 6;

shared float depths[INVOCATIONS];

struct knot {
    vec3 cloud; // see cloud_at
    vec3 in_noise;
};

vec4 plan_beside(column here, vec3 offset_m) {
    here.position = moved(here.position, offset_m);
    return plan_at(here);
}

knot knot_at(query_record question, float distance_m) {
    vec3 point = vec3(0.0, question.altitude_m, 0.0) + question.own_direction * distance_m;
    vec3 from_centre = point + vec3(0.0, layer.radius_m, 0.0);
    float altitude_m = (dot(point, point) + 2.0 * layer.radius_m * point.y) /
                       (length(from_centre) + layer.radius_m);
    ground own = ground_below(normalize(from_centre));
    ground under = ground(transform(question.level_from_own, vec4(own.point, 1.0)),
                          transform(question.level_from_own, vec4(own.up, 0.0)));
    column here = column_at(under, conditions_at(under, layer.type.cell_m), layer.type.cell_m,
                            layer.type.row_m);
    prepare_column(here);
    vec4 plan;
    vec3 cloud = cloud_at(here, altitude_m, plan);
    return knot(cloud, transform(layer.noise_rows,
                                 vec4(under.point + under.up * (altitude_m - layer.base_m), 1.0)) +
                           MOST_WARP * warp_at(here, plan, warp_shift));
}

float extinction_of(vec3 cloud, vec3 in_noise) {
    volume_record medium;
    medium.extinction_per_m = layer.extinction_per_m;
    medium.detail = medium.edge_sharpening = layer.type.detail;
    medium.nubis_curve = 0.0;
    medium.rises = layer.type.rises;
    traits here = traits(cloud.y, cloud.z, 0.0, 0.0);
    float erosion = carved_erosion(medium, cloud.x, here, textureLod(detail_noise, in_noise, 0.0));
    return carved_extinction(medium, here, erosion, cloud.x - erosion);
}

// Where the segment's line is under an altitude.
vec2 span_under(query_record question, float altitude_m) {
    float start_m = question.altitude_m;
    return below_zero(1.0, 2.0 * (layer.radius_m + start_m) * question.own_direction.y,
                      (start_m - altitude_m) * (2.0 * layer.radius_m + start_m + altitude_m));
}

// The line can dip under the layer and come up through it again. Each crossing gets its share of
// the invocations.
vec2 piece_of(query_record question, int index) {
    float length_m = question.to_m - question.from_m;
    vec2 under_top = span_under(question, altitudes_m.y);
    vec2 under_base = span_under(question, altitudes_m.x);
    under_base = under_base.x < under_base.y ? under_base : under_top.yy;
    vec4 ends = clamp(vec4(under_top.x, under_base, under_top.y), 0.0, length_m);
    vec2 lengths = max(ends.yw - ends.xz, 0.0);
    const int pieces = INVOCATIONS - 1;
    int firsts = int(round(float(pieces) * lengths.x / max(lengths.x + lengths.y, 1e-20)));
    firsts = clamp(firsts, int(lengths.x > 0.0), pieces - int(lengths.y > 0.0));
    return index < firsts ? ends.x + lengths.x * vec2(index, index + 1) / float(firsts)
                          : ends.z + lengths.y * vec2(index - firsts, index - firsts + 1) /
                                         float(pieces - firsts);
}

// The sum of the extinctions at a piece's steps that are further than `cached_m` from the eye, and
// the length of a step. The point takes one.
vec2 sum_over(query_record question, vec2 piece, bool takes_point, float cached_m) {
    vec3 from_eye = -question.own_eye;
    vec3 direction = question.own_direction;
    // The line steepens as it goes round the planet.
    float steepness = min(abs(direction.y) + piece.y / layer.radius_m, 1.0);
    float knots_per_m =
        2.0 * max(length(direction.xz) / layer.type.cell_m, steepness / layer.type.row_m);
    int count = takes_point
                    ? 0
                    : int(clamp(ceil((piece.y - piece.x) * knots_per_m), 1.0, float(MOST_KNOTS)));
    float spacing_m = (piece.y - piece.x) / float(max(count, 1));
    float sum = 0.0;
    knot before = knot(vec3(0.0), vec3(0.0));
    for (int i = 0; i <= count; i++) {
        float distance_m = piece.x + float(i) * spacing_m;
        knot now = knot_at(question, distance_m);
        before = i == 0 ? now : before;
        int steps = takes_point                                   ? 1
                    : i > 0 && before.cloud.x + now.cloud.x > 0.0 ? STEPS_PER_KNOT
                                                                  : 0;
        for (int j = 0; j < steps; j++) {
            float back = (float(j) + 0.5) / float(steps);
            if (length(from_eye + direction * (distance_m - back * spacing_m)) >= cached_m) {
                sum += extinction_of(mix(now.cloud, before.cloud, back),
                                     mix(now.in_noise, before.in_noise, back));
            }
        }
        before = now;
    }
    return vec2(sum > 0.0 ? sum : 0.0, spacing_m / float(STEPS_PER_KNOT));
}

void main() {
    uint index = gl_WorkGroupID.x;
    query_record question = questions[index];
    int invocation = int(gl_LocalInvocationIndex);
    bool takes_point = invocation == INVOCATIONS - 1;
    vec2 piece = takes_point ? vec2(0.0) : piece_of(question, invocation);
    float cached_m = question.uses_cascades != 0
                         ? max(finest_ring_m, min(question.edited_within_m, last_ring_m))
                         : 0.0;
    vec3 from_eye = -question.own_eye;
    vec3 direction = question.own_direction;
    bool is_cached = max(length(from_eye + direction * piece.x),
                         length(from_eye + direction * piece.y)) < cached_m;
    bool is_idle =
        is_cached || (takes_point ? question.altitude_m !=
                                        clamp(question.altitude_m, altitudes_m.x, altitudes_m.y)
                                  : !(piece.x < piece.y));

    vec2 found = is_idle ? vec2(0.0) : sum_over(question, piece, takes_point, cached_m);
    depths[invocation] = found.x * found.y;
    memoryBarrierShared();
    barrier();
    if (takes_point) {
        float depth = 0.0;
        for (int i = 0; i < INVOCATIONS - 1; i++) {
            depth += depths[i];
        }
        answers[index] += found.x;
        answers[gl_NumWorkGroups.x + index] *= depth > 0.0 ? exp(-depth) : 1.0;
    }
}
