/* cumulus-bench measures what scenes cost and how well they are drawn, with no window. */
#include "arguments.h"
#include "complain.h"
#include "headless.h"
#include "loading_timing.h"
#include "mesh_timing.h"
#include "report.h"
#include "scenes.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char USAGE[] =
    "Usage: cumulus-bench [SCENE.ini...] [OPTION...]\n"
    "Flies through each scene (default: far, close and inside) at 50 m/s, drawing into an\n"
    "RGBA16F framebuffer with a depth texture, and reports time, work, memory, PSNR and\n"
    "flicker.\n"
    "\n"
    "  --size WxH      pixels (default: 1920x1080)\n"
    "  --frames N      frames to time, at 60 a second (default: 360, one loop of the flight)\n"
    "  --quality NAME  low, medium, high, reference or path_traced (default: the scene's,\n"
    "                  or medium)\n"
    "  --violent       fly through the cloud at 250 m/s, turning 90 degrees a second, past\n"
    "                  masts and wires\n"
    "  --moving-sun    turn the sun as well, by 2 degrees a second\n"
    "  --lamps N       add N moving point, spot and area lights before the camera\n"
    "  --disturbers N  add N objects of 900 triangles that fly through the cloud ahead\n"
    "  --volumes N     draw N generated clouds in place of the scene's; any N covers about\n"
    "                  the same part of the screen\n"
    "  --transition    change the weather to another preset and back, and fly straight\n"
    "                  ahead at 250 m/s\n"
    "  --brush         repaint 64x64 texels of the first layer's map in each timed frame\n"
    "  --sequences     also fly in real time, and time the calls that play numbered files\n"
    "  --with NAME     add to each timed frame: shadow, environment, textures, queries,\n"
    "                  samples or motion; it may be given more than once\n"
    "  --lighting N    also compare the first frame with one of N traced paths a pixel\n"
    "  --quick         leave out what skipping and the light cache save\n"
    "  --save FOLDER   write the last four frames and the last one's reference as PNGs\n"
    "  --mesh N        instead of any scene, time a mesh of about N triangles becoming a\n"
    "                  cloud of 128x128x128 cells, once in each frame\n"
    "  --loading WAY   instead of any scene, time loading the default sky, with its shaders\n"
    "                  compiled 'here' or on another 'thread'\n"
    "  --json          print JSON instead of a table\n"
    "  --version       show the version of the library\n"
    "  -h, --help      show this text\n"
    "\n"
    "With no GPU, try --size 160x90 --frames 8 --quick.\n";

typedef struct bench_request {
    char **scene_paths;
    size_t scene_count;
    bench_options options;
    int mesh_triangles; /* or 0 */
    loading_way loading;
    bool json;
    int question; /* 'h' or 'V', or 0 to get to work */
} bench_request;

static bool apply_flag(int flag, const char *value, bench_request *request) {
    bench_options *options = &request->options;
    switch (flag) {
    case 's':
        return parse_size(value, &options->stage.width, &options->stage.height);
    case 'f':
        return parse_frames(value, &options->frames);
    case 'q':
        return parse_quality(value, &options->stage.quality);
    case 'm':
        options->moving_sun = true;
        return true;
    case 'l':
        return parse_lamps(value, &options->lamps);
    case 'd':
        return parse_disturbers(value, &options->disturbers);
    case 'o':
        return parse_volumes(value, &options->volumes);
    case 'r':
        options->transition = true;
        return true;
    case 'b':
        options->brush = true;
        return true;
    case 'e':
        options->sequences = true;
        return true;
    case 'x':
        options->violent = true;
        return true;
    case 'p':
        return parse_paths(value, &options->traced_paths);
    case 'w':
        return extras_choose(value, options->with);
    case 'k':
        options->quick = true;
        return true;
    case 'v':
        options->save_folder = value;
        return true;
    case 't':
        return parse_triangles(value, &request->mesh_triangles);
    case 'g':
        return parse_loading_way(value, &request->loading);
    case 'j':
        request->json = true;
        return true;
    case 'h':
    case 'V':
        request->question = flag;
        return true;
    default:
        return false; /* getopt_long has said why */
    }
}

/* For a flag that takes the place of the scenes. `stray` names another that may not go with it. */
static bool check_alone(const bench_request *request, const char *flag, const char *allowed,
                        const char *stray) {
    if (stray) {
        return COMPLAIN("%s goes only with %s and --json, not --%s", flag, allowed, stray);
    }
    return request->scene_count == 0 ||
           COMPLAIN("%s takes no scene, but %s is named", flag, request->scene_paths[0]);
}

static bool parse_command_line(int count, char **words, bench_request *request) {
    static const struct option flags[] = {{"size", required_argument, NULL, 's'},
                                          {"frames", required_argument, NULL, 'f'},
                                          {"quality", required_argument, NULL, 'q'},
                                          {"moving-sun", no_argument, NULL, 'm'},
                                          {"lamps", required_argument, NULL, 'l'},
                                          {"disturbers", required_argument, NULL, 'd'},
                                          {"volumes", required_argument, NULL, 'o'},
                                          {"transition", no_argument, NULL, 'r'},
                                          {"quick", no_argument, NULL, 'k'},
                                          {"save", required_argument, NULL, 'v'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, 'V'},
                                          {"mesh", required_argument, NULL, 't'},
                                          {"with", required_argument, NULL, 'w'},
                                          {"violent", no_argument, NULL, 'x'},
                                          {"lighting", required_argument, NULL, 'p'},
                                          {"brush", no_argument, NULL, 'b'},
                                          {"sequences", no_argument, NULL, 'e'},
                                          {"loading", required_argument, NULL, 'g'},
                                          {NULL, 0, NULL, 0}};
    const char *not_for_mesh = NULL;
    const char *not_for_loading = NULL;
    for (int flag = 0, index = 0; (flag = getopt_long(count, words, "h", flags, &index)) != -1;) {
        if (!apply_flag(flag, optarg, request)) {
            return false;
        }
        not_for_mesh = strchr("tfjhV", flag) ? not_for_mesh : flags[index].name;
        not_for_loading = strchr("gsjhV", flag) ? not_for_loading : flags[index].name;
    }
    request->scene_paths = words + optind;
    request->scene_count = (size_t)(count - optind);
    return (request->mesh_triangles == 0 ||
            check_alone(request, "--mesh", "--frames", not_for_mesh)) &&
           (request->loading == LOADING_UNTIMED ||
            check_alone(request, "--loading", "--size", not_for_loading));
}

