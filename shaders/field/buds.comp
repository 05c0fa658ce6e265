// Adds a generation of buds to a body, which is given as the depth below its surface. Each seed of
// a jittered lattice that is near the surface moves onto it and swells into a ball. Displacing the
// surface by noise instead gives plush; balls give round summits and sharp creases. All of it is
// continuous in the depths, so a body that moves has no pops.
#include "core/math.glsl"
#include "field/billow_layout.h"
#include "field/noise.glsl"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
const vec3 GROUP_CELLS = vec3(8.0, 8.0, 4.0);
const int GROUP_SIZE = 256;

layout(std140) uniform parameters {
    ivec3 slot_size;
    int key;             // of the random numbers
    vec3 lattice_corner; // where the slot's corner is in the lattice
    float spacing;       // of the lattice, in cells
    float swelling;      // how fully the buds grow, from 0 to 1
    float reach;         // the body's depths are clamped to this
};
uniform sampler3D body;
layout(r16f) writeonly uniform image3D budded;

// The sites that list_buds visits at the least spacing, of 3.5 cells.
const int MOST_BUDS = 9 * 9 * 8;
shared vec4 buds[MOST_BUDS];
shared int bud_count;
shared int is_near_surface;

float depth_at(vec3 p) {
    vec3 held = clamp(p, vec3(0.5), vec3(slot_size) - 0.5);
    return textureLod(body, held / vec3(textureSize(body, 0)), 0.0).r;
}

vec3 slope_at(vec3 p, float gap) {
    vec2 e = vec2(gap, 0.0);
    return vec3(depth_at(p + e.xyy) - depth_at(p - e.xyy),
                depth_at(p + e.yxy) - depth_at(p - e.yxy),
                depth_at(p + e.yyx) - depth_at(p - e.yyx)) /
           (2.0 * gap);
}

// How far beyond its radius a bud changes the depth.
float halo() {
    return 0.3 * spacing + 2.0;
}

// How far from its foot it can do so, given that its centre is at most half of its radius from
// there.
float bud_reach() {
    return 1.5 * BUD_RADIUS * spacing + halo();
}

vec3 group_corner() {
    return vec3(gl_WorkGroupID) * GROUP_CELLS;
}

float gap_to_group(vec3 p) {
    return distance(p, clamp(p, group_corner(), group_corner() + GROUP_CELLS));
}

// Its centre and radius, which is 0 if there is none or it cannot reach the work group.
vec4 bud_of(ivec3 site) {
    uvec3 name = uvec3(site & (BUD_PERIOD - 1)) + uvec3(0u, 0u, uint(key) * uint(BUD_PERIOD));
    vec3 seed = (vec3(site) + random_of(name) - lattice_corner) * spacing;
    float gap = gap_to_group(seed) - bud_reach();
    if (gap > BUD_CATCH * spacing) {
        return vec4(0.0);
    }
    float depth = depth_at(seed);
    float nearness = 1.0 - smoothstep(0.45, 1.0, abs(depth) / min(BUD_CATCH * spacing, reach));
    if (nearness <= 0.0 || gap > abs(depth)) {
        return vec4(0.0);
    }
    // Where two surfaces are equally near it is short, and the seed stays between them.
    vec3 inward = slope_at(seed, 0.12 * spacing + 0.5);
    inward /= max(length(inward), 0.7);
    vec3 foot = seed - depth * inward;

    vec3 random = random_of(name + uvec3(BUD_PERIOD, 0u, 0u));
    float radius = BUD_RADIUS * spacing * mix(0.45, 1.0, random.x * random.x);
    // Rising air billows upward and outward, hardly ever down; and a thin limb has only small buds.
    radius *= 1.0 - 0.45 * smoothstep(0.1, 0.9, inward.y);
    radius = min(radius, 1.4 * depth_at(foot + 0.7 * radius * inward) + 2.5);
    radius *= nearness * swelling * (1.0 - smoothstep(0.15, 0.45, -depth_at(foot) / spacing));
    return vec4(foot + inward * (radius * mix(0.1, 0.5, random.y)), radius);
}

void list_buds() {
    vec3 low = group_corner();
    vec3 high = low + GROUP_CELLS;
    float margin = BUD_CATCH * spacing + bud_reach();
    ivec3 first = ivec3(floor((low - margin) / spacing + lattice_corner));
    ivec3 count = ivec3(floor((high + margin) / spacing + lattice_corner)) - first + 1;
    for (int i = int(gl_LocalInvocationIndex); i < count.x * count.y * count.z; i += GROUP_SIZE) {
        vec4 bud =
            bud_of(first + ivec3(i % count.x, i / count.x % count.y, i / (count.x * count.y)));
        if (bud.w > 0.0 && gap_to_group(bud.xyz) < bud.w + halo()) {
            buds[atomicAdd(bud_count, 1)] = bud;
        }
    }
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    vec3 p = vec3(cell) + 0.5;
    float depth = texelFetch(body, min(cell, slot_size - 1), 0).r;
    if (gl_LocalInvocationIndex == 0u) {
        bud_count = 0;
        is_near_surface = 0;
    }
    memoryBarrierShared();
    barrier();
    bool is_near = abs(depth) < reach;
    if (is_near) {
        atomicOr(is_near_surface, 1);
    }
    memoryBarrierShared();
    barrier();
    if (is_near_surface != 0 && swelling > 0.0) {
        list_buds();
    }
    memoryBarrierShared();
    barrier();

    float deepest = depth;
    int count = is_near ? bud_count : 0;
    for (int i = 0; i < count; i++) {
        vec4 bud = buds[i];
        float gap = distance(p, bud.xyz) - bud.w;
        // Its weight fades at the edge of its halo, and as it shrinks away.
        float weight = (1.0 - smoothstep(0.4 * halo(), halo(), gap)) * min(bud.w, 1.0);
        deepest = max(deepest, mix(depth, -gap, weight));
    }
    if (all(lessThan(cell, slot_size))) {
        float fade = saturate(0.5 * (reach - abs(depth)));
        imageStore(budded, cell, vec4(mix(depth, deepest, fade)));
    }
}
