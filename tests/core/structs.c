/* The structs that cross the API: each field's range, and growing in later releases. */
#include "suite.h"

#include "support/air.h"
#include "support/billboards.h"
#include "support/cleanup.h"
#include "support/edits.h"
#include "support/meshes.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/terrain.h"
#include "support/weather.h"

#include <math.h>
#include <string.h>

enum { TAIL_BYTES = 16 };

/* Room for any struct, as a newer header might declare it. */
typedef union any_struct {
    uint32_t struct_size;
    cumulus_volume_desc volume_desc;
    cumulus_grid grid;
    cumulus_shape shape;
    cumulus_mesh mesh;
    cumulus_mesh_cloud mesh_cloud;
    cumulus_automaton automaton;
    cumulus_disturber_desc disturber_desc;
    cumulus_ripple_desc ripple_desc;
    cumulus_light_desc light_desc;
    cumulus_ambient ambient;
    cumulus_gains gains;
    cumulus_pass_desc pass_desc;
    cumulus_atmosphere_desc atmosphere_desc;
    cumulus_heavens heavens;
    cumulus_observer observer;
    cumulus_weather_desc weather_desc;
    cumulus_layer layer;
    cumulus_weather_map weather_map;
    cumulus_weather_change weather_change;
    cumulus_layer_stage layer_stage;
    cumulus_billboards_desc billboards_desc;
    cumulus_billboard_atlas billboard_atlas;
    cumulus_billboard_bake billboard_bake;
    cumulus_billboard billboard;
    cumulus_billboard_scatter billboard_scatter;
    cumulus_storm storm;
    cumulus_strike strike;
    cumulus_terrain terrain;
    cumulus_frame frame;
    unsigned char bytes[1024];
} any_struct;

typedef enum subject {
    VOLUME_DESC,
    GRID,
    SHAPE,
    LIGHT_DESC,
    AMBIENT,
    GAINS,
    PASS_DESC,
    ATMOSPHERE_DESC,
    HEAVENS,
    OBSERVER,
    WEATHER_DESC,
    LAYER,
    WEATHER_MAP,
    WEATHER_CHANGE,
    LAYER_STAGE,
    MESH,
    MESH_CLOUD,
    AUTOMATON,
    DISTURBER_DESC,
    RIPPLE_DESC,
    BILLBOARDS_DESC,
    BILLBOARD_ATLAS,
    BILLBOARD_BAKE,
    BILLBOARD,
    BILLBOARD_SCATTER,
    STORM,
    STRIKE,
    TERRAIN,
    FRAME,
    SUBJECT_COUNT
} subject;

static const size_t SIZES[SUBJECT_COUNT] = {sizeof(cumulus_volume_desc),
                                            sizeof(cumulus_grid),
                                            sizeof(cumulus_shape),
                                            sizeof(cumulus_light_desc),
                                            sizeof(cumulus_ambient),
                                            sizeof(cumulus_gains),
                                            sizeof(cumulus_pass_desc),
                                            sizeof(cumulus_atmosphere_desc),
                                            sizeof(cumulus_heavens),
                                            sizeof(cumulus_observer),
                                            sizeof(cumulus_weather_desc),
                                            sizeof(cumulus_layer),
                                            sizeof(cumulus_weather_map),
                                            sizeof(cumulus_weather_change),
                                            sizeof(cumulus_layer_stage),
                                            sizeof(cumulus_mesh),
                                            sizeof(cumulus_mesh_cloud),
                                            sizeof(cumulus_automaton),
                                            sizeof(cumulus_disturber_desc),
                                            sizeof(cumulus_ripple_desc),
                                            sizeof(cumulus_billboards_desc),
                                            sizeof(cumulus_billboard_atlas),
                                            sizeof(cumulus_billboard_bake),
                                            sizeof(cumulus_billboard),
                                            sizeof(cumulus_billboard_scatter),
                                            sizeof(cumulus_storm),
                                            sizeof(cumulus_strike),
                                            sizeof(cumulus_terrain),
                                            sizeof(cumulus_frame)};

/* Of those that have grown. */
static const size_t FIRST_SIZES[SUBJECT_COUNT] = {
    [ATMOSPHERE_DESC] = offsetof(cumulus_atmosphere_desc, weather_haze),
    [FRAME] = offsetof(cumulus_frame, terrain_shadow_texture),
    [GAINS] = offsetof(cumulus_gains, lit_tint),
    [LAYER] = offsetof(cumulus_layer, size),
    [PASS_DESC] = offsetof(cumulus_pass_desc, paths_per_frame),
    [WEATHER_DESC] = offsetof(cumulus_weather_desc, variety),
    [WEATHER_MAP] = offsetof(cumulus_weather_map, base)};

