/* A map of the weather's coverage that the user paints. */
#ifndef VIEWER_BRUSH_H
#define VIEWER_BRUSH_H

#include <cumulus/weather.h>
#include <stdbool.h>

enum { PAINTING_SIDE = 64 };
static const double PAINTING_TEXEL_M = 750.0;

typedef struct painting {
    bool is_begun;
    double corner[2];                               /* as in cumulus_weather_map */
    uint8_t coverage[PAINTING_SIDE][PAINTING_SIDE]; /* rows from the north */
} painting;

/* A soft disc of paint. Its centre and its radius are in texels. */
typedef struct dab {
    double column, row, radius;
    double coverage; /* 0 to 1 */
} dab;

/* Makes it the weather's shared map, with one coverage all over, and `position` in its middle. */
cumulus_result painting_begin(painting *canvas, cumulus_weather *weather, const double position[3],
                              double coverage);
/* Sends the weather only the texels that the dab covers. */
cumulus_result painting_add(painting *canvas, cumulus_weather *weather, dab paint);

#endif
