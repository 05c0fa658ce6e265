/* cumulus-record-light: draws scenes in real time and path traced, for fit_light.py.
 *
 * For each scene it writes three arrays to standard output, each as a 64-bit count and that many
 * floats: the records of one frame's points, the settled picture and the traced one, both RGBA. A
 * scene with hardly any cloud in view is not traced, and its last array is empty. */
#include "recorder.h"

#include "arguments.h"
#include "complain.h"
#include "headless.h"
#include "picture.h"
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

enum { GLSL_PATH = 1, WIDTH, HEIGHT, PATHS, FIRST_SCENE };
/* A quarter of the pixels have a ray, which has up to four points. */
enum { MOST_FLOATS_PER_PIXEL = 80 };
static const double LEAST_MEAN_OPACITY = 0.03;

typedef struct job {
    stage set;
    int paths;
    float *records;
    picture image;
} job;

static bool write_floats(const void *floats, uint64_t count) {
    return (fwrite(&count, sizeof count, 1, stdout) == 1 &&
            fwrite(floats, sizeof(float), count, stdout) == count && fflush(stdout) == 0) ||
           COMPLAIN("cannot write to standard output");
}

static bool write_picture(const picture *image) {
    return write_floats(image->pixels, 4 * image->width * image->height);
}

/* Blue is the transmittance. */
static double mean_opacity(const picture *image) {
    const size_t count = image->width * image->height;
    double sum = 0.0;
    for (size_t pixel = 0; pixel < count; ++pixel) {
        sum += 1.0 - image->pixels[pixel][2];
    }
    return sum / (double)count;
}

static bool draw(job *work, cumulus_pass *pass) {
    const stage *set = &work->set;
    for (int frame = 0; frame < stage_frames_to_settle(&set->pass_desc); ++frame) {
        recorder_clear();
        if (!stage_draw_still(set, pass)) {
            return false;
        }
    }
    if (!picture_read(&work->image, &set->canvas)) {
        return false;
    }
    /* After a cut, smooth parts of the picture get as many rays as the rest. */
    cumulus_frame cut = stage_begin_frame(set, &set->view);
    cut.camera_cut = 1;
    recorder_clear();
    return stage_check(set, cumulus_render(pass, &cut)) &&
           write_floats(work->records, recorder_read(work->records)) && write_picture(&work->image);
}

static bool trace(job *work, cumulus_pass *pass) {
    const stage *set = &work->set;
    if (work->paths == 0 || mean_opacity(&work->image) < LEAST_MEAN_OPACITY) {
        return write_floats(work->records, 0);
    }
    cumulus_pass_desc desc = set->pass_desc;
    desc.quality = CUMULUS_QUALITY_PATH_TRACED;
    bool is_well = stage_check(set, cumulus_pass_set(pass, &desc));
    for (int left = work->paths; is_well && left > 0;) {
        is_well = stage_batch_paths(set, pass, &left) && stage_draw_still(set, pass);
    }
    return is_well && picture_read(&work->image, &set->canvas) && write_picture(&work->image);
}

/* All scenes share one context, so that its kernels are compiled once. */
static bool record_scene(job *work, const char *path) {
    stage *set = &work->set;
    cumulus_scene_destroy(set->scene);
    set->scene = NULL;
    cumulus_io_error error;
    if (cumulus_scene_load(set->context, path, &set->scene, &error) != CUMULUS_OK ||
        cumulus_scene_get_view(set->scene, &set->view, &error) != CUMULUS_OK) {
        return COMPLAIN("%s", error.message);
    }
    cumulus_pass *pass = NULL;
    const bool is_done =
        stage_check(set, cumulus_pass_create(set->context, &set->pass_desc, &pass)) &&
        draw(work, pass) && trace(work, pass);
    cumulus_pass_destroy(pass);
    return is_done;
}

static int count_in(const char *text) {
    const long most = CUMULUS_MAX_VIEWPORT_SIDE;
    char *end = NULL;
    const long count = strtol(text, &end, 10);
    return end != text && *end == '\0' && count <= most && count >= 0 ? (int)count : -1;
}

static bool record_all(int count, char **arguments) {
    const stage_options options = {
        count_in(arguments[WIDTH]), count_in(arguments[HEIGHT]), GL_RGBA32F,
        CUMULUS_QUALITY_MEDIUM,     AS_THE_SCENE_SAYS,           recorder_get_proc_address};
    const size_t floats = (size_t)options.width * (size_t)options.height * MOST_FLOATS_PER_PIXEL;
    job work = {.paths = count_in(arguments[PATHS]), .records = malloc(floats * sizeof(float))};
    bool is_well = (work.records || COMPLAIN("out of memory")) &&
                   stage_open(&work.set, NULL, &options) &&
                   recorder_start(arguments[GLSL_PATH], floats);
    for (int index = FIRST_SCENE; is_well && index < count; ++index) {
        is_well = record_scene(&work, arguments[index]);
    }
    recorder_stop();
    stage_close(&work.set);
    picture_destroy(&work.image);
    free(work.records);
    return is_well;
}

int main(int count, char **arguments) {
    if (count <= FIRST_SCENE || count_in(arguments[WIDTH]) < 1 || count_in(arguments[HEIGHT]) < 1 ||
        count_in(arguments[PATHS]) < 0) {
        complain("usage: cumulus-record-light RECORD_GLSL WIDTH HEIGHT PATHS SCENE...");
        return EXIT_USAGE;
    }
    headless gl;
    if (!headless_create(&gl, NULL)) {
        complain("%s", gl.error);
        return EXIT_FAILURE;
    }
    const bool is_done = record_all(count, arguments);
    headless_destroy(&gl);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
