/* Which scenes to measure, and what to call them. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include <limits.h>
#include <stdbool.h>

enum { STANDARD_SCENE_COUNT = 3 };

/* Finds far, close and inside from where the program is, installed or not, or complains. */
bool find_standard_scenes(char paths[STANDARD_SCENE_COUNT][PATH_MAX]);

/* The file's name, less its folder and ending. */
void name_scene(const char *path, char name[NAME_MAX + 1]);

#endif
