#include "painter.h"

#include "headless.h"

#include <math.h>

/* The near plane recedes with altitude, to keep the distant land's depth precise. */
static const double NEAR_PLANE_M = 2.0;
static const double NEAR_PLANE_PER_ALTITUDE = 5e-4;
/* Where the land's light is taken: among the hills, and under any cloud. */
static const double LAND_LIGHT_ALTITUDE_M = 300.0;

bool painter_create(painter *artist) {
    artist->smooths_edges = !headless_is_software();
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    return terrain_create(&artist->hills) && aircraft_create(&artist->jet) &&
           screen_create(&artist->display);
}

void painter_destroy(painter *artist) {
    terrain_destroy(&artist->hills);
    aircraft_destroy(&artist->jet);
    screen_destroy(&artist->display);
}

/* The view's rotation and projection, without its translation. */
static void find_clip_from_eye(const cumulus_frame *frame, float clip_from_eye[16]) {
    for (size_t index = 0; index < 12; ++index) {
        const double *row = &frame->projection[index % 4];
        const double *column = &frame->view[index / 4 * 4];
        clip_from_eye[index] =
            (float)(row[0] * column[0] + row[4] * column[1] + row[8] * column[2]);
    }
    for (size_t index = 12; index < 16; ++index) {
        clip_from_eye[index] = (float)frame->projection[index];
    }
}

static uint32_t measure_of(const painter *artist) {
    if (!artist->times_stages) {
        return CUMULUS_MEASURE_NOTHING;
    }
    return headless_is_software() ? CUMULUS_MEASURE_WORK : CUMULUS_MEASURE_TIME;
}

/* The other passes are as fine as the picture is, and coarser where the CPU draws them. */
static bool tune(const painter *artist, const stage *set, cumulus_pass *pass) {
    const uint32_t quality = set->pass_desc.quality;
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    cumulus_pass_get(pass, &desc);
    desc.quality = quality < CUMULUS_QUALITY_HIGH ? quality : CUMULUS_QUALITY_HIGH;
    const uint32_t halvings = CUMULUS_QUALITY_HIGH - desc.quality;
    desc.shadow_resolution = headless_is_software() ? 256U : 1536U >> halvings;
    desc.environment_resolution = headless_is_software() ? 32U : 256U >> halvings;
    desc.measure = measure_of(artist);
    return stage_check(set, cumulus_pass_set(pass, &desc));
}

static bool render(const stage *set, cumulus_pass *pass, const cumulus_frame *frame,
                   cumulus_pass_outputs *outputs) {
    cumulus_pass_outputs_init(outputs, sizeof *outputs);
    return stage_check(set, cumulus_render(pass, frame)) &&
           stage_check(set, cumulus_pass_get_outputs(pass, outputs));
}

static bool draw_clouds(const painter *artist, const world *sky, const cumulus_frame *frame) {
    const stage *set = &sky->set;
    cumulus_pass_desc desc = set->pass_desc;
    desc.keep_textures = sky->trip.phase == FLIGHT_FLYING;
    desc.measure = measure_of(artist);
    cumulus_pass_outputs outputs;
    if (!stage_check(set, cumulus_pass_set(sky->view_pass, &desc)) ||
        !render(set, sky->view_pass, frame, &outputs)) {
        return false;
    }
    lighting_apply_veil(&outputs);
    return true;
}

bool painter_draw(painter *artist, world *sky, int width, int height) {
    stage *set = &sky->set;
    const flight *trip = &sky->trip;
    const bool is_flying = trip->phase == FLIGHT_FLYING;
    const target *canvas =
        screen_fit(&artist->display, &set->canvas, width, height, artist->smooths_edges);
    if (!canvas || !stage_adapt_exposure(set) ||
        !land_cast_shadows(sky->has_terrain ? &artist->hills.ground : NULL, set,
                           &sky->shading_land)) {
        return false;
    }
    /* A bad file is passed over. */
    (void)stage_play_sequences(set, set->view.time, false);
    const double over_land_m = sky->has_terrain ? set->view.position[1] : 0.0;
    const double near_m = fmax(NEAR_PLANE_M, NEAR_PLANE_PER_ALTITUDE * over_land_m);
    cumulus_frame frame = stage_begin_frame_in(set, canvas, &set->view, near_m);
    frame.camera_cut = trip->desc.has_jumped;

    lighting on_land = {.set = set};
    find_clip_from_eye(&frame, on_land.clip_from_eye);
    if (!tune(artist, set, sky->shadow_pass) || !tune(artist, set, sky->ground_environment.pass) ||
        !tune(artist, set, sky->flight_environment.pass) ||
        ((sky->has_terrain || is_flying) &&
         !render(set, sky->shadow_pass, &frame, &on_land.shadow))) {
        return false;
    }
    lighting on_jet = on_land;
    const double under_eye[3] = {set->view.position[0], LAND_LIGHT_ALTITUDE_M,
                                 set->view.position[2]};
    if ((sky->has_terrain &&
         !surroundings_light(&sky->ground_environment, frame, under_eye, &on_land)) ||
        (is_flying &&
         !surroundings_light(&sky->flight_environment, frame, flight_position(trip), &on_jet))) {
        return false;
    }

    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    if (is_flying) {
        aircraft_draw_opaque(&artist->jet, trip, &on_jet);
    }
    if (sky->has_terrain) {
        terrain_draw(&artist->hills, &on_land);
    }
    const bool is_drawn = draw_clouds(artist, sky, &frame);
    if (is_drawn && is_flying) {
        aircraft_draw_transparent(&artist->jet, trip, &on_jet);
    }
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    screen_show(&artist->display, &set->canvas);
    return is_drawn;
}
