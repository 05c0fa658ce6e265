// Which layers the weather has: the live ones, with cascades, and the dormant ones without.
#ifndef CML_WEATHER_ROSTER_H
#define CML_WEATHER_ROSTER_H

#include "weather/weather.h"

// How many of the layers before that one have its type.
int cml_ordinal_of(const cumulus_layer *layers, int index);

// The live layers, and then the dormant ones.
int cml_roster_count(const cumulus_weather *weather);
cml_layer *cml_roster_at(const cumulus_weather *weather, int index);
// NULL if there is none.
cml_layer *cml_roster_find(const cumulus_weather *weather, uint32_t type, int ordinal);
// That of the placed storms, or NULL.
cml_layer *cml_roster_storms(const cumulus_weather *weather);
bool cml_roster_is_live(const cumulus_weather *weather, const cml_layer *layer);
// The layer that the host knows by that index.
cml_layer *cml_roster_asked(const cumulus_weather *weather, int index);

// The layers that are about to be live. All zero at first.
typedef struct cml_intake {
    cml_layer *layers[CML_MAX_LIVE_LAYERS]; // in the order in which they were named
    int count;
    cml_layer *joining[CML_MAX_LIVE_LAYERS]; // those that are new or dormant
    int joining_count;
} cml_intake;

// Finds or makes a layer, and adds it to the intake. The weather is unchanged.
cumulus_result cml_intake_add(cml_intake *intake, const cumulus_weather *weather, cml_hooks *hooks,
                              const cumulus_layer *settings, int ordinal);
// Whether it is a layer of the timeline that the intake does not have.
bool cml_intake_omits(const cml_intake *intake, const cml_layer *layer);
// If `result` is CUMULUS_OK, gives the joining layers their cascades. If either has failed, it
// destroys the layers that the intake made, and returns the failure.
cumulus_result cml_intake_prepare(const cml_intake *intake, cumulus_weather *weather,
                                  cml_field *field, cml_gl *gl, cumulus_result result);
// Makes the layers of a prepared intake live. Where that takes room, the leaving layers with the
// least coverage at `time` go.
void cml_intake_admit(const cml_intake *intake, cumulus_weather *weather, cml_field *field,
                      cml_gl *gl, double time);

// Destroys a layer. `has_gl` is false if the GL context is gone.
void cml_roster_drop(cumulus_weather *weather, cml_field *field, cml_gl *gl, bool has_gl,
                     cml_layer *layer);
// Makes a live layer dormant, or the reverse. With no memory for cascades, it stays dormant.
void cml_roster_retire(cumulus_weather *weather, cml_field *field, cml_gl *gl, cml_layer *layer);
void cml_roster_wake(cumulus_weather *weather, cml_field *field, cml_gl *gl, cml_layer *layer);

// Copies another weather's layers and maps into one that has none. After a failure it can only be
// destroyed.
cumulus_result cml_roster_copy(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                               const cumulus_weather *original);

#endif
