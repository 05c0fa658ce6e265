// How the layers shade each other, and the air.
#include "weather/weather.h"

static float top_of(const cml_layer *layer) {
    return layer->now.base + layer->now.thickness;
}

float cml_weather_shelter(const cumulus_weather *weather, const cml_layer *layer) {
    float open = 1.0F;
    for (int i = 0; i < weather->layer_count; i++) {
        if (top_of(weather->layers[i]) > top_of(layer)) {
            open *= 1.0F - cml_layer_cover(weather->layers[i]);
        }
    }
    return 1.0F - open;
}

cml_overcast cml_weather_overcast(const cumulus_weather *weather) {
    cml_overcast deck = {0};
    float open = 1.0F;
    float passed = 1.0F;
    float total = 0.0F;
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        const float cover = cml_layer_cover(layer);
        open *= 1.0F - cover;
        passed *= 1.0F - cover * (1.0F - cml_layer_diffuse_transmittance(layer));
        deck.base_m += cover * layer->now.base;
        deck.top_m += cover * top_of(layer);
        total += cover;
    }
    if (open >= 1.0F) {
        return (cml_overcast){0};
    }
    return (cml_overcast){1.0F - open, deck.base_m / total, deck.top_m / total,
                          (passed - open) / (1.0F - open)};
}
