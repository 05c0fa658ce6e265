#include "scenes.h"

#include "complain.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool find_in(const char *program_folder, const char *scene_folder,
                    char paths[STANDARD_SCENE_COUNT][PATH_MAX]) {
    static const char *const names[STANDARD_SCENE_COUNT] = {"far", "close", "inside"};
    for (int index = 0; index < STANDARD_SCENE_COUNT; ++index) {
        const int length = snprintf(paths[index], PATH_MAX, "%s/%s/%s.ini", program_folder,
                                    scene_folder, names[index]);
        if (length >= PATH_MAX || access(paths[index], F_OK) != 0) {
            return false;
        }
    }
    return true;
}

/* The build gives both folders relative to the program's, so either tree can be moved. */
bool find_standard_scenes(char paths[STANDARD_SCENE_COUNT][PATH_MAX]) {
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program)) {
        return COMPLAIN("cannot find the standard scenes: /proc/self/exe: %s", strerror(errno));
    }
    const char *folder = dirname(program);
    return find_in(folder, SOURCE_SCENES, paths) || find_in(folder, INSTALLED_SCENES, paths) ||
           COMPLAIN(
               "far.ini, close.ini and inside.ini are not in %s/%s: name the scenes to measure",
               folder, INSTALLED_SCENES);
}

void name_scene(const char *path, char name[NAME_MAX + 1]) {
    const char *slash = strrchr(path, '/');
    snprintf(name, NAME_MAX + 1, "%s", slash ? slash + 1 : path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name) {
        *dot = '\0';
    }
}
