// The public calls of storm.h.
#include "api/weather.h"

#include "api/light.h"
#include "core/check.h"
#include "core/growable.h"
#include "gl/state.h"
#include "weather/timeline.h"

#include <string.h>

static const cumulus_storm DEFAULT_STORM = {.seed = 1,
                                            .radius = 5000,
                                            .base = 1300,
                                            .thickness = 9500,
                                            .strength = 0.6F,
                                            .precipitation = 40,
                                            .lightning = 4};
static const cml_growable STORM = CML_GROWABLE(cumulus_storm, DEFAULT_STORM, lightning);

static const cumulus_strike DEFAULT_STRIKE = {.seed = 1, .brightness = 1};
static const cml_growable STRIKE = CML_GROWABLE(cumulus_strike, DEFAULT_STRIKE, brightness);

static const double LONGEST_SEARCH_S = 3600.0;
// A strike's light is at this share of the way along it: under the cloud, if it meets the ground.
static const double LIGHT_PLACE = 0.75;

void cumulus_storm_init(cumulus_storm *storm, size_t size) {
    cml_growable_init(&STORM, storm, size);
}

void cumulus_strike_init(cumulus_strike *strike, size_t size) {
    cml_growable_init(&STRIKE, strike, size);
}

static cumulus_result read_point(const cumulus_context *context, const char *field,
                                 const double theirs[3], cml_vector *point) {
    CML_TRY(cml_check_doubles(cml_hooks_in(context), field, theirs, 3, -1e12, 1e12));
    *point = cml_affine_point(context->space.world_from_host, (cml_vector){{CML_XYZ(theirs)}});
    return CUMULUS_OK;
}

static void write_point(const cumulus_context *context, cml_vector point, double theirs[3]) {
    memcpy(theirs, cml_affine_point(context->space.host_from_world, point).at, sizeof point.at);
}

// The unit of cml_storm's foot.
static double foot_unit_m(const cumulus_weather *weather) {
    cml_weather_catch_up(weather);
    return weather->wind_frame.is_on_globe ? weather->wind_frame.radius_m : 1.0;
}

static cumulus_result read_storm(const cumulus_weather *weather, const void *theirs,
                                 cml_storm *storm) {
    const cumulus_context *context = weather->context;
    cml_hooks *hooks = cml_hooks_in(context);
    cumulus_storm known;
    cml_vector point;
    CML_TRY(cml_growable_read(hooks, &STORM, theirs, true, &known));
    CML_TRY(read_point(context, "cumulus_storm.position", known.position, &point));
    CML_TRY(cml_check_doubles(hooks, "cumulus_storm.velocity", known.velocity, 3,
                              -CML_GREATEST_WIND, CML_GREATEST_WIND));
    const cml_site site = cml_context_site(context, point);
    cml_weather_vector_to_world(weather, known.velocity);
    cml_vector level =
        cml_affine_direction(site.eye_from_world, (cml_vector){{CML_XYZ(known.velocity)}});
    level.at[1] = 0.0;
    *storm = (cml_storm){.seed = known.seed,
                         .foot = cml_vector_scaled(cml_matrix_column(site.planet_from_level, 3),
                                                   1.0 / foot_unit_m(weather)),
                         .velocity = cml_affine_direction(site.planet_from_level, level),
                         .ground_m = site.altitude_m};
#define COPY(name, ...) storm->name = known.name;
    CML_FOR_STORM_SETTINGS(COPY)
#undef COPY
    return cml_storm_check(hooks, storm, &weather->wind_frame);
}

cumulus_result cumulus_weather_set_storms(cumulus_weather *weather, const cumulus_storm *storms,
                                          size_t count) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_context *context = weather->context;
    CML_TRY(cml_check_count(&context->hooks, "the count of storms", count, 0, CUMULUS_MAX_STORMS));
    if (count > 0 && !storms) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the array of storms is NULL, but the count is %d", (int)count);
    }
    cml_storms known = {.count = (int)count};
    for (size_t i = 0; i < count; i++) {
        // The array's stride is the caller's struct_size, which was checked in the first element.
        const void *theirs =
            i == 0 ? (const void *)storms : (const char *)storms + i * storms->struct_size;
        CML_TRY(read_storm(weather, theirs, &known.all[i]));
    }
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result =
        cml_weather_reserve_storms(weather, &context->field, &context->gl, &known);
    if (result == CUMULUS_OK) {
        cml_weather_place_storms(weather, &context->field, &context->gl, &known);
    }
    cml_gl_leave(&context->gl);
    return result;
}

size_t cumulus_weather_storm_count(const cumulus_weather *weather) {
    return weather ? (size_t)weather->storms.count : 0;
}

