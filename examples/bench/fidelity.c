#include "fidelity.h"

#include "clock.h"
#include "complain.h"
#include "picture_file.h"

#include <limits.h>
#include <stdio.h>

/* A reference frame is slow, and neighbouring ones say little that is new. The violent flight's
 * views differ more. */
enum { MAX_COMPARISONS = 4, MAX_VIOLENT_COMPARISONS = 10, FRAMES_PER_COMPARISON = 8 };
enum { SAVED_FRAMES = 4 };

typedef struct comparison {
    const flight *route;
    const cloudless *sky;
    const char *save_stem;
    cumulus_pass *pass;
    cumulus_pass *reference_pass;
    picture image_before;
    picture image;
    picture reference;
    difference *sums;
    flicker *changes;
} comparison;

static bool add_difference(const cloudless *sky, int index, picture *image,
                           const picture *reference, difference *sums) {
    picture empty_sky = {0};
    const bool drawn = cloudless_draw(sky, index, &empty_sky);
    if (drawn) {
        difference_add(sums, image, reference, &empty_sky);
    }
    picture_destroy(&empty_sky);
    return drawn;
}

static const char REFERENCE_SUFFIX[] = "_reference";

static bool name_picture(const char *stem, int index, const char *suffix, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%s_%04d%s.png", stem, index, suffix) < PATH_MAX ||
           COMPLAIN("cannot save under %s: the name is too long", stem);
}

static bool save(const picture *image, const char *stem, int index, const char *suffix) {
    char path[PATH_MAX];
    return name_picture(stem, index, suffix, path) && picture_file_write(image, path);
}

bool check_saved_names(const stage *set, const char *stem, int frames) {
    for (int index = frames > SAVED_FRAMES ? frames - SAVED_FRAMES : 0; index < frames; ++index) {
        char path[PATH_MAX];
        if (!name_picture(stem, index, "", path) || !stage_check_output(set, path) ||
            !name_picture(stem, index, REFERENCE_SUFFIX, path) || !stage_check_output(set, path)) {
            return false;
        }
    }
    return true;
}

static bool is_compared(const flight *route, int index) {
    const int frames = route->frames;
    const int most = route->style == FLIGHT_VIOLENT ? MAX_VIOLENT_COMPARISONS : MAX_COMPARISONS;
    const int wanted = (frames + FRAMES_PER_COMPARISON - 1) / FRAMES_PER_COMPARISON;
    const int count = wanted < most ? wanted : most;
    return (index + 1) * count / frames != index * count / frames;
}

/* Draws the frame's reference, and turns `image` into the picture of its errors. */
static bool find_errors(comparison *state, int index, picture *image, difference *sums) {
    return flight_draw(state->route, state->reference_pass, index, index) &&
           picture_read(&state->reference, &state->route->set->canvas) &&
           add_difference(state->sky, index, image, &state->reference, sums);
}

/* A reference brings the light cache up to date for every pass, so none is drawn between the two
 * frames whose flicker is measured. */
static bool compare_frame(comparison *state, int index) {
    const flight *route = state->route;
    const target *canvas = &route->set->canvas;
    const bool saved = state->save_stem && index >= route->frames - SAVED_FRAMES;
    const bool compared = is_compared(route, index);
    if ((compared && !picture_read(&state->image_before, canvas)) ||
        !flight_draw(route, state->pass, index, index) ||
        ((compared || saved) && !picture_read(&state->image, canvas)) ||
        (saved && !save(&state->image, state->save_stem, index, ""))) {
        return false;
    }
    if (!compared) {
        return true;
    }
    difference unused = {0};
    if (!find_errors(state, index - 1, &state->image_before, &unused) ||
        !find_errors(state, index, &state->image, state->sums)) {
        return false;
    }
    const cumulus_scene_view view_before = flight_view_at(route, index - 1);
    const cumulus_scene_view view = flight_view_at(route, index);
    flicker_add(state->changes, &state->image_before, &view_before, &state->image, &view);
    return !saved || save(&state->reference, state->save_stem, index, REFERENCE_SUFFIX);
}

