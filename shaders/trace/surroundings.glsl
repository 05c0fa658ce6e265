// What a path meets once it has left the clouds: the air, and space or the ground. The air is that
// of the tables, under the weather's mean cover. Between two clouds it is left out.
#include "render/camera.glsl"
#include "sky/air_source.glsl"
#include "trace/random.glsl"

struct way_out {
    vec3 radiance;      // of all but the ground
    vec3 ground_weight; // its albedo, dimmed by the air; 0 if the ray does not meet it
    float ground_m;
};

// Between two places on a ray, the second further along it. The table looks only toward space.
vec3 air_transmittance(air_point from, air_point to, vec3 direction, bool meets_ground) {
    float sense = meets_ground ? -1.0 : 1.0;
    vec4 depth = sense * (depth_to_space(from.altitude_m, sense * dot(direction, from.up)) -
                          depth_to_space(to.altitude_m, sense * dot(direction, to.up)));
    return exp(-max(depth.rgb + daylight.haze_per_m * depth.a, 0.0));
}

// The air's light is estimated from one metre at one random point, more often near the ends where
// it is dense.
way_out leave_clouds(ray line) {
    if (planet.has_atmosphere == 0) {
        return way_out(line.direction.y > 0.0 ? lighting.sky : lighting.ground, vec3(0.0), 0.0);
    }
    air_point start = air_point_at(planet.eye_altitude_m, line.origin);
    float sine = dot(line.direction, start.up);
    bool meets_ground = sine < horizon_sine(start.altitude_m);
    float length_m = length_in_air(start.altitude_m, sine, meets_ground);
    vec3 origin = line.origin - start.up * start.above_air_m;

    float pick = random();
    float metres_per_pick = length_m * (meets_ground ? 4.0 * min(pick, 1.0 - pick) : 2.0 * pick);
    air_point here =
        air_point_at(planet.eye_altitude_m,
                     origin + line.direction * (length_m * path_share(pick, meets_ground)));
    vec3 radiance = step_through(here, line.direction, 1.0).radiance * metres_per_pick *
                    air_transmittance(start, here, line.direction, meets_ground);

    air_point end = air_point_at(planet.eye_altitude_m, origin + line.direction * length_m);
    vec3 transmittance = air_transmittance(start, end, line.direction, meets_ground);
    if (meets_ground) {
        return way_out(radiance, transmittance * air.ground_albedo, length_m);
    }
    return way_out(radiance + transmittance * GLOW_OVERHEAD * daylight.night_glow, vec3(0.0), 0.0);
}