static void initialise(subject kind, any_struct *value, size_t size) {
    switch (kind) {
    case VOLUME_DESC:
        cumulus_volume_desc_init(&value->volume_desc, size);
        break;
    case GRID:
        cumulus_grid_init(&value->grid, size);
        break;
    case SHAPE:
        cumulus_shape_init(&value->shape, size);
        break;
    case MESH:
        cumulus_mesh_init(&value->mesh, size);
        break;
    case MESH_CLOUD:
        cumulus_mesh_cloud_init(&value->mesh_cloud, size);
        break;
    case DISTURBER_DESC:
        cumulus_disturber_desc_init(&value->disturber_desc, size);
        break;
    case RIPPLE_DESC:
        cumulus_ripple_desc_init(&value->ripple_desc, size);
        break;
    case AUTOMATON:
        cumulus_automaton_init(&value->automaton, size);
        break;
    case LIGHT_DESC:
        cumulus_light_desc_init(&value->light_desc, size);
        break;
    case AMBIENT:
        cumulus_ambient_init(&value->ambient, size);
        break;
    case GAINS:
        cumulus_gains_init(&value->gains, size);
        break;
    case PASS_DESC:
        cumulus_pass_desc_init(&value->pass_desc, size);
        break;
    case ATMOSPHERE_DESC:
        cumulus_atmosphere_desc_init(&value->atmosphere_desc, size);
        break;
    case HEAVENS:
        cumulus_heavens_init(&value->heavens, size);
        break;
    case OBSERVER:
        cumulus_observer_init(&value->observer, size);
        break;
    case WEATHER_DESC:
        cumulus_weather_desc_init(&value->weather_desc, size);
        break;
    case LAYER:
        cumulus_layer_init(&value->layer, size);
        break;
    case WEATHER_MAP:
        cumulus_weather_map_init(&value->weather_map, size);
        break;
    case WEATHER_CHANGE:
        cumulus_weather_change_init(&value->weather_change, size);
        break;
    case LAYER_STAGE:
        cumulus_layer_stage_init(&value->layer_stage, size);
        break;
    case BILLBOARDS_DESC:
        cumulus_billboards_desc_init(&value->billboards_desc, size);
        break;
    case BILLBOARD_ATLAS:
        cumulus_billboard_atlas_init(&value->billboard_atlas, size);
        break;
    case BILLBOARD_BAKE:
        cumulus_billboard_bake_init(&value->billboard_bake, size);
        break;
    case BILLBOARD:
        cumulus_billboard_init(&value->billboard, size);
        break;
    case BILLBOARD_SCATTER:
        cumulus_billboard_scatter_init(&value->billboard_scatter, size);
        break;
    case STORM:
        cumulus_storm_init(&value->storm, size);
        break;
    case STRIKE:
        cumulus_strike_init(&value->strike, size);
        break;
    case TERRAIN:
        cumulus_terrain_init(&value->terrain, size);
        break;
    default:
        cumulus_frame_init(&value->frame, size);
    }
}

/* A good value that differs from the fixture's, so that taking any part of it would show. */
static any_struct good_value(subject kind, const fixture *set) {
    any_struct value = {.bytes = {0}};
    initialise(kind, &value, SIZES[kind]);
    if (kind == GRID) {
        value.grid = grid_ball(40, 8);
    } else if (kind == SHAPE) {
        value.shape = small_shape(1);
    } else if (kind == MESH) {
        value.mesh = mesh_box((vector){40, 40, 40});
    } else if (kind == MESH_CLOUD) {
        value.mesh_cloud = plain_mesh_cloud(8);
    } else if (kind == AUTOMATON) {
        value.automaton = small_automaton(1);
    } else if (kind == GAINS) {
        value.gains = (cumulus_gains){sizeof value.gains, 2, 3, 4, 5, {6, 7, 8}, {9, 10, 11}, 12};
    } else if (kind == ATMOSPHERE_DESC) {
        value.atmosphere_desc = quick_air();
    } else if (kind == HEAVENS) {
        value.heavens = plain_heavens(10, 20);
    } else if (kind == WEATHER_DESC) {
        value.weather_desc = small_weather();
    } else if (kind == WEATHER_MAP) {
        static const uint8_t COVERAGE[] = {255};
        value.weather_map = map_of(COVERAGE, 1, 1, 100);
    } else if (kind == BILLBOARDS_DESC) {
        value.billboards_desc = still_set();
    } else if (kind == BILLBOARD_ATLAS) {
        static const texel WHITE = {0, 0, 0, 255};
        value.billboard_atlas = atlas_of(WHITE, 1, 1);
    } else if (kind == BILLBOARD_BAKE) {
        value.billboard_bake = small_bake();
    } else if (kind == STRIKE) {
        value.strike = strike_between((vector){0, 2000, 0}, ORIGIN);
    } else if (kind == TERRAIN) {
        value.terrain = plateau(-50e3, 5000);
    } else if (kind == FRAME) {
        value.frame = set->camera->frame;
        value.frame.depth_texture = set->camera->canvas->depth_texture;
        value.frame.depth_convention = CUMULUS_DEPTH_LOGARITHMIC;
        value.frame.logarithmic_far = 1e5f;
    }
    return value;
}

/* The fixture has no atmosphere, weather or billboards. These are made on demand, and go before it
 * is drawn again. */
static cumulus_atmosphere *borrowed_air;
static cumulus_weather *borrowed_weather;
static cumulus_billboards *borrowed_billboards;

static void return_borrowed(void *unused) {
    (void)unused;
    cumulus_atmosphere_destroy(borrowed_air);
    cumulus_weather_destroy(borrowed_weather);
    cumulus_billboards_destroy(borrowed_billboards);
    borrowed_billboards = NULL;
    borrowed_air = NULL;
    borrowed_weather = NULL;
}

static cumulus_atmosphere *air(void) {
    if (borrowed_air == NULL) {
        assert_ok(cumulus_atmosphere_create(world(), NULL, &borrowed_air));
        cleanup_add(return_borrowed, NULL);
    }
    return borrowed_air;
}

static cumulus_result borrow_weather(const cumulus_weather_desc *desc) {
    cleanup_add(return_borrowed, NULL);
    return cumulus_weather_create(world(), desc, &borrowed_weather);
}

static cumulus_weather *weather(void) {
    if (borrowed_weather == NULL) {
        const cumulus_weather_desc desc = small_weather();
        assert_ok(borrow_weather(&desc));
    }
    return borrowed_weather;
}

static cumulus_billboards *billboards(void) {
    if (borrowed_billboards == NULL) {
        assert_ok(cumulus_billboards_create(world(), NULL, &borrowed_billboards));
        cleanup_add(return_borrowed, NULL);
    }
    return borrowed_billboards;
}

static void assert_nothing_changed(const fixture *set) {
    if (borrowed_air != NULL) {
        any_struct usual;
        const cumulus_atmosphere_desc desc = air_desc(borrowed_air);
        initialise(ATMOSPHERE_DESC, &usual, sizeof desc);
        ck_assert_mem_eq(&desc, &usual, sizeof desc);
        const cumulus_heavens heavens = air_heavens(borrowed_air);
        initialise(HEAVENS, &usual, sizeof heavens);
        ck_assert_mem_eq(&heavens, &usual, sizeof heavens);
    }
    ck_assert_uint_eq(cumulus_weather_layer_count(borrowed_weather), 0);
    ck_assert_uint_eq(cumulus_weather_storm_count(borrowed_weather), 0);
    ck_assert_uint_eq(cumulus_billboards_count(borrowed_billboards), 0);
    ck_assert(borrowed_billboards == NULL || billboards_desc_of(borrowed_billboards).curved);
    return_borrowed(NULL);
    assert_fixture_unchanged(set);
}

