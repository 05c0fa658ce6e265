/* The values of command-line flags. Each parser complains of a bad one and returns false. */
#ifndef EXAMPLE_ARGUMENTS_H
#define EXAMPLE_ARGUMENTS_H

#include <stdbool.h>
#include <stdint.h>

/* For a quality or debug view that no flag gave. */
#define AS_THE_SCENE_SAYS UINT32_MAX

enum { MOST_LAMPS = 64 };

bool parse_size(const char *text, int *width, int *height);
bool parse_frames(const char *text, int *frames);
bool parse_paths(const char *text, int *paths);
bool parse_pictures(const char *text, int *pictures);
bool parse_rate(const char *text, double *per_second);
bool parse_point(const char *flag, const char *text, double point[3]);
bool parse_lamps(const char *text, int *lamps);
bool parse_disturbers(const char *text, int *disturbers);
bool parse_volumes(const char *text, int *volumes);
bool parse_triangles(const char *text, int *triangles);
bool parse_quality(const char *text, uint32_t *quality);
bool parse_debug_view(const char *text, uint32_t *debug_view);

/* Answers --help with `usage` if `flag` is 'h', and --version if it is 'V'. */
void answer_flag(int flag, const char *usage);

const char *quality_name(uint32_t quality);

#endif
