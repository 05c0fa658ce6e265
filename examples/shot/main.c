/* cumulus-shot renders a scene file to a picture, with no window. */
#include "arguments.h"
#include "complain.h"
#include "headless.h"
#include "picture_file.h"
#include "stage.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] =
    "Usage: cumulus-shot SCENE.ini -o OUT.png|OUT.pfm [OPTION...]\n"
    "Renders a scene with no window, on a GPU if there is one, else in software.\n"
    "\n"
    "  -o, --output FILE  a .png is tone-mapped; a .pfm is the linear framebuffer\n"
    "  --size WxH         pixels (default: 1280x720)\n"
    "  --frames N         frames of the still scene to accumulate (default: 32, or 1 at\n"
    "                     reference quality)\n"
    "  --quality NAME     low, medium, high or reference (default: the scene's, or medium)\n"
    "  --debug-view NAME  none, direct, in_scattering, ambient, distance, profile,\n"
    "                     detail_type, density_scale or light_cache\n"
    "  --verbose          name the renderer on standard error\n"
    "  -h, --help         show this text\n";

typedef struct shot_request {
    const char *scene_path;
    const char *output_path;
    stage_options options;
    int frames; /* 0: as many as it takes */
    bool verbose;
    bool help;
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
    case 'v':
        request->verbose = true;
        return true;
    case 'h':
        request->help = true;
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
                                          {"verbose", no_argument, NULL, 'v'},
                                          {"help", no_argument, NULL, 'h'},
                                          {NULL, 0, NULL, 0}};
    for (int flag = 0; (flag = getopt_long(count, words, "o:h", flags, NULL)) != -1;) {
        if (!apply_flag(flag, optarg, request)) {
            return false;
        }
    }
    if (request->help) {
        return true;
    }
    if (count - optind != 1) {
        return COMPLAIN("name one scene file, not %d", count - optind);
    }
    request->scene_path = words[optind];
    return request->output_path || COMPLAIN("name the picture with -o OUT.png or -o OUT.pfm");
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
    picture image = {0};
    const bool opened = stage_open(&set, request->scene_path, &request->options);
    const int frames =
        request->frames > 0 ? request->frames : stage_frames_to_settle(&set.pass_desc);
    const bool taken = opened && stage_draw_still(&set, &set.pass_desc, frames) &&
                       picture_read(&image, &set.canvas) &&
                       picture_file_write(&image, request->output_path);
    picture_destroy(&image);
    stage_close(&set);
    headless_destroy(&gl);
    return taken;
}

int main(int argc, char **argv) {
    shot_request request = {.options = {.width = 1280,
                                        .height = 720,
                                        .colour_format = GL_RGBA32F,
                                        .quality = AS_THE_SCENE_SAYS,
                                        .debug_view = AS_THE_SCENE_SAYS}};
    if (!parse_command_line(argc, argv, &request)) {
        fputs("Try 'cumulus-shot --help'.\n", stderr);
        return EXIT_USAGE;
    }
    if (request.help) {
        fputs(USAGE, stdout);
        return EXIT_SUCCESS;
    }
    return picture_file_check(request.output_path) && take_shot(&request) ? EXIT_SUCCESS
                                                                          : EXIT_FAILURE;
}
