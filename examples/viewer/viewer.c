#include "viewer.h"

#include "complain.h"
#include "import.h"
#include "picture_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { NAME_SIZE = 32 };

static void announce(viewer *app, const char *verb, const char *path) {
    char whole[PATH_MAX];
    snprintf(app->message, sizeof app->message, "%s %s", verb,
             realpath(path, whole) ? whole : path);
    app->is_error = false;
    app->message_seconds = 0.0f;
}

void viewer_collect_complaint(viewer *app) {
    const char *complaint = complaint_take();
    if (complaint) {
        snprintf(app->message, sizeof app->message, "%s", complaint);
        app->is_error = true;
    }
}

void viewer_ask_to_open(viewer *app, const char *path) {
    if (strlen(path) < sizeof app->path_to_open) {
        snprintf(app->path_to_open, sizeof app->path_to_open, "%s", path);
    } else {
        complain("cannot open %.60s...: the name is too long", path);
    }
}

bool viewer_is_still(const viewer *app) {
    return app->is_paused || app->sky->set.pass_desc.quality == CUMULUS_QUALITY_PATH_TRACED;
}

bool viewer_needs_consent(const viewer *app) {
    return app->sky->is_edited && (app->wants_to_quit || has_extension(app->path_to_open, "ini"));
}

/* It gets a context of its own, so that a bad file leaves the old scene as it was. */
static bool replace_world(viewer *app, const char *path) {
    world *opened = world_open(path, &app->options);
    if (opened) {
        world_close(app->sky);
        app->sky = opened;
    }
    return opened != NULL;
}

void viewer_open_what_was_asked(viewer *app) {
    const char *path = app->path_to_open;
    if (has_extension(path, "ini") ? replace_world(app, path)
                                   : import_cloud(app->sky, &app->artist.hills.ground, path)) {
        announce(app, "Opened", path);
    }
    app->path_to_open[0] = '\0';
}

static void find_free_name(const char *extension, char name[NAME_SIZE]) {
    struct stat status;
    int number = 0;
    do {
        snprintf(name, NAME_SIZE, "cumulus-%03d.%s", ++number, extension);
    } while (lstat(name, &status) == 0);
}

bool viewer_save_scene(viewer *app) {
    char name[NAME_SIZE];
    find_free_name("ini", name);
    const bool is_saved = world_save(app->sky, name);
    if (is_saved) {
        announce(app, "Saved", name);
    }
    return is_saved;
}

void viewer_save_screenshot(viewer *app) {
    char name[NAME_SIZE];
    find_free_name("png", name);
    picture image = {0};
    if (picture_read(&image, &app->sky->set.canvas) && picture_file_write(&image, name)) {
        announce(app, "Saved", name);
    }
    picture_destroy(&image);
}
