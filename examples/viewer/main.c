/* cumulus-viewer flies through a scene in a window, over land that the clouds light and shade. */
#include "arguments.h"
#include "complain.h"
#include "panel.h"

#include <GLFW/glfw3.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] =
    "Usage: cumulus-viewer [SCENE.ini] [OPTION...]\n"
    "Flies through a scene, or a fair afternoon. Drag to look around; W, A, S and D move, and Q\n"
    "and E sink and rise. Drop a scene, a volume or a model on the window to open it.\n"
    "\n"
    "  --size WxH      of the window (default: 1280x720)\n"
    "  --quality NAME  low, medium, high, reference or path_traced, which stops the clock\n"
    "                  (default: the scene's, or medium)\n"
    "  --version       show the version of the library\n"
    "  -h, --help      show this text\n";

/* A slow frame moves the world no further than this many seconds. */
static const double LONGEST_STEP = 0.25;

static bool parse_command_line(int count, char **words, stage_options *options, int *question) {
    static const struct option flags[] = {{"size", required_argument, NULL, 's'},
                                          {"quality", required_argument, NULL, 'q'},
                                          {"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, 'V'},
                                          {NULL, 0, NULL, 0}};
    for (int flag = 0; (flag = getopt_long(count, words, "h", flags, NULL)) != -1;) {
        *question = flag == 'h' || flag == 'V' ? flag : *question;
        if (flag == '?' ||
            (flag == 's' && !parse_size(optarg, &options->width, &options->height)) ||
            (flag == 'q' && !parse_quality(optarg, &options->quality))) {
            return false;
        }
    }
    return count - optind <= 1 || COMPLAIN("name at most one scene file, not %d", count - optind);
}

static cumulus_gl_function get_proc_address(void *user, const char *name) {
    (void)user;
    return glfwGetProcAddress(name);
}

static bool open_window(viewer *app) {
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        app->window =
            glfwCreateWindow(app->options.width, app->options.height, "cumulus-viewer", NULL, NULL);
    }
    if (!app->window) {
        const char *cause = NULL;
        glfwGetError(&cause);
        return COMPLAIN("cannot open a window with OpenGL 4.3: %s",
                        cause ? cause : "no cause given");
    }
    glfwMakeContextCurrent(app->window);
    glfwSwapInterval(1);
    return true;
}

static void clear_window(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0.0f, 0.0f, 0.0f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
}

static bool load(viewer *app, const char *scene_path) {
    glfwPollEvents();
    clear_window();
    panel_draw_notice(app, "Preparing the sky. The first time takes longest.");
    glfwSwapBuffers(app->window);
    app->sky = world_open(scene_path, &app->options);
    return app->sky && painter_create(&app->artist);
}

static void run(viewer *app) {
    bool is_drawing = true; /* after a failure, not until the user has done something */
    double previous_time = glfwGetTime();
    while (!app->wants_to_quit || viewer_needs_consent(app)) {
        int width = 0;
        int height = 0;
        glfwPollEvents();
        glfwGetFramebufferSize(app->window, &width, &height);
        if (width == 0 || height == 0) {
            glfwWaitEvents();
            continue;
        }
        const double seconds = glfwGetTime() - previous_time;
        previous_time += seconds;

        steering hands = {0};
        is_drawing = panel_update(app, seconds, &hands) || is_drawing;
        clear_window();
        if (is_drawing) {
            world *sky = app->sky;
            motion_advance(app, &hands, fmin(seconds, LONGEST_STEP));
            is_drawing = painter_draw(&app->artist, sky, width, height) &&
                         instruments_update(&sky->dials, &sky->set, &sky->trip);
        }
        panel_draw();
        glfwSwapBuffers(app->window);
        if (app->path_to_open[0] != '\0' && !viewer_needs_consent(app)) {
            viewer_open_what_was_asked(app);
            is_drawing = true;
        }
    }
}

int main(int argc, char **argv) {
    static viewer app = {
        .options = {1280, 720, GL_RGBA16F, AS_THE_SCENE_SAYS, AS_THE_SCENE_SAYS, get_proc_address},
        .camera_speed = 300.0f,
        .clock_rate = 1.0f};
    int question = 0;
    if (!parse_command_line(argc, argv, &app.options, &question)) {
        fputs("Try 'cumulus-viewer --help'.\n", stderr);
        return EXIT_USAGE;
    }
    if (question) {
        answer_flag(question, USAGE);
        return EXIT_SUCCESS;
    }
    const bool is_ready = open_window(&app) && panel_create(&app) && load(&app, argv[optind]);
    if (is_ready) {
        run(&app);
    }
    if (app.window) {
        world_close(app.sky);
        painter_destroy(&app.artist);
        panel_destroy();
    }
    glfwTerminate();
    return is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
