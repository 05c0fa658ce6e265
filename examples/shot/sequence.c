#include "sequence.h"

#include "complain.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Metres. A target that is nearer gives no direction to look in. */
static const double LEAST_SIGHT = 1e-6;
/* Of a cumulus_frame. */
static const double LATEST_TIME = 1e12;

bool sequence_name(const char *pattern, int index, char path[PATH_MAX]) {
    const char *last = strrchr(pattern, '#');
    if (!last || strchr(last, '/')) {
        return COMPLAIN("-o is '%s', but a sequence needs # for the number in its file name, as "
                        "in sky-####.png",
                        pattern);
    }
    const char *first = last;
    while (first > pattern && first[-1] == '#') {
        --first;
    }
    return snprintf(path, PATH_MAX, "%.*s%0*d%s", (int)(first - pattern), pattern,
                    (int)(last - first) + 1, index, last + 1) < PATH_MAX ||
           COMPLAIN("cannot write %s: the name is too long", pattern);
}

bool sequence_view(const sequence *film, const cumulus_scene_view *first, int index,
                   cumulus_scene_view *view) {
    const double share = film->count > 1 ? (double)index / (film->count - 1) : 0.0;
    double sight = 0.0;
    *view = *first;
    view->time += index / film->pictures_per_second;
    if (view->time > LATEST_TIME) {
        return COMPLAIN("the clock passes %g s in picture %d: change --fps or the scene's time",
                        LATEST_TIME, index);
    }
    for (int axis = 0; axis < 3; ++axis) {
        const double travel =
            film->has_end_position ? film->end_position[axis] - first->position[axis] : 0.0;
        const double target_travel =
            film->has_end_target ? film->end_target[axis] - first->target[axis] : travel;
        view->position[axis] += share * travel;
        view->target[axis] += share * target_travel;
        sight = hypot(sight, view->target[axis] - view->position[axis]);
    }
    return sight >= LEAST_SIGHT ||
           COMPLAIN("the camera meets its target in picture %d: change --end-position or "
                    "--end-target",
                    index);
}
