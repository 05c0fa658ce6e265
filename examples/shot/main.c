/* cumulus-shot renders a scene file to a picture or a sequence of them, with no window. */
#include "arguments.h"
#include "complain.h"
#include "headless.h"
#include "picture_file.h"
#include "progress.h"
#include "sequence.h"
#include "stage.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_TRACED_FRAMES = 1024 };

static const char USAGE[] =
    "Usage: cumulus-shot SCENE.ini -o OUT.png|OUT.pfm [OPTION...]\n"
    "Renders a scene with no window, on a GPU if there is one, else in software.\n"
    "\n"
    "  -o, --output FILE  a .png is tone-mapped; a .pfm is the linear framebuffer\n"
    "  --size WxH         pixels (default: 1280x720)\n"
    "  --frames N         frames of the still scene to accumulate (default: 32, 1 at\n"
    "                     reference quality, or 1024 at path_traced, where each is a path\n"
    "                     for every pixel)\n"
    "  --quality NAME     low, medium, high, reference or path_traced (default: the scene's,\n"
    "                     or medium)\n"
    "  --debug-view NAME  none, direct, in_scattering, ambient, distance, profile,\n"
    "                     detail_type, density_scale or light_cache\n"
    "  --verbose          name the renderer on standard error\n"
    "  --version          show the version of the library\n"
    "  -h, --help         show this text\n"
    "\n"
    "A sequence needs # for the number in its name, as in -o sky-####.png:\n"
    "  --sequence N          pictures to render, numbered from 0\n"
    "  --fps RATE            pictures for each second of the scene's clock (default: 30)\n"
    "  --end-position X,Y,Z  where the camera is in the last picture (default: it stays)\n"
    "  --end-target X,Y,Z    what it looks at then (default: it keeps its direction)\n";

typedef struct shot_request {
    const char *scene_path;
    const char *output_path;
    stage_options options;
    int frames;    /* 0: as many as it takes */
    sequence film; /* with a count of 0 for a single picture */
    bool has_rate;
    bool verbose;
    int question; /* 'h' or 'V', or 0 to get to work */
} shot_request;

static bool apply_flag(int flag, const char *value, shot_request *request) {
    switch (flag) {
    case 'o':
        request->output_path = value;
        return true;
    case 's':
        return parse_size(value, &request->options.width, &request->options.height);
    case 'f':
        return parse_frames(value, &request->frames);
    case 'q':
        return parse_quality(value, &request->options.quality);
    case 'd':
        return parse_debug_view(value, &request->options.debug_view);
    case 'n':
        return parse_pictures(value, &request->film.count);
    case 'r':
        request->has_rate = true;
        return parse_rate(value, &request->film.pictures_per_second);
    case 'p':
        request->film.has_end_position = true;
        return parse_point("--end-position", value, request->film.end_position);
    case 't':
        request->film.has_end_target = true;
        return parse_point("--end-target", value, request->film.end_target);
    case 'v':
        request->verbose = true;
        return true;
    case 'h':
    case 'V':
        request->question = flag;
        return true;
    default:
        return false; /* getopt_long has said why */
    }
}

