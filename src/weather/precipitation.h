// Rain and snow: the map of where they leave the clouds, their froxels in a view, and their rates
// for queries. The weather may be NULL in all that take it as const.
#ifndef CML_WEATHER_PRECIPITATION_H
#define CML_WEATHER_PRECIPITATION_H

#include "core/site.h"
#include "gl/buffer.h"
#include "gl/kernel.h"

#include <cumulus/weather.h>

// All zero at first. It keeps nothing between passes, so they share it.
typedef struct cml_precipitation {
    cml_texture sources; // see shaders/weather/precipitation.glsl
    cml_buffer buffer;
    double freezing_level_m; // as in the buffer
} cml_precipitation;

void cml_precipitation_stop(cml_precipitation *precipitation, cml_gl *gl);

// Whether a frame at any time may have some.
bool cml_precipitation_is_possible(const cumulus_weather *weather);
// In the latest frame: the altitude under which it all is, or -INFINITY; and a hash of its
// settings.
double cml_precipitation_top_m(const cumulus_weather *weather);
uint64_t cml_precipitation_key(const cumulus_weather *weather);

// False if there is surely none at an eye, in the latest frame.
bool cml_precipitation_may_reach(const cumulus_weather *weather, const cml_site *eye);

// Makes what a pass needs, if any is possible.
cumulus_result cml_precipitation_prepare(cumulus_weather *weather, cml_gl *gl);
// Fills the map around an eye.
void cml_precipitation_survey(cumulus_weather *weather, cml_gl *gl, const cml_shared_sets *shared,
                              const cml_site *eye);
cml_precipitation_resources cml_precipitation_resources_of(const cml_precipitation *precipitation);
// Fills its slices of the froxel grid, after the light shafts have filled theirs.
void cml_precipitation_fill_froxels(const cml_precipitation *precipitation, cml_gl *gl,
                                    const cml_shared_sets *shared, const cml_texture *shafts,
                                    const int size[2]);

// Adds its rates to the answers of `count` queries, whose kernels must have been prepared.
void cml_precipitation_answer(cumulus_weather *weather, cml_gl *gl, const cml_site *eye,
                              const cml_buffer *questions, const cml_buffer *answers, int count);

#endif
