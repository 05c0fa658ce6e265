// Adds one generation of buds to a body that is given as a signed depth. Each point of a jittered
// lattice that is near the surface is projected onto it, and becomes a sphere. Spheres give round
// summits and sharp creases, which displacing the surface by noise does not. The result is
// continuous in the depths, so a moving body does not pop.
//
// A work group first lists the buds that can affect it in shared memory. Each invocation then takes
// their union with the body at a row of four cells along z.
#include "core/math.glsl"
#include "field/billow_layout.h"
#include "field/noise.glsl"

#define GROUP_LAYERS 2
layout(local_size_x = BUD_TILE_SIDE, local_size_y = BUD_TILE_SIDE, local_size_z = GROUP_LAYERS) in;
const vec3 GROUP_CELLS = vec3(BUD_TILE_SIDE);
const int GROUP_SIZE = BUD_TILE_SIDE * BUD_TILE_SIDE * GROUP_LAYERS;

layout(std140) uniform parameters {
    ivec3 slot_size;
    int random_seed;
    vec3 lattice_corner; // where the slot's corner is in the lattice
    float spacing;       // of the lattice, in cells
    float radius_scale;  // from 0 to 1
    float max_depth;     // the body's depths are clamped to this
    // Of every `parts` slabs of tiles along z, the dispatch has this one.
    int part;
    int parts;
};
uniform sampler3D body;
layout(r16f) writeonly uniform image3D budded;

// The lattice points that list_buds visits at MIN_SPACING (src/field/billows.c), 3.5 cells.
const int MAX_BUDS = 9 * 9 * 9;
shared vec4 buds[MAX_BUDS];
shared int bud_count;
shared int is_near_surface;

float depth_at(vec3 p) {
    vec3 clamped = clamp(p, vec3(0.5), vec3(slot_size) - 0.5);
    return textureLod(body, clamped / vec3(textureSize(body, 0)), 0.0).r;
}

vec3 gradient_at(vec3 p, float gap) {
    vec2 e = vec2(gap, 0.0);
    return vec3(depth_at(p + e.xyy) - depth_at(p - e.xyy),
                depth_at(p + e.yxy) - depth_at(p - e.yxy),
                depth_at(p + e.yyx) - depth_at(p - e.yyx)) /
           (2.0 * gap);
}

// How far beyond its radius a bud changes the depth.
float blend_margin() {
    return 0.3 * spacing + 2.0;
}

// The same, measured from its anchor on the surface. Its centre is within half a radius of that.
float bud_reach() {
    return 1.5 * BUD_RADIUS * spacing + blend_margin();
}

vec3 group_corner() {
    return vec3(gl_WorkGroupID.xy, int(gl_WorkGroupID.z) * parts + part) * GROUP_CELLS;
}

float gap_to_group(vec3 p) {
    return distance(p, clamp(p, group_corner(), group_corner() + GROUP_CELLS));
}

// The centre and radius of a lattice point's bud. The radius is 0 if the point is far from the
// surface or the bud cannot affect the work group.
vec4 bud_of(ivec3 site) {
    uvec3 hash_input =
        uvec3(site & (BUD_PERIOD - 1)) + uvec3(0u, 0u, uint(random_seed) * uint(BUD_PERIOD));
    vec3 point = (vec3(site) + random_of(hash_input) - lattice_corner) * spacing;
    float gap = gap_to_group(point) - bud_reach();
    if (gap > BUD_CAPTURE * spacing) {
        return vec4(0.0);
    }
    float depth = depth_at(point);
    float nearness =
        1.0 - smoothstep(0.45, 1.0, abs(depth) / min(BUD_CAPTURE * spacing, max_depth));
    if (nearness <= 0.0 || gap > abs(depth)) {
        return vec4(0.0);
    }
    // Midway between two surfaces the gradient is short, so the point stays between them.
    vec3 inward = gradient_at(point, 0.12 * spacing + 0.5);
    inward /= max(length(inward), 0.7);
    vec3 anchor = point - depth * inward;

    vec3 random = random_of(hash_input + uvec3(BUD_PERIOD, 0u, 0u));
    float radius = BUD_RADIUS * spacing * mix(0.45, 1.0, random.x * random.x);
    // Rising air billows upward and outward, hardly ever down; and a thin limb has only small buds.
    radius *= 1.0 - 0.45 * smoothstep(0.1, 0.9, inward.y);
    radius = min(radius, 1.4 * depth_at(anchor + 0.7 * radius * inward) + 2.5);
    radius *= nearness * radius_scale * (1.0 - smoothstep(0.15, 0.45, -depth_at(anchor) / spacing));
    return vec4(anchor + inward * (radius * mix(0.1, 0.5, random.y)), radius);
}

void list_buds() {
    vec3 low = group_corner();
    vec3 high = low + GROUP_CELLS;
    float margin = BUD_CAPTURE * spacing + bud_reach();
    ivec3 first = ivec3(floor((low - margin) / spacing + lattice_corner));
    ivec3 count = ivec3(floor((high + margin) / spacing + lattice_corner)) - first + 1;
    for (int i = int(gl_LocalInvocationIndex); i < count.x * count.y * count.z; i += GROUP_SIZE) {
        vec4 bud =
            bud_of(first + ivec3(i % count.x, i / count.x % count.y, i / (count.x * count.y)));
        if (bud.w > 0.0 && gap_to_group(bud.xyz) < bud.w + blend_margin()) {
            buds[atomicAdd(bud_count, 1)] = bud;
        }
    }
}

// A bud cannot deepen a cell that is already deeper than its radius.
bool may_change(vec4 depths) {
    vec4 deepest = vec4(min(BUD_RADIUS * spacing * radius_scale, max_depth));
    return any(lessThan(max(depths - deepest, -max_depth - depths), vec4(0.0)));
}

void main() {
    ivec3 first = ivec3(group_corner()) + ivec3(gl_LocalInvocationID) * ivec3(1, 1, 4);
    vec4 depths;
    for (int i = 0; i < 4; i++) {
        depths[i] = texelFetch(body, min(first + ivec3(0, 0, i), slot_size - 1), 0).r;
    }
    if (gl_LocalInvocationIndex == 0u) {
        bud_count = 0;
        is_near_surface = 0;
    }
    memoryBarrierShared();
    barrier();
    bool is_near = may_change(depths);
    if (is_near) {
        atomicOr(is_near_surface, 1);
    }
    memoryBarrierShared();
    barrier();
    if (is_near_surface != 0 && radius_scale > 0.0) {
        list_buds();
    }
    memoryBarrierShared();
    barrier();

    vec4 deepest = depths;
    int count = is_near ? bud_count : 0;
    for (int i = 0; i < count; i++) {
        vec4 bud = buds[i];
        vec3 offset = vec3(first) + 0.5 - bud.xyz;
        vec4 along = offset.z + vec4(0.0, 1.0, 2.0, 3.0);
        vec4 gaps = sqrt(dot(offset.xy, offset.xy) + along * along) - bud.w;
        // A bud's effect fades out at the edge of its blend margin, and as its radius goes to 0.
        vec4 weights =
            (1.0 - smoothstep(0.4 * blend_margin(), blend_margin(), gaps)) * min(bud.w, 1.0);
        deepest = max(deepest, mix(depths, -gaps, weights));
    }
    depths = mix(depths, deepest, clamp(0.5 * (max_depth - abs(depths)), 0.0, 1.0));
    // The slot's sides are multiples of 4.
    if (all(lessThan(first, slot_size))) {
        for (int i = 0; i < 4; i++) {
            imageStore(budded, first + ivec3(0, 0, i), vec4(depths[i]));
        }
    }
}
