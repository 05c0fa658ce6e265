// What each type of cloud is like, and which layers each preset has.
#ifndef CML_WEATHER_KINDS_H
#define CML_WEATHER_KINDS_H

#include <cglm/types.h>
#include <cumulus/weather.h>
#include <stdbool.h>

#include "weather/layer_record.h"

enum { CML_LAST_CLOUD_TYPE = CUMULUS_CLOUD_FOG, CML_LAST_PRESET = CUMULUS_PRESET_RAIN };

// An initializer, with the defaults for the other members.
#define CML_LAYER(name, its_coverage, its_base, its_thickness, east_wind)                     \
    {                                                                                         \
        .struct_size = sizeof(cumulus_layer), .type = CUMULUS_CLOUD_##name,                   \
        .coverage = (its_coverage), .base = (its_base), .thickness = (its_thickness),         \
        .density = 1, .wind = {east_wind}, .size = 1, .clustering = 0.5F, .raggedness = 0.5F, \
        .shear = 0.25F                                                                        \
    }

typedef struct cml_cloud_kind {
    cumulus_layer usual;
    struct form_record form; // without what describe.c derives

    // The finest cascade: its rows from base to top, and its cells across as a share of the
    // weather's resolution.
    int rows;
    float resolution_share;
    float margin;  // they start this share of the thickness below the base
    float reach_m; // cascades are added, each twice as wide, until they reach this

    float extinction_per_m;
    float least_depth; // the optical depth that even a thin layer has, if it is full
    float detail_m;    // the period of the detail noise
    float halo;        // above 0 for ice; see field/volume_record.h
    float haze_per_m;  // that it brings to the air at altitude 0
    // It hides too little to shade what is under it, and does not follow the shared map.
    bool is_high;
} cml_cloud_kind;

// Of a cumulus_cloud_type.
const cml_cloud_kind *cml_cloud_kind_of(uint32_t type);

// The mean cosine of its phase function.
float cml_cloud_anisotropy(const cml_cloud_kind *kind);

// Of a cumulus_preset. Returns how many there are.
int cml_preset_layers(uint32_t preset, cumulus_layer layers[CUMULUS_MAX_LAYERS]);

#endif
