// How the layers shade the clouds and the air under them, and light the clouds over them.
#include "weather/weather.h"

#include "core/scalar.h"

// The sunlit share of the layer that a cloud sees below it. The rest is in the cloud's own shadow.
static const float SUNLIT_SHARE = 0.75F;

static float top_of(const cml_layer *layer) {
    return layer->now.base + layer->now.thickness;
}

// The diffuse transmittance of a layer's clouds. Separate ones also leak light through their sides.
static float transmittance_of(const cml_layer *layer) {
    const float of_lone_cloud = 0.7F;
    const float deck = cml_layer_diffuse_transmittance(layer);
    const float cover = cml_layer_cover(layer);
    return deck + fmaxf(of_lone_cloud - deck, 0.0F) * (1.0F - cover * cover);
}

static double middle_altitude(const cumulus_volume *volume) {
    const uint32_t *cells = volume->content.cells;
    const cml_vector point = {{0.5 * cells[0], 0.5 * cells[1], 0.5 * cells[2]}};
    return cml_affine_point(volume->world_from_cells, point).at[1];
}

void cml_weather_shelter(const cumulus_weather *weather, cml_volume_table *table) {
    for (int i = 0; i < table->count; i++) {
        const cumulus_volume *volume = table->volumes[i];
        const double altitude = middle_altitude(volume);
        float open = 1.0F;
        float passed = 1.0F;
        float passed_below = 1.0F;
        for (int j = 0; j < weather->layer_count; j++) {
            const cml_layer *layer = weather->layers[j];
            if (layer->clipmaps->cascades[0].volume.ring.family == volume->ring.family) {
                continue;
            }
            const double above = (top_of(layer) - altitude) / layer->now.thickness;
            const float cover = cml_layer_cover(layer) * (float)cml_clamp(above, 0.0, 1.0);
            open *= 1.0F - cover;
            passed *= 1.0F - cover * (1.0F - transmittance_of(layer));
            passed_below *=
                1.0F - (cml_layer_cover(layer) - cover) * (1.0F - transmittance_of(layer));
        }
        table->records[i].shade = (struct volume_shade_record){
            .shelter = 1.0F - open,
            .shelter_transmittance = open < 1.0F ? (passed - open) / (1.0F - open) : 1.0F,
            .floor_reflectance = SUNLIT_SHARE * (1.0F - passed_below),
        };
    }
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
        passed *= 1.0F - cover * (1.0F - transmittance_of(layer));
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
