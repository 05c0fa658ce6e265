#include "sky.hpp"

#include <array>

namespace {

bool make_air(cumulus_context *context) {
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    heavens.to_sun[0] = 0.65f; // in the south-east
    heavens.to_sun[1] = -0.35f;
    heavens.to_sun[2] = 0.55f;
    // A clear day, so that the land's shadows show.
    cumulus_atmosphere_desc air;
    cumulus_atmosphere_desc_init(&air, sizeof air);
    air.weather_haze = 0.25f;
    cumulus_atmosphere *atmosphere = nullptr;
    return cumulus_atmosphere_create(context, &air, &atmosphere) == CUMULUS_OK &&
           cumulus_atmosphere_set_heavens(atmosphere, &heavens) == CUMULUS_OK;
}

bool make_cloud(cumulus_context *context) {
    cumulus_volume_desc desc;
    cumulus_volume_desc_init(&desc, sizeof desc);
    desc.transform[14] = 450.0;
    desc.wind[0] = 5.0;
    cumulus_volume *cloud = nullptr;
    return cumulus_volume_create(context, &desc, &cloud) == CUMULUS_OK &&
           cumulus_volume_set_shape(cloud, nullptr) == CUMULUS_OK;
}

// The map keeps the weather off the models. It repeats, so its four corners meet at the origin.
bool make_weather(cumulus_context *context) {
    constexpr size_t SIDE = 16;
    std::array<uint8_t, SIDE *SIDE> coverage = {};
    coverage.fill(255);
    coverage[0] = coverage[SIDE - 1] = coverage[SIDE * (SIDE - 1)] = coverage.back() = 0;
    cumulus_weather_map map;
    cumulus_weather_map_init(&map, sizeof map);
    map.width = map.height = SIDE;
    map.texel_size = 7000.0;
    map.coverage = coverage.data();
    cumulus_weather_desc desc;
    cumulus_weather_desc_init(&desc, sizeof desc);
    desc.resolution = 192; // enough for a small window
    cumulus_weather *weather = nullptr;
    return cumulus_weather_create(context, &desc, &weather) == CUMULUS_OK &&
           cumulus_weather_set_map(weather, &map) == CUMULUS_OK;
}

} // namespace

bool make_sky(cumulus_context *context) {
    return make_air(context) && make_cloud(context) && make_weather(context);
}