bool compare_with_reference(const flight *route, const cloudless *sky, const char *save_stem,
                            difference *sums, flicker *changes) {
    const stage *set = route->set;
    cumulus_pass_desc reference = set->pass_desc;
    reference.quality = CUMULUS_QUALITY_REFERENCE;

    comparison state = {
        .route = route, .sky = sky, .save_stem = save_stem, .sums = sums, .changes = changes};
    bool compared =
        stage_check(set, cumulus_pass_create(set->context, &set->pass_desc, &state.pass)) &&
        stage_check(set, cumulus_pass_create(set->context, &reference, &state.reference_pass)) &&
        flight_draw(route, state.pass, -stage_frames_to_settle(&set->pass_desc), -1);
    for (int index = 0; compared && index < route->frames; ++index) {
        compared = compare_frame(&state, index);
    }
    picture_destroy(&state.image_before);
    picture_destroy(&state.image);
    picture_destroy(&state.reference);
    cumulus_pass_destroy(state.pass);
    cumulus_pass_destroy(state.reference_pass);
    return compared;
}

/* Frame 0, held until the history has settled. */
static bool draw_first_frame(const flight *route, const cumulus_pass_desc *desc, picture *image) {
    const stage *set = route->set;
    cumulus_pass *pass = NULL;
    bool drawn = stage_check(set, cumulus_pass_create(set->context, desc, &pass));
    for (int frame = 0; drawn && frame < stage_frames_to_settle(desc); ++frame) {
        drawn = flight_draw(route, pass, 0, 0);
    }
    cumulus_pass_destroy(pass);
    return drawn && picture_read(image, &set->canvas);
}

bool compare_with_no_skipping(const flight *route, const cloudless *sky, difference *sums) {
    const stage *set = route->set;
    cumulus_pass_desc no_skipping = set->pass_desc;
    no_skipping.skipping = 0;

    picture image = {0};
    picture reference = {0};
    const bool compared = draw_first_frame(route, &no_skipping, &reference) &&
                          draw_first_frame(route, &set->pass_desc, &image) &&
                          add_difference(sky, 0, &image, &reference, sums);
    picture_destroy(&image);
    picture_destroy(&reference);
    return compared;
}

static bool add_paths(const flight *route, cumulus_pass *pass, int paths, picture *image) {
    while (paths > 0) {
        if (!stage_batch_paths(route->set, pass, &paths) || !flight_draw(route, pass, 0, 0)) {
            return false;
        }
    }
    return picture_read(image, &route->set->canvas);
}

bool compare_with_path_tracer(const flight *route, const cloudless *sky, int paths,
                              traced_comparison *result) {
    const stage *set = route->set;
    cumulus_pass_desc desc = set->pass_desc;
    desc.quality = CUMULUS_QUALITY_PATH_TRACED;
    cumulus_pass *pass = NULL;
    picture image = {0};
    picture half_traced = {0};
    picture traced = {0};
    picture empty_sky = {0};
    bool compared = draw_first_frame(route, &set->pass_desc, &image) &&
                    cloudless_draw(sky, 0, &empty_sky) &&
                    stage_check(set, cumulus_pass_create(set->context, &desc, &pass));
    const double start_ms = clock_ms();
    compared = compared && add_paths(route, pass, paths / 2, &half_traced) &&
               add_paths(route, pass, paths - paths / 2, &traced);
    if (compared) {
        result->trace_s = 1e-3 * (clock_ms() - start_ms);
        result->error = lighting_error_of(&image, &traced, &empty_sky);
        /* The mean of half of the paths is as far from that of all as that is from the truth. */
        result->noise = lighting_error_of(&half_traced, &traced, &empty_sky).absolute;
    }
    cumulus_pass_destroy(pass);
    picture_destroy(&image);
    picture_destroy(&half_traced);
    picture_destroy(&traced);
    picture_destroy(&empty_sky);
    return compared;
}
