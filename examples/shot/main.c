/* cumulus-shot renders a scene file to a picture or a sequence of them, with no window. */
#include "arguments.h"
#include "complain.h"
#include "headless.h"
#include "headroom.h"
#include "panorama.h"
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
    "Usage: cumulus-shot SCENE.ini -o OUT.png|OUT.exr|OUT.pfm [OPTION...]\n"
    "Renders a scene with no window, on a GPU if there is one, else in software.\n"
    "\n"
    "  -o, --output FILE  a .png is tone-mapped; an .exr or a .pfm is linear radiance\n"
    "  --size WxH         pixels (default: 1280x720, or 2048x1024 for a panorama)\n"
    "  --panorama         all directions from the camera, as an equirectangular picture with\n"
    "                     east in the middle; it is twice as wide as high\n"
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
    stage_options options; /* its size is the picture's, or a face's of a panorama */
    int width;             /* of the file; 0 until it is chosen */
    int height;
    bool is_panorama;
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
        return parse_size(value, &request->width, &request->height);
    case 'P':
        request->is_panorama = true;
        return true;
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

static bool choose_size(shot_request *request) {
    if (request->width == 0) {
        request->width = request->is_panorama ? 2048 : 1280;
        request->height = request->is_panorama ? 1024 : 720;
    }
    const int side = panorama_face_side(request->width);
    request->options.width = request->is_panorama ? side : request->width;
    request->options.height = request->is_panorama ? side : request->height;
    return !request->is_panorama || request->width == 2 * request->height ||
           COMPLAIN("--size is %dx%d, but a panorama is twice as wide as high, like 2048x1024",
                    request->width, request->height);
}

static bool parse_command_line(int count, char **words, shot_request *request) {
    static const struct option flags[] = {{"output", required_argument, NULL, 'o'},
                                          {"size", required_argument, NULL, 's'},
                                          {"panorama", no_argument, NULL, 'P'},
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
        return COMPLAIN("name the picture with -o OUT.png, -o OUT.exr or -o OUT.pfm");
    }
    if (!picture_file_check_ending(request->output_path) || !choose_size(request)) {
        return false;
    }
    const sequence *film = &request->film;
    if (request->is_panorama && film->has_end_target) {
        return COMPLAIN("a panorama looks in all directions, so it takes no --end-target");
    }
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

static int paths_for(const stage *set, const shot_request *request) {
    return (request->frames > 0 ? request->frames : USUAL_TRACED_FRAMES) *
           (int)set->pass_desc.paths_per_frame;
}

static bool is_traced(const stage *set) {
    return set->pass_desc.quality == CUMULUS_QUALITY_PATH_TRACED;
}

/* The batches of paths in a picture's views. */
typedef struct batch_count {
    progress meter; /* zeroed if it is not shown */
    int done;
} batch_count;

static batch_count count_batches(const stage *set, const shot_request *request) {
    batch_count batches = {0};
    if (is_traced(set) && request->film.count == 0 && isatty(STDERR_FILENO)) {
        const int each = (paths_for(set, request) + PATHS_PER_BATCH - 1) / PATHS_PER_BATCH;
        batches.meter = progress_start(request->is_panorama ? PANORAMA_FACES * each : each);
    }
    return batches;
}

/* It traces the paths of all the frames in batches, which gives the same picture sooner. */
static bool trace(const stage *set, const shot_request *request, cumulus_pass *pass,
                  batch_count *batches) {
    for (int paths_left = paths_for(set, request); paths_left > 0;) {
        if (!stage_batch_paths(set, pass, &paths_left) || !stage_draw_still(set, pass)) {
            return false;
        }
        if (batches->meter.count > 0) {
            progress_report(&batches->meter, ++batches->done);
        }
    }
    return true;
}

static bool take_view(stage *set, const shot_request *request, cumulus_scene_view view,
                      batch_count *batches, picture *image) {
    const bool keeps_all_light = request->is_panorama || picture_file_is_exr(request->output_path);
    const double headroom = keeps_all_light ? headroom_for(set, &view) : 1.0;
    const cumulus_scene_view own = set->view;
    set->view = view;
    set->view.exposure /= headroom;
    cumulus_pass *pass = NULL;
    const bool taken =
        stage_check(set, cumulus_pass_create(set->context, &set->pass_desc, &pass)) &&
        (is_traced(set) ? trace(set, request, pass, batches) : settle(set, request, pass)) &&
        picture_read(image, &set->canvas);
    if (taken) {
        picture_scale(image, (float)headroom);
    }
    cumulus_pass_destroy(pass);
    set->view = own;
    return taken;
}

static bool take_panorama(stage *set, const shot_request *request, batch_count *batches,
                          picture *image) {
    picture faces[PANORAMA_FACES] = {0};
    bool taken = picture_create(image, request->width, request->height);
    for (int face = 0; taken && face < PANORAMA_FACES; ++face) {
        taken = take_view(set, request,
                          panorama_face_view(set->context, set->view, request->width, face),
                          batches, &faces[face]);
    }
    if (taken) {
        panorama_stitch(faces, image);
    }
    for (int face = 0; face < PANORAMA_FACES; ++face) {
        picture_destroy(&faces[face]);
    }
    return taken;
}

static bool take_picture(stage *set, const shot_request *request, const char *path) {
    batch_count batches = count_batches(set, request);
    picture image = {0};
    const bool taken =
        stage_adapt_exposure(set) &&
        (request->is_panorama ? take_panorama(set, request, &batches, &image)
                              : take_view(set, request, set->view, &batches, &image)) &&
        picture_file_write(&image, path);
    picture_destroy(&image);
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
    shot_request request = {.options = {.colour_format = GL_RGBA32F,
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
