// Traces paths from the eye, by delta tracking. Paths differ in length by thousands of times, so an
// invocation is not tied to a pixel: it takes the next one whenever it is free. It stops after a
// set amount of work, and the next dispatch goes on from there.
#include "render/art_direction.glsl"
#include "trace/path_record.h"

#include "trace/connection.glsl"
#include "trace/film.glsl"
#include "trace/lights.glsl"
#include "trace/medium.glsl"
#include "trace/surroundings.glsl"

layout(local_size_x = TRACE_GROUP_SIZE) in;
layout(std430) buffer path_table {
    path_record paths[];
};
layout(std430) buffer progress_table {
    uint progress[];
};
layout(std140) uniform parameters {
    int round_number; // of this dispatch in the frame, from 1
    int cycles;
    int paths_per_pixel;
    uint first_path; // how many each pixel has had since the picture was started
    float sharpest_anisotropy;
    int has_diffraction;
};

// What a path waits for.
const int STAGE_PIXEL = 0;
const int STAGE_START = 1;
const int STAGE_SEARCH = 2;
const int STAGE_STEP = 3;
const int STAGE_ESCAPE = 4; // its flight has reached the limit, or space
const int STAGE_GROUND = 5;
const int STAGE_END = 6;
const int STAGE_NOTHING = 7; // the frame has no pixel left

// This ends a path whose numbers have overflowed. Real ones need it only in cloud with an optical
// depth of many thousands.
const int MOST_STEPS = 1 << 20;

path_record path =
    path_record(vec3(0.0), STAGE_PIXEL, vec3(0.0), 0.0, vec3(0.0), 0, vec3(0.0), 0.0, 0, 0, 0, 0,
                ivec3(0), 0, flight_record(vec3(0.0), 0.0, vec3(0.0), 0.0),
                bound_record(vec3(0.0), 0.0, 0.0, 0.0, 0, 0, ivec3(0), 0),
                connection_record(vec3(0.0), 0, vec3(0.0), 0.0, 0, 0, ivec2(0)));
guide_lobe guide = guide_lobe(0.0, 0.0, 0.0);
uint steps_taken = 0u;
uint collisions = 0u;

ivec2 pixel_of_path() {
    return ivec2(path.pixel % camera.viewport.z, path.pixel / camera.viewport.z);
}

ray flight_line() {
    return ray(path.flight.origin, path.flight.direction);
}

vec3 flight_point() {
    return path.flight.origin + path.flight.direction * path.flight.at_m;
}

void start_flight(vec3 origin, vec3 direction, float limit_m) {
    path.flight = flight_record(origin, 0.0, direction, limit_m);
    path.stage = reuse_region(path.region, flight_line()) ? STAGE_STEP : STAGE_SEARCH;
}

// Goes on from the latest vertex, once its connection has succeeded or failed.
void resume_path() {
    path.connection.turns_left = -1;
    start_flight(path.vertex, path.onward, FAR_AWAY_M);
    path.stage = max_of(path.throughput) > 0.0 ? path.stage : STAGE_END;
}

void take_pixel() {
    uint pixel = atomicAdd(progress[PROGRESS_NEXT_PIXEL], 1u);
    path.stage = STAGE_NOTHING;
    if (pixel < uint(camera.viewport.z * camera.viewport.w)) {
        path.pixel = int(pixel);
        path.paths_left = paths_per_pixel;
        path.stage = STAGE_START;
        open_pixel(pixel_of_path(), first_path == 0u);
    }
}

void start_path() {
    seed_path(uint(path.pixel), first_path + uint(paths_per_pixel - path.paths_left));
    path.paths_left--;
    path.throughput = vec3(1.0);
    path.radiance = vec3(0.0);
    path.density_sum = 0.0;
    path.vertex_count = 0;
    path.step_count = 0;
    path.has_met_ground = 0;
    path.connection.turns_left = -1;

    ivec2 pixel = pixel_of_path();
    float across = random();
    ray view = ray_at(vec2(pixel) + vec2(across, random()));
    path.flight = flight_record(view.origin, near_plane_distance(view), view.direction,
                                geometry_distance(pixel, view));
    path.stage = STAGE_SEARCH;
}