static void remove_terrain(void *unused) {
    (void)unused;
    cumulus_context_set_terrain(world(), NULL);
}

static cumulus_result submit(subject kind, const fixture *set, const any_struct *value) {
    switch (kind) {
    case VOLUME_DESC:
        return cumulus_volume_set(set->volume, &value->volume_desc);
    case GRID:
        return cumulus_volume_set_grid(set->volume, &value->grid);
    case SHAPE:
        return cumulus_volume_set_shape(set->volume, &value->shape);
    case MESH:
        return cumulus_volume_set_mesh(set->volume, &value->mesh,
                                       (cumulus_mesh_cloud[]){plain_mesh_cloud(8)});
    case MESH_CLOUD:
        return cumulus_volume_set_mesh(set->volume, (cumulus_mesh[]){good_value(MESH, set).mesh},
                                       &value->mesh_cloud);
    case AUTOMATON:
        return cumulus_volume_set_automaton(set->volume, &value->automaton);
    case DISTURBER_DESC:
        return cumulus_disturber_set(add_disturber(plain_disturber(matrix_identity())),
                                     &value->disturber_desc);
    case RIPPLE_DESC:
        return cumulus_ripple_set(add_ripple(default_ripple()), &value->ripple_desc);
    case LIGHT_DESC:
        return cumulus_light_set(set->sun, &value->light_desc);
    case AMBIENT:
        return cumulus_context_set_ambient(world(), &value->ambient);
    case GAINS:
        return cumulus_context_set_gains(world(), &value->gains);
    case PASS_DESC:
        return cumulus_pass_set(set->camera->pass, &value->pass_desc);
    case ATMOSPHERE_DESC:
        return cumulus_atmosphere_set(air(), &value->atmosphere_desc);
    case HEAVENS:
        return cumulus_atmosphere_set_heavens(air(), &value->heavens);
    case OBSERVER:
        return cumulus_atmosphere_set_observer(air(), &value->observer);
    case WEATHER_DESC:
        return borrow_weather(&value->weather_desc);
    case LAYER:
        return cumulus_weather_set_layers(weather(), &value->layer, 1, 0);
    case WEATHER_MAP:
        return cumulus_weather_set_map(weather(), &value->weather_map);
    case WEATHER_CHANGE:
        return cumulus_weather_schedule_preset(weather(), CUMULUS_PRESET_OVERCAST,
                                               &value->weather_change);
    case LAYER_STAGE:
        return cumulus_weather_set_stages(weather(), &value->layer_stage, 1);
    case BILLBOARDS_DESC:
        return cumulus_billboards_set(billboards(), &value->billboards_desc);
    case BILLBOARD_ATLAS:
        return cumulus_billboards_set_atlas(billboards(), &value->billboard_atlas);
    case BILLBOARD_BAKE:
        return cumulus_billboards_bake_atlas(billboards(), &value->billboard_bake);
    case BILLBOARD:
        return cumulus_billboards_place(billboards(), &value->billboard, 1);
    case BILLBOARD_SCATTER:
        return cumulus_billboards_scatter(billboards(), &value->billboard_scatter);
    case STORM:
        return cumulus_weather_set_storms(weather(), &value->storm, 1);
    case STRIKE:
        return cumulus_weather_add_strike(weather(), &value->strike);
    case TERRAIN:
        cleanup_add(remove_terrain, NULL);
        return cumulus_context_set_terrain(world(), &value->terrain);
    default:
        return cumulus_render(set->camera->pass, &value->frame);
    }
}

static void assert_invalid_everywhere(subject kind, const fixture *set, const any_struct *value,
                                      const char *cause) {
    const cumulus_result invalid = CUMULUS_ERROR_INVALID_ARGUMENT;
    assert_refused(submit(kind, set, value), invalid, cause);
    if (kind == VOLUME_DESC) {
        assert_refused(
            cumulus_volume_create(world(), &value->volume_desc, &(cumulus_volume *){NULL}), invalid,
            cause);
    } else if (kind == LIGHT_DESC) {
        assert_refused(cumulus_light_create(world(), &value->light_desc, &(cumulus_light *){NULL}),
                       invalid, cause);
    } else if (kind == ATMOSPHERE_DESC) {
        assert_refused(cumulus_atmosphere_create(world(), &value->atmosphere_desc,
                                                 &(cumulus_atmosphere *){NULL}),
                       invalid, cause);
    } else if (kind == PASS_DESC) {
        assert_refused(cumulus_pass_create(world(), &value->pass_desc, &(cumulus_pass *){NULL}),
                       invalid, cause);
    }
}

typedef enum number_type { INTEGER, FLOAT, DOUBLE } number_type;

typedef struct field {
    subject kind;
    number_type type;
    const char *name;
    size_t offset;
    size_t bytes;
    /* Just outside the range that the header states. NaN where it states none. */
    double too_low;
    double too_high;
} field;

