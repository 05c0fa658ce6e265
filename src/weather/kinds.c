// Heights and sizes are those of the middle latitudes; the forms were set by eye.
#include "weather/kinds.h"

#define LAYER(type, coverage, base, thickness, density, east_wind)                         \
    {                                                                                      \
        sizeof(cumulus_layer), CUMULUS_CLOUD_##type, coverage, base, thickness, density, { \
            east_wind, 0, 0                                                                \
        }                                                                                  \
    }

static const cml_cloud_kind KINDS[] = {
    {.usual = LAYER(STRATUS, 1.0F, 500, 500, 1, 5),
     .cell_m = 64,
     .rows = 16,
     .resolution_share = 0.75F,
     .margin = 0.17F,
     .reach_m = 120e3F,
     .far_samples = 1,
     .detail = 1,
     .extinction_per_m = 0.05F,
     .sharpness = 1.5F,
     .ramp_m = 150,
     .cloud_m = 4096,
     .billow_period_m = 8192,
     .billow_m = 50,
     .form = FORM_SHEET,
     .decay = 0.6F},
    {.usual = LAYER(STRATOCUMULUS, 0.7F, 1300, 600, 1, 8),
     .cell_m = 32,
     .rows = 24,
     .resolution_share = 1,
     .margin = 0.17F,
     .reach_m = 160e3F,
     .far_samples = 1,
     .detail = 1,
     .extinction_per_m = 0.05F,
     .sharpness = 4,
     .ramp_m = 120,
     .cloud_m = 1024,
     .billow_period_m = 4096,
     .billow_m = 150,
     .form = FORM_SHEET,
     .decay = 0.3F},
    {.usual = LAYER(CUMULUS, 0.3F, 1200, 1500, 1, 8),
     .cell_m = 32,
     .rows = 48,
     .resolution_share = 1,
     .margin = 0.05F,
     .reach_m = 160e3F,
     .far_samples = 1,
     .detail = 1,
     .extinction_per_m = 0.07F,
     .sharpness = 7,
     .ramp_m = 120,
     .cloud_m = 2048,
     .billow_period_m = 4096,
     .billow_m = 170,
     .form = FORM_HEAP,
     .growth = 0.2F},
    {.usual = LAYER(TOWERING_CUMULUS, 0.22F, 1100, 4500, 1, 10),
     .cell_m = 64,
     .rows = 64,
     .resolution_share = 0.85F,
     .margin = 0.05F,
     .reach_m = 160e3F,
     .far_samples = 2,
     .detail = 1,
     .extinction_per_m = 0.05F,
     .sharpness = 9,
     .ramp_m = 220,
     .cloud_m = 4096,
     .billow_period_m = 8192,
     .billow_m = 400,
     .form = FORM_HEAP,
     .growth = 0.3F},
    {.usual = LAYER(CUMULONIMBUS, 0.25F, 1000, 9500, 1, 14),
     .cell_m = 128,
     .rows = 64,
     .resolution_share = 0.85F,
     .margin = 0.04F,
     .reach_m = 300e3F,
     .far_samples = 4,
     .detail = 1,
     .extinction_per_m = 0.025F,
     .sharpness = 9,
     .ramp_m = 420,
     .cloud_m = 8192,
     .billow_period_m = 16384,
     .billow_m = 800,
     .form = FORM_STORM},
    {.usual = LAYER(CIRRUS, 0.35F, 8500, 900, 1, 25),
     .cell_m = 128,
     .rows = 8,
     .resolution_share = 0.615F,
     .margin = 0.1F,
     .reach_m = 220e3F,
     .far_samples = 1,
     .detail = 0.3F,
     .extinction_per_m = 0.0018F,
     .sharpness = 1,
     .ramp_m = 1600,
     .cloud_m = 16384,
     .billow_period_m = 32768,
     .billow_m = 250,
     .form = FORM_CIRRUS,
     .decay = 1},
};

static const struct {
    int count;
    cumulus_layer layers[CUMULUS_MAX_LAYERS];
} PRESETS[] = {
    [CUMULUS_PRESET_CLEAR] = {.count = 0},
    [CUMULUS_PRESET_FAIR] = {2,
                             {LAYER(CUMULUS, 0.3F, 1200, 1500, 1, 8),
                              LAYER(CIRRUS, 0.25F, 8500, 900, 1, 25)}},
    [CUMULUS_PRESET_CLOUDY] = {2,
                               {LAYER(STRATOCUMULUS, 0.65F, 1400, 600, 1, 9),
                                LAYER(CIRRUS, 0.4F, 8500, 900, 1, 25)}},
    [CUMULUS_PRESET_SHOWERS] = {1, {LAYER(TOWERING_CUMULUS, 0.3F, 1100, 4500, 1, 10)}},
    [CUMULUS_PRESET_OVERCAST] = {1, {LAYER(STRATOCUMULUS, 1.0F, 900, 900, 1, 8)}},
    [CUMULUS_PRESET_STORM] = {2,
                              {LAYER(CUMULONIMBUS, 0.55F, 1300, 9500, 1, 14),
                               LAYER(STRATOCUMULUS, 0.08F, 750, 300, 1, 20)}},
};

const cml_cloud_kind *cml_cloud_kind_of(uint32_t type) {
    return &KINDS[type];
}

int cml_preset_layers(uint32_t preset, cumulus_layer layers[CUMULUS_MAX_LAYERS]) {
    for (int i = 0; i < PRESETS[preset].count; i++) {
        layers[i] = PRESETS[preset].layers[i];
    }
    return PRESETS[preset].count;
}