/* Finds what mistakes it can before minutes are spent on the scenes ahead of them. */
static bool prepare_scenes(const bench_request *request, scene_result *scenes) {
    for (size_t index = 0; index < request->scene_count; ++index) {
        const char *path = request->scene_paths[index];
        if (access(path, R_OK) != 0) {
            return COMPLAIN("cannot read %s: %s", path, strerror(errno));
        }
        name_scene(path, scenes[index].name);
        for (size_t other = 0; request->options.save_folder && other < index; ++other) {
            if (strcmp(scenes[other].name, scenes[index].name) == 0) {
                return COMPLAIN("--save would give the pictures of %s and %s the same names",
                                request->scene_paths[other], path);
            }
        }
    }
    return true;
}

static bool prepare_folder(const char *folder) {
    struct stat status;
    if ((mkdir(folder, 0777) != 0 && errno != EEXIST) || stat(folder, &status) != 0 ||
        access(folder, W_OK) != 0) {
        return COMPLAIN("cannot save in %s: %s", folder, strerror(errno));
    }
    return S_ISDIR(status.st_mode) || COMPLAIN("cannot save in %s: %s", folder, strerror(ENOTDIR));
}

static bool finish_report(void) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           COMPLAIN("cannot write the report: %s", strerror(errno));
}

static bool print_report(const bench_request *request, const scene_result *scenes) {
    const report results = {.renderer = (const char *)glGetString(GL_RENDERER),
                            .software = headless_is_software(),
                            .options = &request->options,
                            .scenes = scenes,
                            .scene_count = request->scene_count};
    if (request->json) {
        report_print_json(&results);
    } else {
        report_print_table(&results);
    }
    return finish_report();
}

static bool run_mesh_benchmark(const bench_request *request) {
    headless gl = {0};
    mesh_times times;
    const bool done = (headless_create(&gl, NULL) || COMPLAIN("%s", gl.error)) &&
                      time_mesh(request->mesh_triangles, request->options.frames, &times);
    if (done) {
        report_print_mesh((const char *)glGetString(GL_RENDERER), &times, request->json);
    }
    headless_destroy(&gl);
    return done && finish_report();
}

static bool run_loading_benchmark(const bench_request *request) {
    const stage_options *canvas = &request->options.stage;
    headless gl = {0};
    loading_times times = {0};
    const bool done = (headless_create(&gl, NULL) || COMPLAIN("%s", gl.error)) &&
                      time_loading(request->loading, canvas->width, canvas->height, &times);
    if (done) {
        report_print_loading((const char *)glGetString(GL_RENDERER), &times, request->json);
    }
    headless_destroy(&gl);
    return done && finish_report();
}

static bool run_benchmark(const bench_request *request) {
    scene_result *scenes = calloc(request->scene_count, sizeof *scenes);
    if (!scenes) {
        return COMPLAIN("no memory for %zu scenes", request->scene_count);
    }
    const char *folder = request->options.save_folder;
    headless gl = {0};
    bool done = prepare_scenes(request, scenes) && (!folder || prepare_folder(folder)) &&
                (headless_create(&gl, NULL) || COMPLAIN("%s", gl.error));
    for (size_t index = 0; done && index < request->scene_count; ++index) {
        done = measure_scene(request->scene_paths[index], &request->options, &scenes[index]);
    }
    done = done && print_report(request, scenes);
    headless_destroy(&gl);
    free(scenes);
    return done;
}

int main(int argc, char **argv) {
    bench_request request = {.options = {.stage = {.width = 1920,
                                                   .height = 1080,
                                                   .colour_format = GL_RGBA16F,
                                                   .quality = AS_THE_SCENE_SAYS,
                                                   .debug_view = AS_THE_SCENE_SAYS},
                                         .frames = FRAMES_PER_LOOP}};
    if (!parse_command_line(argc, argv, &request)) {
        fputs("Try 'cumulus-bench --help'.\n", stderr);
        return EXIT_USAGE;
    }
    if (request.question) {
        answer_flag(request.question, USAGE);
        return EXIT_SUCCESS;
    }
    if (request.mesh_triangles > 0) {
        return run_mesh_benchmark(&request) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (request.loading != LOADING_UNTIMED) {
        return run_loading_benchmark(&request) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    char standard[STANDARD_SCENE_COUNT][PATH_MAX];
    char *standard_paths[STANDARD_SCENE_COUNT] = {standard[0], standard[1], standard[2]};
    if (request.scene_count == 0) {
        if (!find_standard_scenes(standard)) {
            return EXIT_FAILURE;
        }
        request.scene_paths = standard_paths;
        request.scene_count = STANDARD_SCENE_COUNT;
    }
    return run_benchmark(&request) ? EXIT_SUCCESS : EXIT_FAILURE;
}
