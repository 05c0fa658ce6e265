// What each type of cloud is like, and which layers each preset has.
#ifndef CML_WEATHER_KINDS_H
#define CML_WEATHER_KINDS_H

#include <cglm/types.h>
#include <cumulus/weather.h>

#include "weather/layer_record.h"

typedef struct cml_cloud_kind {
    cumulus_layer usual;

    // The finest cascade: its cells' width, its rows from base to top, and its cells across as a
    // share of the weather's resolution.
    float cell_m;
    int rows;
    float resolution_share;
    float margin;    // they start this share of the thickness below the base
    float reach_m;   // cascades are added, each twice as wide, until they reach this
    int far_samples; // that a ray takes as it crosses the layer's shell

    float extinction_per_m;
    float sharpness;
    float detail;
    float ramp_m;
    float cloud_m;         // between the largest clouds, roughly; a power of two
    float billow_period_m; // likewise
    float billow_m;        // how far billows move the surface
    int form;              // from weather/layer_record.h
    float growth;          // a heap's height for each unit of its thermal, over the thickness
    float decay;           // from 0 to 1: wispy and thin all over
} cml_cloud_kind;

// Of a cumulus_cloud_type.
const cml_cloud_kind *cml_cloud_kind_of(uint32_t type);

// Of a cumulus_preset. Returns how many there are.
int cml_preset_layers(uint32_t preset, cumulus_layer layers[CUMULUS_MAX_LAYERS]);

#endif