#define FIELD(kind, member, name, type, too_low, too_high)            \
    {                                                                 \
        kind, type, #name, offsetof(cumulus_##member, name),          \
            sizeof((cumulus_##member *)NULL)->name, too_low, too_high \
    }

static const field FIELDS[] = {
    FIELD(VOLUME_DESC, volume_desc, visible, INTEGER, NAN, 2),
    FIELD(VOLUME_DESC, volume_desc, extinction, FLOAT, -0.001, 1001),
    FIELD(VOLUME_DESC, volume_desc, albedo, FLOAT, -0.001, 1.001),
    FIELD(VOLUME_DESC, volume_desc, anisotropy, FLOAT, -0.991, 0.991),
    FIELD(VOLUME_DESC, volume_desc, phase, INTEGER, NAN, 2),
    FIELD(VOLUME_DESC, volume_desc, detail, FLOAT, -0.001, 1.001),
    FIELD(VOLUME_DESC, volume_desc, detail_size, FLOAT, 0.0009, 1.001e6),
    FIELD(VOLUME_DESC, volume_desc, sharpness, FLOAT, 0.999, 16.1),
    FIELD(VOLUME_DESC, volume_desc, wind, DOUBLE, -10001, 10001),
    FIELD(VOLUME_DESC, volume_desc, transform, DOUBLE, NAN, NAN),
    FIELD(GRID, grid, kind, INTEGER, NAN, 2),
    FIELD(GRID, grid, format, INTEGER, NAN, 2),
    FIELD(GRID, grid, cells, INTEGER, 0, NAN),
    FIELD(GRID, grid, cell_size, DOUBLE, 9e-7, 1.001e6),
    FIELD(GRID, grid, local_from_grid, DOUBLE, NAN, NAN),
    FIELD(SHAPE, shape, size, FLOAT, 63, NAN),
    FIELD(SHAPE, shape, cell_size, FLOAT, 0.0009, 1.001e5),
    FIELD(SHAPE, shape, coverage, FLOAT, -0.001, 1.001),
    FIELD(SHAPE, shape, wispiness, FLOAT, -0.001, 1.001),
    FIELD(MESH, mesh, vertex_count, INTEGER, 0, NAN),
    FIELD(MESH, mesh, index_count, INTEGER, 0, NAN),
    FIELD(MESH, mesh, index_format, INTEGER, NAN, 2),
    FIELD(MESH, mesh, local_from_mesh, DOUBLE, NAN, NAN),
    FIELD(MESH_CLOUD, mesh_cloud, cell_size, FLOAT, 0.0009, 1.001e5),
    FIELD(MESH_CLOUD, mesh_cloud, softness, FLOAT, 1.99, 8.01),
    FIELD(MESH_CLOUD, mesh_cloud, billow_size, FLOAT, -0.001, 20.1),
    FIELD(MESH_CLOUD, mesh_cloud, wispiness, FLOAT, -0.001, 1.001),
    FIELD(AUTOMATON, automaton, size, FLOAT, 255, NAN),
    FIELD(AUTOMATON, automaton, cell_size, FLOAT, 0.0009, 1.001e5),
    FIELD(AUTOMATON, automaton, coverage, FLOAT, -0.001, 1.001),
    FIELD(AUTOMATON, automaton, wispiness, FLOAT, -0.001, 1.001),
    FIELD(AUTOMATON, automaton, initial_vapour, FLOAT, -0.001, 1.001),
    FIELD(AUTOMATON, automaton, vapour, FLOAT, -0.001, 1.001),
    FIELD(AUTOMATON, automaton, transition, FLOAT, -0.001, 1.001),
    FIELD(AUTOMATON, automaton, evaporation, FLOAT, -0.001, 1.001),
    FIELD(AUTOMATON, automaton, repeats, INTEGER, NAN, 2),
    FIELD(AUTOMATON, automaton, lifetime, FLOAT, 0.009, 1.001e9),
    FIELD(AUTOMATON, automaton, start_time, DOUBLE, -1.001e12, 1.001e12),
    FIELD(DISTURBER_DESC, disturber_desc, enabled, INTEGER, NAN, 2),
    FIELD(DISTURBER_DESC, disturber_desc, has_jumped, INTEGER, NAN, 2),
    FIELD(DISTURBER_DESC, disturber_desc, heal_time, FLOAT, -0.001, 3601),
    FIELD(DISTURBER_DESC, disturber_desc, margin, FLOAT, -0.001, 1.001e4),
    FIELD(DISTURBER_DESC, disturber_desc, raggedness, FLOAT, -0.001, 1.001),
    FIELD(DISTURBER_DESC, disturber_desc, rim, FLOAT, -0.001, 1.001),
    FIELD(DISTURBER_DESC, disturber_desc, transform, DOUBLE, NAN, NAN),
    FIELD(DISTURBER_DESC, disturber_desc, velocity, DOUBLE, -1.001e4, 1.001e4),
    FIELD(DISTURBER_DESC, disturber_desc, start_time, DOUBLE, -1.001e12, 1.001e12),
    FIELD(RIPPLE_DESC, ripple_desc, waves, FLOAT, 0.99, 1001),
    FIELD(RIPPLE_DESC, ripple_desc, start_time, DOUBLE, -1.001e12, 1.001e12),
    FIELD(RIPPLE_DESC, ripple_desc, position, DOUBLE, -1.001e12, 1.001e12),
    FIELD(RIPPLE_DESC, ripple_desc, speed, FLOAT, 0.0009, 1.001e5),
    FIELD(RIPPLE_DESC, ripple_desc, wavelength, FLOAT, 0.0009, 1.001e6),
    FIELD(RIPPLE_DESC, ripple_desc, range, FLOAT, 0.0009, 1.001e6),
    FIELD(RIPPLE_DESC, ripple_desc, push, FLOAT, -1.001e4, 1.001e4),
    FIELD(RIPPLE_DESC, ripple_desc, lift, FLOAT, -1.001e4, 1.001e4),
    FIELD(LIGHT_DESC, light_desc, type, INTEGER, NAN, 4),
    FIELD(LIGHT_DESC, light_desc, to_light, FLOAT, NAN, NAN),
    FIELD(LIGHT_DESC, light_desc, irradiance, FLOAT, -0.001, 1.001e12),
    FIELD(LIGHT_DESC, light_desc, position, DOUBLE, -1.001e12, 1.001e12),
    FIELD(LIGHT_DESC, light_desc, intensity, FLOAT, -0.001, 1.001e24),
    FIELD(LIGHT_DESC, light_desc, range, FLOAT, 0.0009, 1.001e12),
    FIELD(LIGHT_DESC, light_desc, direction, FLOAT, NAN, NAN),
    FIELD(LIGHT_DESC, light_desc, inner_angle, FLOAT, -0.001, 3.142),
    FIELD(LIGHT_DESC, light_desc, outer_angle, FLOAT, 0.9e-4, 3.142),
    FIELD(LIGHT_DESC, light_desc, size, FLOAT, 0.0009, 1.001e6),
    FIELD(LIGHT_DESC, light_desc, width_direction, FLOAT, NAN, NAN),
    FIELD(AMBIENT, ambient, sky, FLOAT, -0.001, 1.001e12),
    FIELD(AMBIENT, ambient, ground, FLOAT, -0.001, 1.001e12),
    FIELD(GAINS, gains, direct, FLOAT, -0.001, 100.1),
    FIELD(GAINS, gains, in_scattering, FLOAT, -0.001, 100.1),
    FIELD(GAINS, gains, ambient, FLOAT, -0.001, 100.1),
    FIELD(GAINS, gains, shafts, FLOAT, -0.001, 100.1),
    FIELD(GAINS, gains, lit_tint, FLOAT, -0.001, 100.1),
    FIELD(GAINS, gains, shade_tint, FLOAT, -0.001, 100.1),
    FIELD(GAINS, gains, fade_distance, FLOAT, -0.001, 1.001e9),
    FIELD(PASS_DESC, pass_desc, quality, INTEGER, NAN, 5),
    FIELD(PASS_DESC, pass_desc, debug_view, INTEGER, NAN, 9),
    FIELD(PASS_DESC, pass_desc, measure, INTEGER, NAN, 3),
    FIELD(PASS_DESC, pass_desc, skipping, INTEGER, NAN, 2),
    FIELD(PASS_DESC, pass_desc, light_cache, INTEGER, NAN, 2),
    FIELD(PASS_DESC, pass_desc, kind, INTEGER, NAN, 3),
    FIELD(PASS_DESC, pass_desc, keep_textures, INTEGER, NAN, 2),
    FIELD(PASS_DESC, pass_desc, shadow_resolution, INTEGER, 15, NAN),
    FIELD(PASS_DESC, pass_desc, shadow_range, FLOAT, 0.9, 1.1e6),
    FIELD(PASS_DESC, pass_desc, environment_resolution, INTEGER, 2, NAN),
    FIELD(PASS_DESC, pass_desc, faces_per_frame, INTEGER, 0, 7),
    FIELD(PASS_DESC, pass_desc, time_budget, FLOAT, -0.001, 11),
    FIELD(PASS_DESC, pass_desc, paths_per_frame, INTEGER, 0, 1025),
    FIELD(PASS_DESC, pass_desc, draw_particles, INTEGER, NAN, 2),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, draw_sky, INTEGER, NAN, 2),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, draw_haze, INTEGER, NAN, 2),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, visibility, FLOAT, 9.9, 1.001e7),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, colour_space, INTEGER, NAN, 2),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, scattering_orders, INTEGER, 1, 17),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, planet_radius, FLOAT, 0.999e5, 1.001e8),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, height, FLOAT, 999, 1.001e6),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, ground_albedo, FLOAT, -0.001, 1.001),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, rayleigh_scattering, FLOAT, -1e-9, 1.001e-3),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, rayleigh_scale_height, FLOAT, 99, 1.001e6),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, mie_scattering, FLOAT, -1e-9, 1.001e-3),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, mie_absorption, FLOAT, -1e-9, 1.001e-3),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, mie_scale_height, FLOAT, 99, 1.001e6),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, mie_anisotropy, FLOAT, -0.001, 0.951),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, ozone_absorption, FLOAT, -1e-9, 1.001e-3),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, ozone_altitude, FLOAT, -1, 1.001e6),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, ozone_thickness, FLOAT, 99, 1.001e6),
    FIELD(ATMOSPHERE_DESC, atmosphere_desc, weather_haze, FLOAT, -0.01, 10.1),
    FIELD(HEAVENS, heavens, to_sun, FLOAT, NAN, NAN),
    FIELD(HEAVENS, heavens, sun_irradiance, FLOAT, -0.001, 1.001e12),
    FIELD(HEAVENS, heavens, sun_angular_radius, FLOAT, 0.9e-4, 0.101),
    FIELD(HEAVENS, heavens, to_moon, FLOAT, NAN, NAN),
    FIELD(HEAVENS, heavens, moon_north, FLOAT, NAN, NAN),
    FIELD(HEAVENS, heavens, moon_angular_radius, FLOAT, 0.9e-4, 0.101),
    FIELD(HEAVENS, heavens, world_from_stars, FLOAT, -1.1, 1.1),
    FIELD(HEAVENS, heavens, moon_gain, FLOAT, -0.001, 1.001e6),
    FIELD(HEAVENS, heavens, star_gain, FLOAT, -0.001, 1.001e6),
    FIELD(HEAVENS, heavens, glow_gain, FLOAT, -0.001, 1.001e6),
    FIELD(HEAVENS, heavens, moonlight_tint, FLOAT, -0.001, 101),
    FIELD(OBSERVER, observer, year, INTEGER, 0, 3001),
    FIELD(OBSERVER, observer, month, INTEGER, 0, 13),
    FIELD(OBSERVER, observer, day, INTEGER, 0, 32),
    FIELD(OBSERVER, observer, hour, INTEGER, NAN, 24),
    FIELD(OBSERVER, observer, minute, INTEGER, NAN, 60),
    FIELD(OBSERVER, observer, second, DOUBLE, -1.001e10, 1.001e10),
    FIELD(OBSERVER, observer, latitude, DOUBLE, -1.571, 1.571),
    FIELD(OBSERVER, observer, longitude, DOUBLE, -6.284, 6.284),
    FIELD(WEATHER_DESC, weather_desc, preset, INTEGER, NAN, 11),
    FIELD(WEATHER_DESC, weather_desc, freezing_level, DOUBLE, -10001, 50001),
    FIELD(WEATHER_DESC, weather_desc, resolution, INTEGER, 63, NAN),
    FIELD(WEATHER_DESC, weather_desc, evolution, DOUBLE, -0.001, 1001),
    FIELD(LAYER, layer, type, INTEGER, NAN, 12),
    FIELD(LAYER, layer, coverage, FLOAT, -0.001, 1.001),
    FIELD(LAYER, layer, base, FLOAT, -1001, 50001),
    FIELD(LAYER, layer, thickness, FLOAT, 49, 20001),
    FIELD(LAYER, layer, density, FLOAT, 0.009, 10.1),
    FIELD(LAYER, layer, size, FLOAT, 0.24, 4.1),
    FIELD(LAYER, layer, clustering, FLOAT, -0.01, 1.01),
    FIELD(LAYER, layer, raggedness, FLOAT, -0.01, 1.01),
    FIELD(LAYER, layer, shear, FLOAT, -1.01, 1.01),
    FIELD(LAYER, layer, precipitation, FLOAT, -0.01, 501),
    FIELD(LAYER, layer, evaporation, FLOAT, -0.01, 10.1),
    FIELD(LAYER, layer, wind, DOUBLE, -1001, 1001),
    FIELD(WEATHER_MAP, weather_map, drifts, INTEGER, NAN, 2),
    FIELD(WEATHER_MAP, weather_map, width, INTEGER, 0, NAN),
    FIELD(WEATHER_MAP, weather_map, height, INTEGER, 0, NAN),
    FIELD(WEATHER_MAP, weather_map, texel_size, DOUBLE, 0.99, 1.001e6),
    FIELD(BILLBOARDS_DESC, billboards_desc, visible, INTEGER, NAN, 2),
    FIELD(BILLBOARDS_DESC, billboards_desc, curved, INTEGER, NAN, 2),
    FIELD(BILLBOARDS_DESC, billboards_desc, opacity, FLOAT, -0.001, 1.001),
    FIELD(BILLBOARDS_DESC, billboards_desc, darkening, FLOAT, -0.001, 1.001),
    FIELD(BILLBOARDS_DESC, billboards_desc, rim, FLOAT, -0.001, 100.1),
    FIELD(BILLBOARDS_DESC, billboards_desc, wind, DOUBLE, -1001, 1001),
    FIELD(BILLBOARD_ATLAS, billboard_atlas, width, INTEGER, 0, NAN),
    FIELD(BILLBOARD_ATLAS, billboard_atlas, height, INTEGER, 0, NAN),
    FIELD(BILLBOARD_ATLAS, billboard_atlas, columns, INTEGER, 0, NAN),
    FIELD(BILLBOARD_ATLAS, billboard_atlas, rows, INTEGER, 0, NAN),
    FIELD(BILLBOARD_BAKE, billboard_bake, count, INTEGER, 0, NAN),
    FIELD(BILLBOARD_BAKE, billboard_bake, resolution, INTEGER, 15, 513),
    FIELD(BILLBOARD, billboard, position, DOUBLE, -1.001e12, 1.001e12),
    FIELD(BILLBOARD, billboard, width, FLOAT, 0.0009, 1.001e6),
    FIELD(BILLBOARD, billboard, stretch, FLOAT, 0.009, 100.1),
    FIELD(BILLBOARD, billboard, range, FLOAT, 0.99, 1.001e12),
    FIELD(BILLBOARD, billboard, opacity, FLOAT, -0.001, 1.001),
    FIELD(BILLBOARD, billboard, mirrored, INTEGER, NAN, 2),
    FIELD(BILLBOARD, billboard, from_time_zero, INTEGER, NAN, 2),
    FIELD(BILLBOARD_SCATTER, billboard_scatter, base, FLOAT, -1001, 50001),
    FIELD(BILLBOARD_SCATTER, billboard_scatter, least_width, FLOAT, 0.99, 1.001e6),
    FIELD(BILLBOARD_SCATTER, billboard_scatter, greatest_width, FLOAT, 0.99, 1.001e6),
    FIELD(BILLBOARD_SCATTER, billboard_scatter, range, FLOAT, 999, 1.001e7),
    FIELD(STORM, storm, position, DOUBLE, -1.001e12, 1.001e12),
    FIELD(STORM, storm, velocity, DOUBLE, -1001, 1001),
    FIELD(STORM, storm, start_time, DOUBLE, -1.001e12, 1.001e12),
    FIELD(STORM, storm, duration, DOUBLE, -0.001, 1.001e9),
    FIELD(STORM, storm, radius, FLOAT, 999, 50001),
    FIELD(STORM, storm, base, FLOAT, -1001, 8001),
    FIELD(STORM, storm, thickness, FLOAT, 2999, 18001),
    FIELD(STORM, storm, strength, FLOAT, -0.01, 1.01),
    FIELD(STORM, storm, precipitation, FLOAT, -0.01, 501),
    FIELD(STORM, storm, lightning, FLOAT, -0.01, 121),
    FIELD(STRIKE, strike, kind, INTEGER, NAN, 2),
    FIELD(STRIKE, strike, time, DOUBLE, -1.001e12, 1.001e12),
    FIELD(STRIKE, strike, from, DOUBLE, -2e5, 1.001e12),
    FIELD(STRIKE, strike, to, DOUBLE, -1.001e12, 2e5),
    FIELD(STRIKE, strike, brightness, FLOAT, -0.01, 1001),
    FIELD(TERRAIN, terrain, width, INTEGER, 0, NAN),
    FIELD(TERRAIN, terrain, height, INTEGER, 0, NAN),
    FIELD(TERRAIN, terrain, texel_size, DOUBLE, 0.99, 1.001e6),
    FIELD(TERRAIN, terrain, corner, DOUBLE, -1.001e12, 1.001e12),
    FIELD(FRAME, frame, depth_convention, INTEGER, NAN, 3),
    FIELD(FRAME, frame, view, DOUBLE, NAN, NAN),
    FIELD(FRAME, frame, projection, DOUBLE, NAN, NAN),
    FIELD(FRAME, frame, time, DOUBLE, -1.001e12, 1.001e12),
    FIELD(FRAME, frame, exposure, FLOAT, -0.001, 1.001e12),
    FIELD(FRAME, frame, logarithmic_far, FLOAT, 0, NAN),
    FIELD(FRAME, frame, write_motion, INTEGER, NAN, 2),
    FIELD(FRAME, frame, jitter, FLOAT, -16.1, 16.1),
    FIELD(FRAME, frame, motion_scale, FLOAT, -1001, 1001),
    FIELD(FRAME, frame, tone_map, INTEGER, NAN, 2),
    FIELD(FRAME, frame, camera_cut, INTEGER, NAN, 2),
    FIELD(FRAME, frame, ray_start, DOUBLE, -1.1, 1.1e12),
    FIELD(FRAME, frame, ray_start, DOUBLE, -0.5, NAN),
};

