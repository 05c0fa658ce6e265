// What each type of cloud is like, and which layers each preset has.
#ifndef CML_WEATHER_KINDS_H
#define CML_WEATHER_KINDS_H

#include <cumulus/weather.h>

typedef struct cml_cloud_kind {
    cumulus_layer usual;

    // The finest cascade: a cell's width, cells up the layer, and cells across over the resolution.
    float cell_m;
    int rows;
    float resolution_share;
    float reach_m; // how far off such a layer can be seen from the ground

    float extinction_per_m;
    float sharpness;
    float ramp_m;
    float cloud_m;         // between the largest clouds; a power of two times cell_m
    float billow_period_m; // likewise
    float billow_m;        // how far billows move the surface
    // From 0 to 1.
    float sheet;  // a flat sheet rather than heaps
    float anvil;  // spreads out under the top
    float decay;  // wispy and thin all over
    float streak; // drawn out eastward
} cml_cloud_kind;

// Of a cumulus_cloud_type.
const cml_cloud_kind *cml_cloud_kind_of(uint32_t type);

// Of a cumulus_preset. Returns how many there are.
int cml_preset_layers(uint32_t preset, cumulus_layer layers[CUMULUS_MAX_LAYERS]);

#endif
