// Each work group answers one query. Its invocations each take a piece of the segment, so that a
// long one does not stall the GPU.
#include "output/layout.h"
#include "output/walk.glsl"

#define PIECES 128
layout(local_size_x = PIECES) in;
layout(std430) readonly buffer question_table {
    query_record questions[];
};
layout(std430) writeonly buffer answer_table {
    float answers[];
};

// The step, which is about the size of the finest detail.
const float STEP_CELLS = 0.08;
// A view switches between cascades with no blend. This is as close as a walk comes to that.
const float RING_BLEND = 0.002;
// The optical depth at which a walk stops.
const float DARK_DEPTH = 30.0;

shared float depths[PIECES];

bool matters_to_group(int index) {
    query_record question = questions[gl_WorkGroupID.x];
    vec3 offset = volumes[index].centre - question.origin;
    float along = clamp(dot(offset, question.direction), question.from_m, question.to_m);
    if (index >= field.placed_count) {
        return question.uses_cascades != 0 &&
               volumes[index].inner_m <
                   max(volumes[index].queried_within_m, question.edited_within_m);
    }
    return distance(offset, question.direction * along) <= volumes[index].radius_m;
}

// A point, or with a `w` of 0 a direction, as a volume has it.
vec3 lifted(int volume, vec3 given, float w) {
    float lift = dot(questions[gl_WorkGroupID.x].lift, vec3(given.xz, w));
    return given + vec3(0.0, volume < field.placed_count ? 0.0 : lift, 0.0);
}

// The walk through one volume. It also sets how far a cascade serves.
walker walk_in(int volume, walker walk) {
    cascade_limit_m =
        max(volumes[volume].queried_within_m, questions[gl_WorkGroupID.x].edited_within_m);
    walk.line =
        ray(lifted(volume, walk.line.origin, 1.0), lifted(volume, walk.line.direction, 0.0));
    return walk;
}

float own_depth = 0.0;

void accumulate(float optical_depth, float start_m, float length_m) {
    own_depth += optical_depth;
}

bool is_dark() {
    return own_depth >= DARK_DEPTH;
}

vec2 span_union(vec2 whole, vec2 span) {
    return span.x < span.y ? vec2(min(whole.x, span.x), max(whole.y, span.y)) : whole;
}

// The span within `limits` from the first possible cloud to the last.
vec2 cloudy_span(walker walk, vec2 limits) {
    vec2 whole = NO_SPAN;
    for (int i = next_volume(0); i < MAX_VOLUMES; i = next_volume(i + 1)) {
        vec4 crossings = crossings_of(volumes[i], walk_in(i, walk).line);
        whole = span_union(whole, overlap_of(crossings.xy, limits));
        whole = span_union(whole, overlap_of(crossings.zw, limits));
    }
    return whole;
}

void walk_piece(walker walk, vec2 piece) {
    for (int i = next_volume(0); i < MAX_VOLUMES && !is_dark(); i = next_volume(i + 1)) {
        walker own = walk_in(i, walk);
        vec4 crossings = crossings_of(volumes[i], own.line);
        for (int crossing = 0; crossing < 2; crossing++) {
            walk_span(own, i, overlap_of(crossing == 0 ? crossings.xy : crossings.zw, piece));
        }
    }
}

void main() {
    choose_volumes(PIECES);
    uint index = gl_WorkGroupID.x;
    query_record question = questions[index];
    walker walk = walker(ray(question.origin, question.direction), STEP_CELLS, false, RING_BLEND,
                         vec2(0.0, QUERY_DETAIL_ANGLE));
    blends_noise_levels = true;
    int piece = int(gl_LocalInvocationIndex);
    vec2 whole = cloudy_span(walk, vec2(question.from_m, question.to_m));
    if (whole.x < whole.y) {
        walk_piece(walk, whole.x + (whole.y - whole.x) * vec2(piece, piece + 1) / float(PIECES));
    }
    depths[piece] = own_depth;
    memoryBarrierShared();
    barrier();
    if (piece == 0) {
        float depth = 0.0;
        for (int i = 0; i < PIECES; i++) {
            depth += depths[i];
        }
        float extinction = 0.0;
        for (int i = next_volume(0); i < MAX_VOLUMES; i = next_volume(i + 1)) {
            extinction += point_extinction(walk_in(i, walk), i, lifted(i, question.point.xyz, 1.0));
        }
        answers[index] = extinction > 0.0 ? extinction : 0.0;
        uint count = gl_NumWorkGroups.x;
        answers[uint(ANSWER_TRANSMITTANCE) * count + index] = depth > 0.0 ? exp(-depth) : 1.0;
        answers[uint(ANSWER_RAIN) * count + index] = 0.0;
        answers[uint(ANSWER_SNOW) * count + index] = 0.0;
    }
}
