// The light that reaches a point from a lamp, without shadows.
#include "core/math.glsl"
#include "light/lamp_record.h"

#pragma resource_set(frame)
layout(std140) uniform lamp_block {
    lamp_record lamps[MAX_LAMPS];
};

struct arrival {
    vec3 to_lamp; // of length 1
    float distance_m;
    float share; // the irradiance over the lamp's colour
};

// The solid angle of a cone with a smoothstep edge. A chord is the distance between two unit
// vectors, and a ring at chord c of width dc has a solid angle of exactly 2 pi c dc.
float cone_solid_angle(vec2 chords) {
    float fade = chords.y - chords.x;
    return PI * (chords.x * chords.y + 0.3 * fade * fade);
}

// Its power over its intensity.
float lamp_solid_angle(lamp_record lamp) {
    return lamp.type == LAMP_SPOT   ? cone_solid_angle(lamp.chords)
           : lamp.type == LAMP_AREA ? PI
                                    : 4.0 * PI;
}

// A spot's falloff with angle. `blur` widens the cone's edge against aliasing, and keeps its power.
float spot_profile(lamp_record lamp, vec3 outward, float blur) {
    float fade = lamp.chords.y - lamp.chords.x;
    float extra = 0.5 * (length(vec2(fade, 2.0 * blur)) - fade);
    vec2 chords = clamp(lamp.chords + vec2(-extra, extra + 1e-6), 0.0, 2.001);
    return (1.0 - smoothstep(chords.x, chords.y, distance(outward, lamp.axis))) *
           cone_solid_angle(lamp.chords) / cone_solid_angle(chords);
}

// The light of a nearby rectangle: its exact solid angle, and one point of it, sampled by solid
// angle with the random numbers `pick`. pick.y runs along the side that looks longer.
arrival arrival_from_rectangle(lamp_record lamp, vec3 offset, float height_m, vec2 pick) {
    vec3 height_axis = cross(lamp.axis, lamp.width_axis);
    vec2 centre = vec2(dot(offset, lamp.width_axis), dot(offset, height_axis));
    vec4 edges = vec4(centre - lamp.half_size_m, centre + lamp.half_size_m) / height_m;
    vec4 x = edges.xzxz;
    vec4 y = edges.yyww;
    float solid_angle =
        dot(atan(x * y * inversesqrt(1.0 + x * x + y * y)), vec4(1.0, -1.0, -1.0, 1.0));
    // One side is sampled uniformly in angle. The other is sampled uniformly in the sine, which is
    // exactly uniform in solid angle, so that goes to the side that looks longer.
    vec4 angles = atan(edges);
    bool is_wide = angles.z - angles.x > angles.w - angles.y;
    float along = tan(is_wide ? mix(angles.y, angles.w, pick.x) : mix(angles.x, angles.z, pick.x));
    vec2 sines = is_wide ? edges.xz : edges.yw;
    sines *= inversesqrt(1.0 + along * along + sines * sines);
    float sine = mix(sines.x, sines.y, pick.y);
    float across = sine * sqrt((1.0 + along * along) / max(1.0 - sine * sine, 1e-12));
    vec2 slope = is_wide ? vec2(across, along) : vec2(along, across);
    vec3 to_point = slope.x * lamp.width_axis + slope.y * height_axis - lamp.axis;
    return arrival(normalize(to_point), length(to_point) * height_m,
                   max(solid_angle, 0.0) / (4.0 * lamp.half_size_m.x * lamp.half_size_m.y));
}

// From ten times its radius, a rectangle is within 1% of a point.
bool looks_large(lamp_record lamp, float distance_m, float blur_m) {
    float radius_m = length(lamp.half_size_m);
    return radius_m > blur_m && distance_m < 10.0 * radius_m;
}

// `blur_m` is the size of the region that the point stands for. Falloff and cone are softened to
// it.
arrival arrival_at(lamp_record lamp, vec3 world, float blur_m, vec2 pick) {
    if (lamp.type == LAMP_DIRECTIONAL) {
        return arrival(-lamp.axis, FAR_AWAY_M, 1.0);
    }
    vec3 offset = lamp.position - world;
    float distance_m = max(length(offset), 1e-12);
    float nearest_m = max(distance_m, blur_m);
    arrival found = arrival(offset / distance_m, distance_m, 1.0 / (nearest_m * nearest_m));
    if (lamp.type == LAMP_SPOT) {
        found.share *= spot_profile(lamp, -found.to_lamp, blur_m / nearest_m);
    } else if (lamp.type == LAMP_AREA) {
        float height_m = -dot(offset, lamp.axis);
        if (height_m > 0.0 && looks_large(lamp, distance_m, blur_m)) {
            found = arrival_from_rectangle(
                lamp, offset, max(height_m, max(0.1 * blur_m, 1e-3 * length(lamp.half_size_m))),
                pick);
        } else {
            found.share *= max(height_m, 0.0) / distance_m;
        }
    }
    float reached = min(distance_m / lamp.range_m, 1.0);
    float window = 1.0 - reached * reached * reached * reached;
    found.share *= window * window;
    return found;
}
