/* Weather that is quick to make, and views of it. It lasts until the test ends. */
#ifndef TESTS_WEATHER_H
#define TESTS_WEATHER_H

#include "view.h"

/* The lowest resolution, no layers, the same coverage everywhere, and clouds that keep their
 * shapes. */
cumulus_weather_desc small_weather(void);
/* The type's default layer, with no wind. */
cumulus_layer still_layer(cumulus_cloud_type type, double coverage);
/* Unbroken, still stratus. */
cumulus_layer deck(double base, double thickness);
cumulus_layer blown(cumulus_layer layer, vector wind);
cumulus_weather_map map_of(const uint8_t *coverage, int width, int height, double texel_size);

/* `count` may be 0, which leaves the preset. The ambient light becomes that of add_daylight: the
 * default has blue in it, which would be read as transmittance. */
cumulus_weather *add_weather(cumulus_weather_desc desc, const cumulus_layer *layers, size_t count);
/* In small_weather. */
cumulus_weather *add_layer(cumulus_layer layer);
cumulus_weather *add_at_resolution(cumulus_layer layer, uint32_t resolution);
cumulus_weather *add_preset(cumulus_preset preset);
cumulus_layer wet(cumulus_layer layer, double precipitation);
/* The default storm, over a place. */
cumulus_storm storm_at(vector position);
/* A strike at time 0. */
cumulus_strike strike_between(vector from, vector to);

cumulus_layer layer_in(const cumulus_weather *weather, size_t index);

/* A little above the layer's highest tops, over the origin. */
vector above(cumulus_layer layer);
/* Parallel rays straight down through a square `width` metres across, with north at the top and
 * east on the right, at reference quality. */
view *view_from_above(int pixels, vector position, double width);
void view_look_down(view *camera, vector position);
void view_look_up(view *camera, vector position);
/* One frame at that time. */
picture view_at_time(view *camera, double time);

#endif
