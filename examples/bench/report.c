#include "report.h"

#include "arguments.h"
#include "json.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FIGURES = 32, LABEL_WIDTH = 36, MIN_COLUMN_WIDTH = 10 };

typedef struct figure {
    const char *key;   /* in JSON */
    const char *label; /* in the table */
    int decimals;      /* in the table */
    double value;
} figure;

/* The first with no key ends it. */
typedef struct figure_list {
    figure figures[MAX_FIGURES];
} figure_list;

static double megabytes(uint64_t bytes) {
    return (double)bytes * 1e-6;
}

static figure_list main_figures(const scene_result *scene) {
    const pass_cost *cost = &scene->cost;
    return (figure_list){{
        {"frame_ms", "Frame, median (ms)", 3, cost->times.frame_ms},
        {"frame_p99_ms", "  99th percentile", 3, cost->times.frame_p99_ms},
        {"weather_ms", "  weather", 3, scene->stages.weather_ms},
        {"light_ms", "  light", 3, scene->stages.light_ms},
        {"sky_ms", "  sky", 3, scene->stages.sky_ms},
        {"march_ms", "  march", 3, scene->stages.march_ms},
        {"resolve_ms", "  resolve", 3, scene->stages.resolve_ms},
        {"composite_ms", "  composite", 3, scene->stages.composite_ms},
        {"cpu_ms", "CPU time of the call (ms)", 3, cost->times.cpu_ms},
        {"samples_per_ray", "Samples per ray", 1, cost->work.samples_per_ray},
        {"lit_samples_per_ray", "  in cloud", 1, cost->work.lit_samples_per_ray},
        {"fetches_per_ray", "Fetches per ray", 1, cost->work.fetches_per_ray},
        {"psnr_db", "PSNR against reference (dB)", 1, scene->psnr_db},
        {"flicker", "Flicker (8-bit levels, RMS)", 2, scene->flicker_levels},
        {"cloud_percent", "Pixels with cloud (%)", 1, 100.0 * scene->cloud_share},
        {"gpu_memory_mb", "GPU memory (MB)", 1, megabytes(cost->memory.gpu_bytes)},
        {"gpu_field_mb", "  fields", 1, megabytes(cost->memory.gpu_field_bytes)},
        {"gpu_light_mb", "  light cache", 1, megabytes(cost->memory.gpu_light_bytes)},
        {"gpu_noise_mb", "  noise", 1, megabytes(cost->memory.gpu_noise_bytes)},
        {"gpu_pass_mb", "  pass", 1, megabytes(cost->memory.gpu_pass_bytes)},
        {"cpu_memory_mb", "CPU memory (MB)", 2, megabytes(cost->memory.cpu_bytes)},
        {"startup_ms", "Creating the context (ms)", 1, scene->startup_ms},
        {"load_ms", "Loading the scene (ms)", 1, scene->load_ms},
        {"tables_ms", "Building the sky's tables (ms)", 1, scene->tables_ms},
        {"first_frame_ms", "First frame (ms)", 1, cost->times.first_frame_ms},
    }};
}

static figure_list violent_figures(const scene_result *scene) {
    return (figure_list){{
        {"wire_psnr_db", "PSNR on the wires (dB)", 1, scene->wire_psnr_db},
        {"in_cloud_percent", "Flown inside cloud (%)", 0, 100.0 * scene->share_in_cloud},
    }};
}

static figure_list lighting_figures(const scene_result *scene) {
    const traced_comparison *lighting = &scene->lighting;
    return (figure_list){{
        {"lighting_error_percent", "Error against the path tracer (%)", 1,
         100.0 * lighting->error.absolute},
        {"lighting_bias_percent", "  in the mean", 1, 100.0 * lighting->error.bias},
        {"lighting_noise_percent", "  the tracer's own noise", 1, 100.0 * lighting->noise},
        {"trace_s", "  time to trace (s)", 1, lighting->trace_s},
    }};
}