cumulus_result cumulus_weather_get_storm(const cumulus_weather *weather, size_t index,
                                         cumulus_storm *storm) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    const cumulus_context *context = weather->context;
    if (index >= (size_t)weather->storms.count) {
        return CML_FAIL(cml_hooks_in(context), CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the storm's index is %llu, but there are %d storms",
                        (unsigned long long)index, weather->storms.count);
    }
    const cml_storm *own = &weather->storms.all[index];
    cumulus_storm found = {.seed = own->seed,
                           .start_time = own->start_time,
                           .duration = own->duration,
                           .radius = (float)own->radius,
                           .base = (float)own->base,
                           .thickness = (float)own->thickness,
                           .strength = (float)own->strength,
                           .precipitation = (float)own->precipitation,
                           .lightning = (float)own->lightning};
    const cml_site site =
        cml_site_over(&context->space, cml_vector_scaled(own->foot, foot_unit_m(weather)),
                      own->ground_m, cml_sky_planet_radius(&context->sky));
    write_point(context, site.point, found.position);
    const cml_vector velocity = cml_affine_direction(
        cml_matrix_product(site.world_from_level, cml_affine_inverse(site.planet_from_level)),
        own->velocity);
    memcpy(found.velocity, velocity.at, sizeof velocity.at);
    cml_weather_vector_to_host(weather, found.velocity);
    return cml_growable_write(cml_hooks_in(context), &STORM, &found, storm);
}

static cumulus_result read_strike(const cumulus_weather *weather, const cumulus_strike *theirs,
                                  cml_strike *strike) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    const cumulus_context *context = weather->context;
    cml_hooks *hooks = cml_hooks_in(context);
    cumulus_strike known;
    CML_TRY(cml_growable_read(hooks, &STRIKE, theirs, true, &known));
    *strike = (cml_strike){
        .kind = known.kind, .seed = known.seed, .time = known.time, .brightness = known.brightness};
    CML_TRY(cml_check_choice(hooks, "cumulus_strike.kind", known.kind, CUMULUS_STRIKE_CLOUD));
    CML_TRY(cml_check_range(hooks, "cumulus_strike.time", known.time, -1e12, 1e12));
    CML_TRY(cml_check_range(hooks, "cumulus_strike.brightness", known.brightness, 0, 1000));
    CML_TRY(read_point(context, "cumulus_strike.from", known.from, &strike->from));
    CML_TRY(read_point(context, "cumulus_strike.to", known.to, &strike->to));
    return cml_check_range(hooks,
                           "the distance in metres from cumulus_strike.from to cumulus_strike.to",
                           cml_vector_distance(strike->from, strike->to), 10, 1e5);
}

cumulus_result cumulus_weather_add_strike(cumulus_weather *weather, const cumulus_strike *strike) {
    cml_strike known;
    CML_TRY(read_strike(weather, strike, &known));
    const cml_lightning_scene scene = cml_context_lightning(weather->context);
    cml_lightning_call(&scene, &weather->strikes, known);
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_clear_strikes(cumulus_weather *weather) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    weather->strikes = (cml_called_strikes){.count = 0};
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_find_strike(const cumulus_weather *weather, double after,
                                           double until, cumulus_strike *strike,
                                           uint32_t *is_found) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    const cumulus_context *context = weather->context;
    cml_hooks *hooks = cml_hooks_in(context);
    cumulus_strike known;
    CML_TRY(cml_growable_read(hooks, &STRIKE, strike, true, &known));
    CML_TRY(cml_check_output(hooks, "is_found", is_found));
    CML_TRY(cml_check_range(hooks, "after", after, -2e12, 2e12));
    // A clock that has gone back finds nothing.
    CML_TRY(cml_check_range(hooks, "until", until, -2e12, after + LONGEST_SEARCH_S));
    cml_weather_catch_up(weather);
    const cml_lightning_scene scene = cml_context_lightning(context);
    cml_strike found;
    *is_found = cml_lightning_find(&scene, after, until, &found);
    if (!*is_found) {
        return CUMULUS_OK;
    }
    known = (cumulus_strike){
        .kind = found.kind, .time = found.time, .seed = found.seed, .brightness = found.brightness};
    write_point(context, found.from, known.from);
    write_point(context, found.to, known.to);
    return cml_growable_write(hooks, &STRIKE, &known, strike);
}

cumulus_result cumulus_weather_get_strike_light(const cumulus_weather *weather,
                                                const cumulus_strike *strike, double time,
                                                cumulus_light_desc *light) {
    cml_strike known;
    CML_TRY(read_strike(weather, strike, &known));
    const cumulus_context *context = weather->context;
    CML_TRY(cml_check_range(cml_hooks_in(context), "time", time, -1e12, 1e12));
    cumulus_light_desc found;
    cumulus_light_desc_init(&found, sizeof found);
    found.type = CUMULUS_LIGHT_POINT;
    write_point(
        context,
        cml_vector_moved(known.from, cml_vector_difference(known.to, known.from), LIGHT_PLACE),
        found.position);
    const float intensity =
        (float)(cml_sky_light_unit(&context->sky) * cml_strike_intensity_at(&known, time).channel);
    found.intensity[0] = LIGHTNING_RED * intensity;
    found.intensity[1] = LIGHTNING_GREEN * intensity;
    found.intensity[2] = intensity;
    return cml_write_light_desc(cml_hooks_in(context), &found, light);
}