static bool parse_command_line(int count, char **words, shot_request *request) {
    static const struct option flags[] = {{"output", required_argument, NULL, 'o'},
                                          {"size", required_argument, NULL, 's'},
                                          {"frames", required_argument, NULL, 'f'},
                                          {"quality", required_argument, NULL, 'q'},
                                          {"debug-view", required_argument, NULL, 'd'},
                                          {"sequence", required_argument, NULL, 'n'},
                                          {"fps", required_argument, NULL, 'r'},
                                          {"end-position", required_argument, NULL, 'p'},
                                          {"end-target", required_argument, NULL, 't'},
                                          {"verbose", no_argument, NULL, 'v'},
                                          {"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, 'V'},
                                          {NULL, 0, NULL, 0}};
    for (int flag = 0; (flag = getopt_long(count, words, "o:h", flags, NULL)) != -1;) {
        if (!apply_flag(flag, optarg, request)) {
            return false;
        }
    }
    if (request->question) {
        return true;
    }
    if (count - optind != 1) {
        return COMPLAIN("name one scene file, not %d", count - optind);
    }
    request->scene_path = words[optind];
    if (!request->output_path) {
        return COMPLAIN("name the picture with -o OUT.png or -o OUT.pfm");
    }
    if (!picture_file_check_ending(request->output_path)) {
        return false;
    }
    const sequence *film = &request->film;
    if (film->count == 0) {
        return !(request->has_rate || film->has_end_position || film->has_end_target) ||
               COMPLAIN("--fps, --end-position and --end-target need --sequence");
    }
    char path[PATH_MAX];
    return sequence_name(request->output_path, 0, path);
}

static bool check_outputs(const shot_request *request) {
    for (int index = 0; index < request->film.count; ++index) {
        char path[PATH_MAX];
        if (!sequence_name(request->output_path, index, path) || !picture_file_check(path)) {
            return false;
        }
    }
    return request->film.count > 0 || picture_file_check(request->output_path);
}

static bool settle(const stage *set, const shot_request *request, cumulus_pass *pass) {
    const int frames =
        request->frames > 0 ? request->frames : stage_frames_to_settle(&set->pass_desc);
    bool drawn = true;
    for (int index = 0; drawn && index < frames; ++index) {
        drawn = stage_draw_still(set, pass);
    }
    return drawn;
}

/* It traces the paths of all the frames in batches, which gives the same picture sooner. */
static bool trace(const stage *set, const shot_request *request, cumulus_pass *pass) {
    const int frames = request->frames > 0 ? request->frames : USUAL_TRACED_FRAMES;
    int paths_left = frames * (int)set->pass_desc.paths_per_frame;
    const bool shows_progress = request->film.count == 0 && isatty(STDERR_FILENO);
    progress meter = {0};
    if (shows_progress) {
        meter = progress_start((paths_left + PATHS_PER_BATCH - 1) / PATHS_PER_BATCH);
    }
    for (int batch = 1; paths_left > 0; ++batch) {
        if (!stage_batch_paths(set, pass, &paths_left) || !stage_draw_still(set, pass)) {
            return false;
        }
        if (shows_progress) {
            progress_report(&meter, batch);
        }
    }
    return true;
}

static bool take_picture(const stage *set, const shot_request *request, const char *path) {
    const bool is_traced = set->pass_desc.quality == CUMULUS_QUALITY_PATH_TRACED;
    cumulus_pass *pass = NULL;
    picture image = {0};
    const bool taken =
        stage_check(set, cumulus_pass_create(set->context, &set->pass_desc, &pass)) &&
        (is_traced ? trace(set, request, pass) : settle(set, request, pass)) &&
        picture_read(&image, &set->canvas) && picture_file_write(&image, path);
    picture_destroy(&image);
    cumulus_pass_destroy(pass);
    return taken;
}

static bool take_sequence(stage *set, const shot_request *request) {
    sequence route = request->film;
    const level_frame file = level_frame_of_scene(set->context);
    level_point_to_world(&file, route.end_position);
    level_point_to_world(&file, route.end_target);
    const sequence *film = &route;
    const cumulus_scene_view first = set->view;
    /* A bad route or name is refused before any picture is replaced. */
    for (int index = 0; index < film->count; ++index) {
        char path[PATH_MAX];
        if (!sequence_view(film, &first, index, &set->view) ||
            !sequence_name(request->output_path, index, path) || !stage_check_output(set, path)) {
            return false;
        }
    }
    progress meter = progress_start(film->count);
    for (int index = 0; index < film->count; ++index) {
        char path[PATH_MAX];
        if (!sequence_name(request->output_path, index, path) ||
            !sequence_view(film, &first, index, &set->view) || !take_picture(set, request, path)) {
            return false;
        }
        progress_report(&meter, index + 1);
    }
    return true;
}

static bool take_shot(const shot_request *request) {
    headless gl;
    if (!headless_create(&gl, NULL)) {
        return COMPLAIN("%s", gl.error);
    }
    if (request->verbose) {
        warnx("rendering with %s, OpenGL %s", (const char *)glGetString(GL_RENDERER),
              (const char *)glGetString(GL_VERSION));
    }
    stage set;
    const bool taken =
        stage_open(&set, request->scene_path, &request->options) &&
        (request->film.count > 0 ? take_sequence(&set, request)
                                 : stage_check_output(&set, request->output_path) &&
                                       take_picture(&set, request, request->output_path));
    stage_close(&set);
    headless_destroy(&gl);
    return taken;
}

int main(int argc, char **argv) {
    shot_request request = {.options = {.width = 1280,
                                        .height = 720,
                                        .colour_format = GL_RGBA32F,
                                        .quality = AS_THE_SCENE_SAYS,
                                        .debug_view = AS_THE_SCENE_SAYS},
                            .film = {.pictures_per_second = 30.0}};
    if (!parse_command_line(argc, argv, &request)) {
        fputs("Try 'cumulus-shot --help'.\n", stderr);
        return EXIT_USAGE;
    }
    if (request.question) {
        answer_flag(request.question, USAGE);
        return EXIT_SUCCESS;
    }
    return check_outputs(&request) && take_shot(&request) ? EXIT_SUCCESS : EXIT_FAILURE;
}