static figure_list sequence_figures(const scene_result *scene) {
    return (figure_list){{
        {"sequences_ms", "Playing sequences, CPU mean (ms)", 3, scene->sequences.mean_ms},
        {"sequences_p99_ms", "  99th percentile", 3, scene->sequences.p99_ms},
    }};
}

static figure_list saving_figures(const scene_result *scene) {
    const pass_cost *no_skipping = &scene->no_skipping;
    const pass_cost *no_cache = &scene->no_light_cache;
    const double frame_ms = scene->cost.times.frame_ms;
    return (figure_list){{
        {"no_skipping_frame_ms", "With no skipping: frame (ms)", 3, no_skipping->times.frame_ms},
        {"skipping_speedup", "  times as long", 2, no_skipping->times.frame_ms / frame_ms},
        {"no_skipping_samples_per_ray", "  samples per ray", 1, no_skipping->work.samples_per_ray},
        {"no_skipping_change_percent", "  change in the picture (%)", 2,
         100.0 * scene->no_skipping_change},
        {"no_light_cache_frame_ms", "With no light cache: frame (ms)", 3, no_cache->times.frame_ms},
        {"light_cache_speedup", "  times as long", 2, no_cache->times.frame_ms / frame_ms},
        {"no_light_cache_samples_per_ray", "  samples per ray", 1, no_cache->work.samples_per_ray},
    }};
}

static int column_width(const scene_result *scene) {
    const int name_width = (int)strlen(scene->name);
    return name_width > MIN_COLUMN_WIDTH ? name_width : MIN_COLUMN_WIDTH;
}

static void print_rows(const report *results, figure_list (*figures_of)(const scene_result *)) {
    const figure_list first = figures_of(&results->scenes[0]);
    for (size_t row = 0; row < MAX_FIGURES && first.figures[row].key; ++row) {
        printf("\n%-*s", LABEL_WIDTH, first.figures[row].label);
        for (size_t index = 0; index < results->scene_count; ++index) {
            const scene_result *scene = &results->scenes[index];
            const figure_list list = figures_of(scene);
            printf(" %*.*f", column_width(scene), list.figures[row].decimals,
                   list.figures[row].value);
        }
    }
}

void report_print_table(const report *results) {
    const bench_options *options = results->options;
    printf("%s, timed by %s\n", results->renderer,
           results->software ? "the clock" : "GPU timestamps");
    printf("%dx%d, %d frames%s, with the camera%s moving\n", options->stage.width,
           options->stage.height, options->frames, options->violent ? " of the violent flight" : "",
           options->moving_sun ? ", wind and sun" : " and wind");
    printf("\n%-*s", LABEL_WIDTH, "Scene");
    for (size_t index = 0; index < results->scene_count; ++index) {
        printf(" %*s", column_width(&results->scenes[index]), results->scenes[index].name);
    }
    printf("\n%-*s", LABEL_WIDTH, "Quality");
    for (size_t index = 0; index < results->scene_count; ++index) {
        const scene_result *scene = &results->scenes[index];
        printf(" %*s", column_width(scene), quality_name(scene->quality));
    }
    print_rows(results, main_figures);
    if (options->violent) {
        print_rows(results, violent_figures);
    }
    if (options->traced_paths > 0) {
        print_rows(results, lighting_figures);
    }
    if (options->sequences) {
        print_rows(results, sequence_figures);
    }
    if (!options->quick) {
        print_rows(results, saving_figures);
    }
    putchar('\n');
}

static void print_members(figure_list list) {
    for (size_t index = 0; index < MAX_FIGURES && list.figures[index].key; ++index) {
        printf(",\n      \"%s\": ", list.figures[index].key);
        json_print_number(list.figures[index].value);
    }
}