static void store(unsigned char *place, number_type type, double number) {
    if (type == INTEGER) {
        memcpy(place, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
    } else if (type == FLOAT) {
        memcpy(place, &(float){(float)number}, sizeof(float));
    } else {
        memcpy(place, &number, sizeof number);
    }
}

START_TEST(a_nan_an_infinity_or_a_value_out_of_range_is_refused_by_name) {
    const field *tested = &FIELDS[_i];
    const double bad_numbers[] = {NAN, INFINITY, -INFINITY, tested->too_low, tested->too_high};
    const size_t number_bytes = tested->type == DOUBLE ? sizeof(double) : sizeof(float);
    const fixture set = fixture_create();
    const any_struct good = good_value(tested->kind, &set);
    for (size_t offset = 0; offset < tested->bytes; offset += number_bytes) {
        for (int bad = 0; bad < COUNT(bad_numbers); ++bad) {
            if (tested->type != INTEGER || isfinite(bad_numbers[bad])) {
                any_struct value = good;
                store(&value.bytes[tested->offset + offset], tested->type, bad_numbers[bad]);
                assert_invalid_everywhere(tested->kind, &set, &value, tested->name);
            }
        }
    }
    assert_nothing_changed(&set);
    assert_ok(submit(tested->kind, &set, &good));
}
END_TEST

START_TEST(a_struct_that_was_not_initialised_is_refused) {
    const size_t first_size = FIRST_SIZES[_i] ? FIRST_SIZES[_i] : SIZES[_i];
    const uint32_t bad_sizes[] = {0, sizeof(uint32_t), (uint32_t)first_size - 4, 0xcdcdcdcd};
    const fixture set = fixture_create();
    any_struct value = good_value(_i, &set);
    for (int bad = 0; bad < COUNT(bad_sizes); ++bad) {
        value.struct_size = bad_sizes[bad];
        assert_invalid_everywhere(_i, &set, &value, "struct_size");
    }
    assert_nothing_changed(&set);
}
END_TEST

START_TEST(a_struct_from_a_newer_header_is_accepted_only_if_its_new_fields_are_zero) {
    const fixture set = fixture_create();
    any_struct value = good_value(_i, &set);
    value.struct_size += TAIL_BYTES;
    memset(&value.bytes[SIZES[_i]], 0, TAIL_BYTES);
    value.bytes[value.struct_size - 1] = 1;
    assert_refused(submit(_i, &set, &value), CUMULUS_ERROR_UNSUPPORTED, "release");
    assert_nothing_changed(&set);
    value.bytes[value.struct_size - 1] = 0;
    assert_ok(submit(_i, &set, &value));
}
END_TEST

START_TEST(init_fills_exactly_the_size_that_it_is_given) {
    const size_t sizes[] = {SIZES[_i] - 8, SIZES[_i], SIZES[_i] + 8};
    for (int index = 0; index < COUNT(sizes); ++index) {
        any_struct value;
        memset(&value, 0xcd, sizeof value);
        initialise(_i, &value, sizes[index]);
        ck_assert_uint_eq(value.struct_size, sizes[index]);
        ck_assert_uint_eq(value.bytes[sizes[index]], 0xcd);
        for (size_t tail = SIZES[_i]; tail < sizes[index]; ++tail) {
            ck_assert_uint_eq(value.bytes[tail], 0);
        }
    }
}
END_TEST

static cumulus_result fetch(subject kind, const fixture *set, any_struct *value) {
    switch (kind) {
    case VOLUME_DESC:
        return cumulus_volume_get(set->volume, &value->volume_desc);
    case LIGHT_DESC:
        return cumulus_light_get(set->sun, &value->light_desc);
    case AMBIENT:
        return cumulus_context_get_ambient(world(), &value->ambient);
    case GAINS:
        return cumulus_context_get_gains(world(), &value->gains);
    case ATMOSPHERE_DESC:
        return cumulus_atmosphere_get(air(), &value->atmosphere_desc);
    case HEAVENS:
        return cumulus_atmosphere_get_heavens(air(), &value->heavens);
    case LAYER:
        return cumulus_weather_get_layer(weather(), 0, &value->layer);
    case BILLBOARDS_DESC:
        return cumulus_billboards_get(billboards(), &value->billboards_desc);
    default:
        return cumulus_pass_get(set->camera->pass, &value->pass_desc);
    }
}

static const subject READABLE[] = {VOLUME_DESC,     LIGHT_DESC, AMBIENT, GAINS,          PASS_DESC,
                                   ATMOSPHERE_DESC, HEAVENS,    LAYER,   BILLBOARDS_DESC};

START_TEST(get_returns_what_was_set_and_writes_nothing_beyond_it) {
    const subject kind = READABLE[_i];
    const fixture set = fixture_create();
    const any_struct given = good_value(kind, &set);
    assert_ok(submit(kind, &set, &given));
    any_struct value;
    memset(&value, 0xcd, sizeof value);
    assert_refused(fetch(kind, &set, &value), CUMULUS_ERROR_INVALID_ARGUMENT, "struct_size");

    value.struct_size = SIZES[kind];
    assert_ok(fetch(kind, &set, &value));
    ck_assert_mem_eq(value.bytes, given.bytes, SIZES[kind]);
    ck_assert_uint_eq(value.bytes[SIZES[kind]], 0xcd);
}
END_TEST

#define assert_defaults(type, ...)                                             \
    do {                                                                       \
        static const type STATED = {.struct_size = sizeof(type), __VA_ARGS__}; \
        type filled;                                                           \
        type##_init(&filled, sizeof filled);                                   \
        ck_assert_mem_eq(&filled, &STATED, sizeof filled);                     \
    } while (0)

#define IDENTITY \
    { [0] = 1, [5] = 1, [10] = 1, [15] = 1 }

START_TEST(grids_passes_and_frames_start_with_the_stated_defaults) {
    assert_defaults(cumulus_grid, .cell_size = 8, .local_from_grid = IDENTITY);
    assert_defaults(cumulus_pass_desc, .quality = CUMULUS_QUALITY_MEDIUM, .skipping = 1,
                    .light_cache = 1, .shadow_resolution = 768, .shadow_range = 12000,
                    .environment_resolution = 128, .faces_per_frame = 1, .paths_per_frame = 1,
                    .draw_particles = 1);
    assert_defaults(cumulus_frame, .view = IDENTITY, .terrain_shadow_from_world = IDENTITY,
                    .shelter_from_world = IDENTITY, .exposure = 1, .ray_start = -1,
                    .motion_scale = {1, 1});
}
END_TEST

START_TEST(volumes_lights_and_gains_start_with_the_stated_defaults) {
    assert_defaults(cumulus_volume_desc, .visible = 1, .extinction = 0.1f, .albedo = 1,
                    .anisotropy = 0.86f, .phase = CUMULUS_PHASE_DROPLETS, .detail = 1,
                    .detail_size = 200, .sharpness = 4, .transform = IDENTITY);
    assert_defaults(cumulus_light_desc, .to_light = {0.5f, 0.7f, 0.5f}, .irradiance = {4, 4, 4},
                    .intensity = {1e6f, 1e6f, 1e6f}, .range = 1e12f, .direction = {0, 1, 0},
                    .inner_angle = 0.15f, .outer_angle = 0.2f, .size = {10, 10},
                    .width_direction = {1, 0, 0});
    assert_defaults(cumulus_gains, .direct = 1, .in_scattering = 1, .ambient = 1, .shafts = 1,
                    .lit_tint = {1, 1, 1}, .shade_tint = {1, 1, 1});
}
END_TEST

START_TEST(disturbers_and_ripples_start_with_the_stated_defaults) {
    assert_defaults(cumulus_disturber_desc, .enabled = 1, .heal_time = 20, .raggedness = 0.5f,
                    .rim = 0.5f, .transform = IDENTITY);
    assert_defaults(cumulus_ripple_desc, .waves = 3, .speed = 100, .wavelength = 200, .range = 2000,
                    .push = 20, .lift = 20);
}
END_TEST

START_TEST(meshes_and_automata_start_with_the_stated_defaults) {
    assert_defaults(cumulus_mesh, .local_from_mesh = IDENTITY);
    assert_defaults(cumulus_mesh_cloud, .seed = 1, .softness = 5, .billow_size = 12,
                    .wispiness = 0.3f);
    assert_defaults(cumulus_automaton, .seed = 1, .size = {1536, 1024, 1536}, .cell_size = 8,
                    .wispiness = 0.3f, .initial_vapour = 0.7f, .vapour = 0.05f,
                    .transition = 0.005f, .evaporation = 0.01f, .repeats = 1, .lifetime = 300);
}
END_TEST

START_TEST(the_atmosphere_starts_with_the_stated_defaults) {
    assert_defaults(cumulus_atmosphere_desc, .draw_sky = 1, .draw_haze = 1, .visibility = 1e7f,
                    .scattering_orders = 4, .planet_radius = 6.36e6f, .height = 6e4f,
                    .ground_albedo = {0.1f, 0.1f, 0.1f},
                    .rayleigh_scattering = {5.8023e-6f, 1.35578e-5f, 3.31e-5f},
                    .rayleigh_scale_height = 8000,
                    .mie_scattering = {3.996e-6f, 3.996e-6f, 3.996e-6f},
                    .mie_absorption = {4.44e-7f, 4.44e-7f, 4.44e-7f}, .mie_scale_height = 1200,
                    .mie_anisotropy = 0.8f, .ozone_absorption = {6.497e-7f, 1.8809e-6f, 8.502e-8f},
                    .ozone_altitude = 25000, .ozone_thickness = 30000, .weather_haze = 1);
    assert_defaults(cumulus_atmosphere_status, .is_current = 0);
}
END_TEST

START_TEST(billboards_start_with_the_stated_defaults) {
    assert_defaults(cumulus_billboards_desc, .visible = 1, .curved = 1, .opacity = 1,
                    .darkening = 1, .rim = 1, .wind = {8, 0, 0});
    assert_defaults(cumulus_billboard_atlas, .columns = 1, .rows = 1);
    assert_defaults(cumulus_billboard_bake, .count = 8, .resolution = 256, .seed = 1);
    assert_defaults(cumulus_billboard, .width = 1000, .stretch = 1, .range = 1e12f, .opacity = 1);
    assert_defaults(cumulus_billboard_scatter, .seed = 1, .count = 1000, .base = 1200,
                    .least_width = 400, .greatest_width = 5000, .range = 48000);
}
END_TEST

START_TEST(storms_and_terrain_start_with_the_stated_defaults) {
    assert_defaults(cumulus_storm, .seed = 1, .radius = 5000, .base = 1300, .thickness = 9500,
                    .strength = 0.6f, .precipitation = 40, .lightning = 4);
    assert_defaults(cumulus_strike, .seed = 1, .brightness = 1);
    assert_defaults(cumulus_terrain, .texel_size = 100);
}
END_TEST

void add_struct_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "structs");
    tcase_add_loop_test(group, a_nan_an_infinity_or_a_value_out_of_range_is_refused_by_name, 0,
                        COUNT(FIELDS));
    tcase_add_loop_test(group, a_struct_that_was_not_initialised_is_refused, 0, SUBJECT_COUNT);
    tcase_add_loop_test(group,
                        a_struct_from_a_newer_header_is_accepted_only_if_its_new_fields_are_zero, 0,
                        SUBJECT_COUNT);
    tcase_add_loop_test(group, init_fills_exactly_the_size_that_it_is_given, 0, SUBJECT_COUNT);
    tcase_add_loop_test(group, get_returns_what_was_set_and_writes_nothing_beyond_it, 0,
                        COUNT(READABLE));
    tcase_add_test(group, grids_passes_and_frames_start_with_the_stated_defaults);
    tcase_add_test(group, volumes_lights_and_gains_start_with_the_stated_defaults);
    tcase_add_test(group, disturbers_and_ripples_start_with_the_stated_defaults);
    tcase_add_test(group, meshes_and_automata_start_with_the_stated_defaults);
    tcase_add_test(group, the_atmosphere_starts_with_the_stated_defaults);
    tcase_add_test(group, storms_and_terrain_start_with_the_stated_defaults);
    tcase_add_test(group, billboards_start_with_the_stated_defaults);
}