void end_path() {
    ivec2 pixel = pixel_of_path();
    vec4 cloud = vec4(0.0);
    if (path.vertex_count > 0) {
        vec3 in_scattered;
        vec3 transmittance;
        haze_before(pixel, ray_through(pixel).direction, path.first_vertex_m, in_scattered,
                    transmittance);
        vec3 radiance =
            (path.radiance * transmittance + in_scattered) / max(lighting.exposure, 1e-30);
        cloud = vec4(any(isnan(radiance)) ? vec3(0.0) : min(radiance, 1e30), 1.0) *
                unfaded_share(path.first_vertex_m);
    }
    add_path(pixel, cloud, path.first_vertex_m);
    path.stage = path.paths_left > 0 ? STAGE_START : STAGE_PIXEL;
}

// A vertex is in cloud, or on the ground.
struct scatterer {
    material cloud;
    vec3 ground_normal; // 0 in cloud
};

bool is_ground(scatterer what) {
    return what.ground_normal != vec3(0.0);
}

// Takes a density sum through a vertex at which the flight in hand turns to `onward`.
float density_sum_through(float density_sum, scatterer what, vec3 onward) {
    float cosine = dot(path.flight.direction, onward);
    // No connection turns at the ground.
    return is_ground(what) ? PI / max(dot(what.ground_normal, onward), 1e-12)
                           : density_sum_after(density_sum, guide, cosine,
                                               cloud_phase(cosine, what.cloud.kind));
}

vec3 gain_of_connection(light_choice light, int turns) {
    if (path.has_met_ground != 0) {
        return lighting.ambient_gain * lighting.shade_tint.rgb;
    }
    return (light.lamp < 0 ? lighting.lit_tint.rgb : vec3(1.0)) *
           (path.vertex_count + turns == 1 ? lighting.direct_gain : lighting.in_scattering_gain);
}

// Plans the connection from a new vertex, whose own turn is the first of those left.
void plan_connection() {
    light_choice light = choose_light(path.vertex);
    int turns = draw_turn_count(guide);
    vec3 weight = path.throughput * light.weight *
                  (gain_of_connection(light, turns) / (1.0 - guide.turn_probability));
    path.connection =
        connection_record(light.to_light, max_of(weight) > 0.0 ? turns + 1 : 0, weight,
                          path.density_sum, int(random_bits(path_random)), light.lamp, ivec2(0));
}

// Chooses where the path goes from a new vertex. A path that has been dimmed is ended at random,
// and those that go on count for more (Russian roulette).
void plan_onward(scatterer what) {
    float cosine = is_ground(what) ? sqrt(random()) : sample_cloud_phase(what.cloud.kind);
    path.onward =
        deflected(is_ground(what) ? what.ground_normal : path.flight.direction, cosine, random());
    path.density_sum = density_sum_through(path.density_sum, what, path.onward);

    path.throughput *= what.cloud.albedo;
    bool has_more_to_show = lighting.in_scattering_gain > 0.0 || lighting.ambient_gain > 0.0;
    float survival = has_more_to_show ? min(max_of(path.throughput), 1.0) : 0.0;
    path.throughput = random() < survival ? path.throughput / survival : vec3(0.0);
}

// Starts the next leg of the connection.
void turn_connection(scatterer what, vec3 point, bool is_at_vertex) {
    path.connection.turns_left--;
    vec3 direction = leg_direction(guide, path.connection.to_light, uint(path.connection.seed),
                                   path.connection.turns_left);
    float limit_m = FAR_AWAY_M;
    if (path.connection.turns_left == 0 && path.connection.lamp >= 0) {
        // From here a lamp is not quite where it was from the vertex, so the last turn is not the
        // one that was drawn. The density sum assumes that it is, and this corrects for that.
        float pick = random();
        arrival light = arrival_at(lamps[path.connection.lamp], point, 0.0, vec2(pick, random()));
        float correction = guide_density(guide, dot(path.flight.direction, light.to_lamp)) /
                           guide_density(guide, dot(path.flight.direction, direction));
        path.connection.weight *= light.share * (is_at_vertex ? 1.0 : correction);
        direction = light.to_lamp;
        limit_m = light.distance_m;
    }
    path.connection.weight *= what.cloud.albedo;
    path.connection.density_sum = density_sum_through(path.connection.density_sum, what, direction);
    start_flight(point, direction, limit_m);
}

void collide(scatterer what) {
    collisions++;
    vec3 point = flight_point();
    bool is_vertex = path.connection.turns_left < 0;
    if (is_vertex) {
        path.first_vertex_m = path.vertex_count == 0 ? path.flight.at_m : path.first_vertex_m;
        path.vertex_count++;
        path.vertex = point;
        plan_connection();
        plan_onward(what);
    }
    if (path.connection.turns_left > 0) {
        turn_connection(what, point, is_vertex);
    } else {
        resume_path();
    }
}