void report_print_json(const report *results) {
    const bench_options *options = results->options;
    printf("{\n  \"renderer\": ");
    json_print_string(results->renderer);
    printf(",\n  \"timer\": \"%s\",\n", results->software ? "clock" : "timestamps");
    printf("  \"width\": %d,\n  \"height\": %d,\n  \"frames\": %d,\n", options->stage.width,
           options->stage.height, options->frames);
    printf("  \"lamps\": %d,\n", options->lamps);
    printf("  \"disturbers\": %d,\n", options->disturbers);
    printf("  \"volumes\": %d,\n", options->volumes);
    printf("  \"lighting\": %d,\n", options->traced_paths);
    printf("  \"transition\": %s,\n", options->transition ? "true" : "false");
    printf("  \"brush\": %s,\n", options->brush ? "true" : "false");
    printf("  \"violent\": %s,\n", options->violent ? "true" : "false");
    const char *separator = "";
    printf("  \"with\": [");
    for (int kind = 0; kind < EXTRA_COUNT; ++kind) {
        if (options->with[kind]) {
            printf("%s\"%s\"", separator, EXTRA_NAMES[kind]);
            separator = ", ";
        }
    }
    printf("],\n  \"moving_sun\": %s,\n  \"scenes\": [", options->moving_sun ? "true" : "false");
    for (size_t index = 0; index < results->scene_count; ++index) {
        const scene_result *scene = &results->scenes[index];
        printf("%s\n    {\n      \"name\": ", index > 0 ? "," : "");
        json_print_string(scene->name);
        printf(",\n      \"quality\": \"%s\"", quality_name(scene->quality));
        print_members(main_figures(scene));
        if (options->violent) {
            print_members(violent_figures(scene));
        }
        if (options->traced_paths > 0) {
            print_members(lighting_figures(scene));
        }
        if (options->sequences) {
            print_members(sequence_figures(scene));
        }
        if (!options->quick) {
            print_members(saving_figures(scene));
        }
        printf("\n    }");
    }
    printf("\n  ]\n}\n");
}

/* For a benchmark that has no scene. */
static void print_lone_list(const char *renderer, const char *key, figure_list list, bool as_json) {
    if (as_json) {
        printf("{\n  \"renderer\": ");
        json_print_string(renderer);
        printf(",\n  \"%s\":\n    {\n      \"timer\": \"clock\"", key);
        print_members(list);
        printf("\n    }\n}\n");
        return;
    }
    printf("%s, timed by the clock\n\n", renderer);
    for (const figure *row = list.figures; row->key; ++row) {
        printf("%-*s %*.*f\n", LABEL_WIDTH, row->label, MIN_COLUMN_WIDTH, row->decimals,
               row->value);
    }
}

void report_print_mesh(const char *renderer, const mesh_times *times, bool as_json) {
    const figure_list list = {{
        {"triangles", "Triangles", 0, times->triangles},
        {"first_ms", "First conversion (ms)", 1, times->first_ms},
        {"update_ms", "Update, median (ms)", 3, times->update_ms},
        {"update_p99_ms", "  99th percentile", 3, times->update_p99_ms},
        {"cpu_ms", "CPU time of the call (ms)", 3, times->cpu_ms},
        {"gpu_field_mb", "GPU memory: field (MB)", 1, megabytes(times->field_bytes)},
        {"gpu_scratch_mb", "  scratch, while it is updated", 1, megabytes(times->scratch_bytes)},
    }};
    print_lone_list(renderer, "mesh", list, as_json);
}

void report_print_loading(const char *renderer, const loading_times *times, bool as_json) {
    const figure_list list = {{
        {"shaders_ms", "Preparing shaders (ms)", 0, times->shaders_ms},
        {"shaders_stall_ms", "  the longest stall", 1, times->shaders_stall_ms},
        {"objects_ms", "Creating the sky (ms)", 1, times->objects_ms},
        {"clouds_ms", "Preparing clouds (ms)", 1, times->clouds_ms},
        {"clouds_stall_ms", "  the longest stall", 1, times->clouds_stall_ms},
        {"first_frame_ms", "First frame (ms)", 1, times->first_frame_ms},
    }};
    print_lone_list(renderer, "loading", list, as_json);
}
