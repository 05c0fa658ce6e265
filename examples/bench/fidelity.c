#include "fidelity.h"

#include "complain.h"
#include "picture_file.h"

#include <limits.h>
#include <stdio.h>

/* A reference frame is slow, and neighbouring ones say little that is new. */
enum { MAX_COMPARISONS = 4, FRAMES_PER_COMPARISON = 8, SAVED_FRAMES = 4 };

typedef struct comparison {
    const flight *route;
    const cloudless *sky;
    const char *save_stem;
    cumulus_pass *pass;
    cumulus_pass *reference_pass;
    picture image;
    picture reference;
} comparison;

static bool add_difference(const cloudless *sky, int index, const picture *image,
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

static bool is_compared(int index, int frames) {
    const int wanted = (frames + FRAMES_PER_COMPARISON - 1) / FRAMES_PER_COMPARISON;
    const int count = wanted < MAX_COMPARISONS ? wanted : MAX_COMPARISONS;
    return (index + 1) * count / frames != index * count / frames;
}

static bool compare_frame(comparison *state, int index, difference *sums) {
    const flight *route = state->route;
    const target *canvas = &route->set->canvas;
    const bool saved = state->save_stem && index >= route->frames - SAVED_FRAMES;
    if (!flight_draw(route, state->pass, index, index)) {
        return false;
    }
    if (saved && !(picture_read(&state->image, canvas) &&
                   save(&state->image, state->save_stem, index, ""))) {
        return false;
    }
    if (!is_compared(index, route->frames)) {
        return true;
    }
    if (!picture_read(&state->image, canvas) ||
        !flight_draw(route, state->reference_pass, index, index) ||
        !picture_read(&state->reference, canvas) ||
        !add_difference(state->sky, index, &state->image, &state->reference, sums)) {
        return false;
    }
    return !saved || save(&state->reference, state->save_stem, index, REFERENCE_SUFFIX);
}

bool compare_with_reference(const flight *route, const cloudless *sky, const char *save_stem,
                            difference *sums) {
    const stage *set = route->set;
    cumulus_pass_desc reference = set->pass_desc;
    reference.quality = CUMULUS_QUALITY_REFERENCE;

    comparison state = {.route = route, .sky = sky, .save_stem = save_stem};
    bool compared =
        stage_check(set, cumulus_pass_create(set->context, &set->pass_desc, &state.pass)) &&
        stage_check(set, cumulus_pass_create(set->context, &reference, &state.reference_pass)) &&
        flight_draw(route, state.pass, -stage_frames_to_settle(&set->pass_desc), -1);
    for (int index = 0; compared && index < route->frames; ++index) {
        compared = compare_frame(&state, index, sums);
    }
    picture_destroy(&state.image);
    picture_destroy(&state.reference);
    cumulus_pass_destroy(state.pass);
    cumulus_pass_destroy(state.reference_pass);
    return compared;
}

bool compare_with_no_skipping(const flight *route, const cloudless *sky, difference *sums) {
    const stage *set = route->set;
    const int frames = stage_frames_to_settle(&set->pass_desc);
    cumulus_pass_desc no_skipping = set->pass_desc;
    no_skipping.skipping = 0;

    picture image = {0};
    picture reference = {0};
    const bool compared =
        flight_place_sun(route, 0) && stage_draw_still(set, &no_skipping, frames) &&
        picture_read(&reference, &set->canvas) && stage_draw_still(set, &set->pass_desc, frames) &&
        picture_read(&image, &set->canvas) && add_difference(sky, 0, &image, &reference, sums);
    picture_destroy(&image);
    picture_destroy(&reference);
    return compared;
}
