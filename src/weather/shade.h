// How the layers shade the clouds and the air under them, and light the clouds over them. It all
// follows the conditions where those are.
#ifndef CML_WEATHER_SHADE_H
#define CML_WEATHER_SHADE_H

#include "weather/weather.h"

// Brings a focus's conditions and its deck map up to date.
void cml_weather_survey(cumulus_weather *weather, int focus);

// The extinction at altitude 0 of the haze that the layers bring. The weather may be NULL.
float cml_weather_haze_per_m(const cumulus_weather *weather);

// The share of daylight that the layers let down to a site at `time`, whatever frames have been
// drawn. The weather may be NULL.
double cml_weather_daylight_share(const cumulus_weather *weather, const cml_site *site,
                                  double time);

// That of the latest pass.
const cml_deck_map *cml_weather_deck_map(const cumulus_weather *weather);

// Fills in how much of each volume's sky is covered by its own layer and by those above it, and how
// much light the layers below reflect.
void cml_weather_shelter(const cumulus_weather *weather, cml_volume_table *table);

#endif
