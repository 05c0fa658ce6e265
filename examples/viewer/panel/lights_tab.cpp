#include "tabs.hpp"

extern "C" {
#include "pilot.h"
}

#include <algorithm>

namespace {

// In the order of cumulus_light_type.
constexpr const char *TYPES[] = {"Directional", "Point", "Spot", "Area"};
constexpr const char *TYPE_KEYS[] = {"directional", "point", "spot", "area"};

// In front of the camera, and bright enough to show at the present exposure.
void add_light(viewer &app, uint32_t type) {
    constexpr float WARM[3] = {1.0f, 0.7f, 0.4f};
    constexpr float BRIGHTNESS[] = {1.0f, 1.5e6f, 2e7f, 3e6f};
    world &sky = *app.sky;
    const char *const keys[] = {"type", TYPE_KEYS[type], nullptr};
    if (!world_add(&sky, "light", keys)) {
        return;
    }
    size_t last = 0;
    while (cumulus_scene_light(sky.set.scene, last + 1)) {
        ++last;
    }
    cumulus_light *light = cumulus_scene_light(sky.set.scene, last);
    auto desc = initialised(cumulus_light_desc_init);
    cumulus_light_get(light, &desc);
    float *colour = type == CUMULUS_LIGHT_DIRECTIONAL ? desc.irradiance : desc.intensity;
    for (int channel = 0; channel < 3; ++channel) {
        colour[channel] = WARM[channel] * BRIGHTNESS[type] /
                          std::max(static_cast<float>(sky.set.view.exposure), 1e-3f);
    }
    if (type != CUMULUS_LIGHT_DIRECTIONAL) {
        pilot_point_ahead(&sky.set.view, 3000.0, desc.position);
        const double ground = land_height(&app.artist.hills.ground, desc.position);
        desc.position[1] = type == CUMULUS_LIGHT_POINT ? std::max(desc.position[1], ground + 400.0)
                                                       : ground + 10.0;
        desc.range = 10000.0f;
    }
    note_edit(sky, cumulus_light_set(light, &desc));
}

// A colour of any brightness, as a tint and a number of stops.
bool show_colour(float colour[3], float least_stops, float most_stops) {
    const float brightness = std::max({colour[0], colour[1], colour[2], 1e-30f});
    float tint[3] = {colour[0] / brightness, colour[1] / brightness, colour[2] / brightness};
    float stops = std::log2(brightness);
    name_row("Colour");
    const bool is_tinted = ImGui::ColorEdit3(
        "##tint", tint, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_PickerHueWheel);
    if (!slider("Brightness", stops, least_stops, most_stops, "%.1f stops") && !is_tinted) {
        return false;
    }
    const float strongest = std::max({tint[0], tint[1], tint[2]});
    for (int channel = 0; channel < 3; ++channel) {
        colour[channel] = std::exp2(stops) * (strongest > 0.0f ? tint[channel] / strongest : 1.0f);
    }
    return true;
}

bool show_direction(float direction[3]) {
    bearing way = bearing_of(direction[0], direction[1], direction[2]);
    if (!direction_sliders(way, -89.9f)) {
        return false;
    }
    bearing_to_floats(way, direction);
    return true;
}

bool show_lamp(cumulus_light_desc &desc) {
    bool is_changed = show_colour(desc.intensity, 0.0f, 30.0f);
    is_changed |= position_row(desc.position);
    is_changed |= ratio_slider("Range", desc.range, 100.0f, 100000.0f, "%.0f m");
    if (desc.type != CUMULUS_LIGHT_POINT) {
        is_changed |= show_direction(desc.direction);
    }
    double angle = desc.outer_angle;
    if (desc.type == CUMULUS_LIGHT_SPOT && angle_slider("Cone", angle, 0.5f, 90.0f)) {
        desc.inner_angle =
            std::max(desc.inner_angle * static_cast<float>(angle) / desc.outer_angle, 1e-4f);
        desc.outer_angle = static_cast<float>(angle);
        is_changed = true;
    }
    if (desc.type == CUMULUS_LIGHT_AREA) {
        is_changed |= ratio_slider("Width", desc.size[0], 1.0f, 10000.0f, "%.0f m");
        is_changed |= ratio_slider("Length", desc.size[1], 1.0f, 10000.0f, "%.0f m");
    }
    return is_changed;
}

void show_light(world &sky, cumulus_light *light) {
    auto desc = initialised(cumulus_light_desc_init);
    cumulus_light_get(light, &desc);
    if (!unfolded_thing(sky, TYPES[desc.type], light)) {
        return;
    }
    bool is_changed = false;
    if (desc.type == CUMULUS_LIGHT_DIRECTIONAL) {
        is_changed = show_colour(desc.irradiance, -16.0f, 6.0f);
        is_changed |= show_direction(desc.to_light);
    } else {
        is_changed = show_lamp(desc);
    }
    if (is_changed) {
        note_edit(sky, cumulus_light_set(light, &desc));
    }
}

void show_gains(world &sky) {
    auto gains = initialised(cumulus_gains_init);
    cumulus_context_get_gains(sky.set.context, &gains);
    bool is_changed = slider("Direct", gains.direct, 0.0f, 3.0f, "%.2f");
    is_changed |= slider("Glow", gains.in_scattering, 0.0f, 3.0f, "%.2f");
    is_changed |= slider("Ambient", gains.ambient, 0.0f, 3.0f, "%.2f");
    is_changed |= slider("Shafts", gains.shafts, 0.0f, 3.0f, "%.2f");
    constexpr auto WHEEL = ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_PickerHueWheel;
    name_row("Lit tint");
    is_changed |= ImGui::ColorEdit3("##lit", gains.lit_tint, WHEEL);
    name_row("Shade tint");
    is_changed |= ImGui::ColorEdit3("##shade", gains.shade_tint, WHEEL);
    is_changed |= slider("Fade at", gains.fade_distance, 0.0f, 1e5f, "%.0f m");
    if (is_changed) {
        note_edit(sky, cumulus_context_set_gains(sky.set.context, &gains));
    }
}

} // namespace

void show_lights_tab(viewer &app) {
    world &sky = *app.sky;
    remark("Add a light. They show best at night.");
    for (uint32_t type = 0; type < std::size(TYPES); ++type) {
        if (button(TYPES[type], static_cast<int>(type % 2), 2)) {
            add_light(app, type);
        }
    }
    for (size_t index = 0; cumulus_light *light = cumulus_scene_light(sky.set.scene, index);
         ++index) {
        ImGui::PushID(light);
        show_light(sky, light);
        ImGui::PopID();
    }
    heading("Light in the clouds; 1 is as in nature");
    show_gains(sky);
}
