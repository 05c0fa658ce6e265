/* The program's state, and what the panel and the keys can ask of it. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "painter.h"
#include "world.h"

#include <limits.h>

static const float LEAST_CAMERA_SPEED = 10.0f;
static const float GREATEST_CAMERA_SPEED = 10000.0f;

typedef struct viewer {
    struct GLFWwindow *window;
    stage_options options;
    painter artist;
    world *sky;

    float camera_speed; /* metres a second */
    float clock_rate;
    bool is_paused;

    /* Opening and quitting wait for a frame that says so, and for a word on unsaved changes. */
    char path_to_open[PATH_MAX];
    bool wants_to_quit;

    char message[PATH_MAX + 64];
    bool is_error;
    float message_seconds; /* for which it has been shown */
} viewer;

/* Whether the clock stands: it is paused, or a path-traced picture needs a still scene. */
bool viewer_is_still(const viewer *app);

/* A scene file will replace the world, and any other file will be added to it as a cloud. */
void viewer_ask_to_open(viewer *app, const char *path);
/* Whether what was asked for would lose changes. */
bool viewer_needs_consent(const viewer *app);
void viewer_open_what_was_asked(viewer *app);

/* These write cumulus-001.ini and the like in the working directory, and replace no file. */
bool viewer_save_scene(viewer *app);
void viewer_save_screenshot(viewer *app);

/* Makes any new complaint the message. */
void viewer_collect_complaint(viewer *app);

#endif
