#include "arguments.h"

#include "complain.h"

#include <ctype.h>
#include <cumulus/disturber.h>
#include <cumulus/mesh.h>
#include <cumulus/pass.h>
#include <cumulus/volume.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_FRAMES = 1000000 };
static const double LEAST_RATE = 1e-5;
static const double GREATEST_RATE = 1e5;
static const double FARTHEST = 1e12;

/* In the order of cumulus_quality and cumulus_debug_view. */
static const char *const QUALITIES[] = {"low", "medium", "high", "reference", "path_traced", NULL};
static const char *const DEBUG_VIEWS[] = {
    "none",    "direct",      "in_scattering", "ambient",     "distance",
    "profile", "detail_type", "density_scale", "light_cache", NULL};

/* Reads a number from 1 to `limit`, followed by `ending`. Returns where that is, or NULL. */
static const char *read_count(const char *text, char ending, long limit, int *count) {
    char *end = NULL;
    const long value = strtol(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || tolower((unsigned char)*end) != ending || value < 1 ||
        value > limit) {
        return NULL;
    }
    *count = (int)value;
    return end;
}

/* The same for a real number from `least` to `most`. */
static const char *read_real(const char *text, char ending, double least, double most,
                             double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == ending && *value >= least && *value <= most ? end : NULL;
}

static bool parse_choice(const char *flag, const char *text, const char *const *names,
                         uint32_t *choice) {
    char list[256] = "";
    for (uint32_t index = 0; names[index]; ++index) {
        if (strcasecmp(text, names[index]) == 0) {
            *choice = index;
            return true;
        }
        const size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", index > 0 ? ", " : "", names[index]);
    }
    return COMPLAIN("%s is '%s', but must be one of %s", flag, text, list);
}

bool parse_size(const char *text, int *width, int *height) {
    const char *cross = read_count(text, 'x', CUMULUS_MAX_VIEWPORT_SIDE, width);
    if (!cross || !read_count(cross + 1, '\0', CUMULUS_MAX_VIEWPORT_SIDE, height)) {
        return COMPLAIN("--size is '%s', but must be like 1280x720, each side from 1 to %d", text,
                        CUMULUS_MAX_VIEWPORT_SIDE);
    }
    return true;
}

static bool parse_count(const char *flag, const char *text, int most, int *count) {
    return read_count(text, '\0', most, count) ||
           COMPLAIN("%s is '%s', but must be from 1 to %d", flag, text, most);
}

bool parse_frames(const char *text, int *frames) {
    return parse_count("--frames", text, MAX_FRAMES, frames);
}

bool parse_paths(const char *text, int *paths) {
    return (read_count(text, '\0', MAX_FRAMES, paths) && *paths >= 2) ||
           COMPLAIN("--lighting is '%s', but must be from 2 to %d", text, MAX_FRAMES);
}

bool parse_pictures(const char *text, int *pictures) {
    return parse_count("--sequence", text, MAX_FRAMES, pictures);
}

bool parse_rate(const char *text, double *per_second) {
    return read_real(text, '\0', LEAST_RATE, GREATEST_RATE, per_second) ||
           COMPLAIN("--fps is '%s', but must be like 29.97, from %g to %g", text, LEAST_RATE,
                    GREATEST_RATE);
}

bool parse_point(const char *flag, const char *text, double point[3]) {
    const char *next = text;
    for (int axis = 0; axis < 3; ++axis) {
        const char *end = read_real(next, axis < 2 ? ',' : '\0', -FARTHEST, FARTHEST, &point[axis]);
        if (!end) {
            return COMPLAIN("%s is '%s', but must be like 0,1500,-200, each within %g of 0", flag,
                            text, FARTHEST);
        }
        next = end + 1;
    }
    return true;
}

bool parse_triangles(const char *text, int *triangles) {
    return parse_count("--mesh", text, CUMULUS_MAX_MESH_TRIANGLES, triangles);
}

bool parse_disturbers(const char *text, int *disturbers) {
    return parse_count("--disturbers", text, CUMULUS_MAX_DISTURBERS, disturbers);
}

bool parse_lamps(const char *text, int *lamps) {
    return parse_count("--lamps", text, MOST_LAMPS, lamps);
}

bool parse_volumes(const char *text, int *volumes) {
    return parse_count("--volumes", text, CUMULUS_MAX_VOLUMES, volumes);
}

bool parse_quality(const char *text, uint32_t *quality) {
    return parse_choice("--quality", text, QUALITIES, quality);
}

bool parse_debug_view(const char *text, uint32_t *debug_view) {
    return parse_choice("--debug-view", text, DEBUG_VIEWS, debug_view);
}

const char *quality_name(uint32_t quality) {
    return quality <= CUMULUS_QUALITY_PATH_TRACED ? QUALITIES[quality] : "unknown";
}

void answer_flag(int flag, const char *usage) {
    const unsigned version = cumulus_version();
    if (flag == 'h') {
        fputs(usage, stdout);
    } else {
        printf("libcumulus %u.%u.%u\n", version / 10000, version / 100 % 100, version % 100);
    }
}
