#include "measure.h"

#include "brush.h"
#include "complain.h"
#include "course.h"
#include "flock.h"

#include <stdio.h>

static bool measure_cost(const flight *route, const cumulus_pass_desc *desc, pass_cost *cost) {
    const stage *set = route->set;
    cumulus_memory_init(&cost->memory, sizeof cost->memory);
    cumulus_pass *pass = NULL;
    const bool timed = stage_check(set, cumulus_pass_create(set->context, desc, &pass)) &&
                       time_frames(route, pass, &cost->times) &&
                       stage_check(set, cumulus_context_get_memory(set->context, &cost->memory));
    cumulus_pass_destroy(pass);
    return timed && count_work(route, desc, &cost->work);
}

static bool choose_stem(const stage *set, const bench_options *options, const char *name,
                        char stem[PATH_MAX]) {
    if (snprintf(stem, PATH_MAX, "%s/%s", options->save_folder, name) >= PATH_MAX) {
        return COMPLAIN("cannot save in %s: the name is too long", options->save_folder);
    }
    return check_saved_names(set, stem, options->frames);
}

static bool measure_picture(const flight *route, const cloudless *sky, const char *save_stem,
                            scene_result *result) {
    difference sums = {0};
    flicker changes = {0};
    if (!compare_with_reference(route, sky, save_stem, &sums, &changes)) {
        return false;
    }
    result->psnr_db = difference_psnr_db(&sums);
    result->wire_psnr_db = difference_wire_psnr_db(&sums);
    result->flicker_levels = flicker_levels(&changes);
    result->cloud_share = difference_cloud_share(&sums);
    return true;
}

static bool measure_savings(const flight *route, const cloudless *sky, scene_result *result) {
    cumulus_pass_desc no_skipping = route->set->pass_desc;
    no_skipping.skipping = 0;
    cumulus_pass_desc no_light_cache = route->set->pass_desc;
    no_light_cache.light_cache = 0;

    difference sums = {0};
    const bool measured = measure_cost(route, &no_skipping, &result->no_skipping) &&
                          measure_cost(route, &no_light_cache, &result->no_light_cache) &&
                          compare_with_no_skipping(route, sky, &sums);
    result->no_skipping_change = difference_relative(&sums);
    return measured;
}

static bool plan_flight(flight *route, transition *change, const stage *set,
                        const bench_options *options, scene_result *result) {
    if (!flight_plan(route, set, options->frames, options->moving_sun)) {
        return false;
    }
    if (options->transition) {
        route->style = FLIGHT_STRAIGHT;
        route->change = change;
    }
    if (options->violent) {
        route->style = FLIGHT_VIOLENT;
    }
    return (!options->transition || transition_plan(change, set)) &&
           (!options->violent ||
            (course_find(route, &result->share_in_cloud) && obstacles_create(&route->scenery)));
}

/* These lay things out along the world's own axes. */
static bool check_world(const stage *set, const bench_options *options) {
    const bool needs_flat =
        options->violent || options->lamps > 0 || options->disturbers > 0 || options->volumes > 0;
    return !needs_flat || !level_is_centred(set->context) ||
           COMPLAIN(
               "--violent, --lamps, --disturbers and --volumes need a flat or an anchored world");
}

static bool add_brush(extras *asked, const stage *set) {
    asked->painted = cumulus_scene_weather(set->scene);
    return brush_add(set);
}

bool measure_scene(const char *path, const bench_options *options, scene_result *result) {
    stage set;
    flight route = {0};
    transition change;
    cloudless sky = {0};
    const bool opened = stage_open(&set, path, &options->stage);
    set.pass_desc.measure = CUMULUS_MEASURE_NOTHING;
    result->quality = set.pass_desc.quality;
    result->startup_ms = set.startup_ms;
    result->load_ms = set.load_ms;

    char stem[PATH_MAX];
    const bool measured =
        opened && check_world(&set, options) &&
        (!options->save_folder || choose_stem(&set, options, result->name, stem)) &&
        (options->volumes == 0 || (remove_clouds(&set) && flock_add(&set, options->volumes))) &&
        plan_flight(&route, &change, &set, options, result) &&
        lamps_add(&route.added, &set, options->lamps) &&
        traffic_add(&route.flying, &set, options->disturbers) &&
        extras_add(&route.asked, &set, options->with) &&
        (!options->brush || add_brush(&route.asked, &set)) &&
        measure_cost(&route, &set.pass_desc, &result->cost) &&
        time_stages(&route, &result->stages) &&
        (!options->sequences || time_sequences(&route, &result->sequences)) &&
        cloudless_open(&sky, path, &options->stage, &route) &&
        measure_picture(&route, &sky, options->save_folder ? stem : NULL, result) &&
        (options->quick || measure_savings(&route, &sky, result)) &&
        (options->traced_paths == 0 ||
         compare_with_path_tracer(&route, &sky, options->traced_paths, &result->lighting)) &&
        time_tables(&set, &result->tables_ms);
    extras_remove(&route.asked);
    cloudless_close(&sky);
    obstacles_destroy(&route.scenery);
    stage_close(&set);
    return measured;
}
