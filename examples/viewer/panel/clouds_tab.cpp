#include "tabs.hpp"

#include <vector>

namespace {

// In the order of cumulus_preset and cumulus_cloud_type.
constexpr const char *PRESETS[] = {"Clear",    "Fair", "Cloudy", "Showers", "Overcast", "Storm",
                                   "Mackerel", "Halo", "Veiled", "Gloomy",  "Rain"};
constexpr const char *TYPES[] = {
    "Stratus",     "Stratocumulus", "Cumulus",      "Towering cumulus", "Cumulonimbus", "Cirrus",
    "Altocumulus", "Altostratus",   "Cirrocumulus", "Cirrostratus",     "Nimbostratus", "Fog"};
constexpr double CHANGE_SECONDS = 4.0;

void show_presets(viewer &app) {
    world &sky = *app.sky;
    for (uint32_t preset = 0; preset < std::size(PRESETS); ++preset) {
        if (button(PRESETS[preset], static_cast<int>(preset % 3), 3) && world_weather(&sky)) {
            const double duration = viewer_is_still(&app) ? 0.0 : CHANGE_SECONDS * app.clock_rate;
            note_edit(sky, cumulus_weather_set_preset(cumulus_scene_weather(sky.set.scene), preset,
                                                      duration));
        }
    }
}

bool show_wind(double wind[3]) {
    auto speed = static_cast<float>(std::hypot(wind[0], wind[2]));
    bearing way = speed > 0.0f ? bearing_of(wind[0], 0.0, wind[2]) : bearing{0.0, M_PI_2};
    if (!slider("Wind", speed, 0.0f, 60.0f, "%.0f m/s")) {
        return false;
    }
    bearing_to_vector(way, wind);
    for (int axis = 0; axis < 3; ++axis) {
        wind[axis] *= speed;
    }
    return true;
}

bool show_layer(cumulus_layer &layer) {
    bool is_changed = choice("Type", layer.type, TYPES);
    if (is_changed) {
        cumulus_layer_set_type(&layer, layer.type);
    }
    is_changed |= slider("Coverage", layer.coverage, 0.0f, 1.0f, "%.2f");
    is_changed |= slider("Base", layer.base, -500.0f, 12000.0f, "%.0f m");
    is_changed |= ratio_slider("Thickness", layer.thickness, 50.0f, 15000.0f, "%.0f m");
    is_changed |= ratio_slider("Density", layer.density, 0.01f, 10.0f, "%.2f");
    is_changed |= ratio_slider("Size", layer.size, 0.25f, 4.0f, "%.2f");
    is_changed |= slider("Clustering", layer.clustering, 0.0f, 1.0f, "%.2f");
    is_changed |= slider("Raggedness", layer.raggedness, 0.0f, 1.0f, "%.2f");
    is_changed |= slider("Shear", layer.shear, -1.0f, 1.0f, "%.2f");
    is_changed |= ratio_slider("Precipitation", layer.precipitation, 0.0f, 200.0f, "%.1f mm/h");
    is_changed |= slider("Evaporation", layer.evaporation, 0.0f, 3.0f, "%.2f /km");
    return show_wind(layer.wind) || is_changed;
}

void show_layers(world &sky, cumulus_weather *weather) {
    std::vector<cumulus_layer> layers;
    bool is_changed = false;
    for (size_t index = 0; index < cumulus_weather_layer_count(weather); ++index) {
        auto layer = initialised(cumulus_layer_init);
        cumulus_weather_get_layer(weather, index, &layer);
        bool is_kept = true;
        ImGui::PushID(static_cast<int>(index));
        // Its base tells it from the others of its type.
        const std::string base = std::to_string(std::lround(layer.base));
        if (unfolded(std::string(TYPES[layer.type]) + " at " + base + " m###layer", is_kept)) {
            is_changed |= show_layer(layer);
        }
        ImGui::PopID();
        is_changed |= !is_kept;
        if (is_kept) {
            layers.push_back(layer);
        }
    }
    if (layers.size() < CUMULUS_MAX_LAYERS && button("Add a layer")) {
        layers.push_back(initialised(cumulus_layer_init));
        is_changed = true;
    }
    if (is_changed) {
        note_edit(sky, cumulus_weather_set_layers(weather, layers.data(), layers.size(), 0.0));
    }
}

void show_volume(world &sky, cumulus_volume *volume) {
    auto desc = initialised(cumulus_volume_desc_init);
    cumulus_volume_get(volume, &desc);
    bool is_changed = position_row(&desc.transform[12]);
    is_changed |= ratio_slider("Extinction", desc.extinction, 0.001f, 1.0f, "%.3f /m");
    is_changed |= slider("Detail", desc.detail, 0.0f, 1.0f, "%.2f");
    if (is_changed) {
        note_edit(sky, cumulus_volume_set(volume, &desc));
    }
}

} // namespace

void show_clouds_tab(viewer &app) {
    world &sky = *app.sky;
    show_presets(app);
    if (cumulus_weather *weather = cumulus_scene_weather(sky.set.scene)) {
        heading("Layers");
        show_layers(sky, weather);
    }
    heading("Placed clouds");
    for (size_t index = 0; cumulus_volume *volume = cumulus_scene_volume(sky.set.scene, index);
         ++index) {
        ImGui::PushID(volume);
        if (unfolded_thing(sky, "Cloud", volume)) {
            show_volume(sky, volume);
        }
        ImGui::PopID();
    }
    remark("Drop a volume or a model on the window to add one.");
}