void escape() {
    if (path.connection.turns_left >= 0) {
        if (path.connection.turns_left == 0) {
            path.radiance += path.connection.weight / path.connection.density_sum;
        }
        resume_path();
        return;
    }
    // The composite draws what the eye sees directly.
    path.stage = STAGE_END;
    if (path.vertex_count > 0 && lighting.ambient_gain > 0.0) {
        way_out beyond = leave_clouds(flight_line());
        path.radiance +=
            path.throughput * beyond.radiance * lighting.ambient_gain * lighting.shade_tint.rgb;
        path.throughput *= beyond.ground_weight;
        if (max_of(path.throughput) > 0.0) {
            path.flight.at_m = beyond.ground_m;
            path.has_met_ground = 1;
            path.stage = STAGE_GROUND;
        }
    }
}

// Moves the flight on, but no further than its region or its limit. False if one of those stops it.
bool advance(float length_m) {
    float end_m = min(path.region.end_m, path.flight.limit_m);
    path.flight.at_m = max(path.flight.at_m, min(path.flight.at_m + length_m, end_m));
    if (!(path.flight.at_m < end_m)) {
        path.stage = path.flight.at_m < path.flight.limit_m ? STAGE_SEARCH : STAGE_ESCAPE;
    }
    path.stage = ++path.step_count < MOST_STEPS ? path.stage : STAGE_END;
    return path.stage == STAGE_STEP;
}

void search() {
    path.region = region_at(flight_line(), path.flight.at_m);
    path.stage = STAGE_STEP;
    advance(path.region.majorant > 0.0 ? 0.0 : FAR_AWAY_M);
}

// Returns the volume that it collides with, or -1.
int track() {
    // Far from its origin, a float may not resolve a shorter step.
    if (!advance(max(-log(random()) / path.region.majorant, 1e-7 * path.flight.at_m))) {
        return -1;
    }
    steps_taken++;
    probe found = probe_medium(path.region, flight_point(), path.flight.direction);
    if (found.collided_with < 0) {
        path.stage = found.has_left_region ? STAGE_SEARCH : STAGE_STEP;
        path.flight.at_m = min(path.flight.at_m + found.clear_m, path.region.end_m);
    }
    return found.collided_with;
}

// The invocations of a group run in step, so each pays for what any does. What is rare and costly
// therefore waits for its turn, when several are likely to need it.
void run_cycle() {
    for (int i = 0; i < SEARCHES_PER_CYCLE; i++) {
        if (path.stage == STAGE_ESCAPE) {
            escape();
        }
        if (path.stage == STAGE_END) {
            end_path();
        }
        if (path.stage == STAGE_PIXEL) {
            take_pixel();
        }
        if (path.stage == STAGE_START) {
            start_path();
        }
        if (path.stage == STAGE_SEARCH) {
            search();
        }
    }
    for (int i = 0; i < RUNS_PER_CYCLE && (path.stage == STAGE_STEP || path.stage == STAGE_GROUND);
         i++) {
        int volume = -1;
        for (int taken = 0; taken < STEPS_PER_RUN && volume < 0 && path.stage == STAGE_STEP;
             taken++) {
            volume = track();
        }
        if (volume >= 0 || path.stage == STAGE_GROUND) {
            // The ground's albedo is in the throughput already.
            scatterer what = scatterer(material(1.0, particles(0.0, 0.0, 0.0)), vec3(0.0));
            if (volume >= 0) {
                what.cloud = material_of(volume);
            } else {
                what.ground_normal = air_point_at(planet.eye_altitude_m, flight_point()).up;
            }
            collide(what);
        }
    }
}

void main() {
    uint lane = gl_GlobalInvocationID.x;
    if (round_number > 1) {
        path = paths[lane];
    }
    if (path.stage == STAGE_NOTHING) {
        return;
    }
    path_random = uint(path.random_state);
    guide = guide_for(has_diffraction != 0 ? max(sharpest_anisotropy, DIFFRACTION.y)
                                           : sharpest_anisotropy);
    for (int cycle = 0; cycle < cycles && path.stage != STAGE_NOTHING; cycle++) {
        run_cycle();
    }
    path.random_state = int(path_random);
    paths[lane] = path;
    if (path.stage != STAGE_NOTHING) {
        atomicMax(progress[PROGRESS_BUSY_ROUND], uint(round_number));
    }
    if (settings.is_counting != 0) {
        atomicAdd(progress[PROGRESS_STEPS], steps_taken);
        atomicAdd(progress[PROGRESS_COLLISIONS], collisions);
    }
}
