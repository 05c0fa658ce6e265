#include "tabs.hpp"

extern "C" {
#include "daytime.h"
}

#include <algorithm>
#include <cstdio>

namespace {

void show_sun(world &sky) {
    const auto minutes = static_cast<int>(std::lround(60.0f * sky.hour));
    char clock[32];
    std::snprintf(clock, sizeof clock, "%02d:%02d", minutes / 60, minutes % 60);
    name_row("Time of day");
    if (ImGui::SliderFloat("##hour", &sky.hour, 0.0f, 24.0f, clock,
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        sky.is_edited |= daytime_set_hour(&sky.set, sky.hour);
    }
    bearing sun = daytime_sun(&sky.set);
    if (direction_sliders(sun, -40.0f)) {
        sky.is_edited |= daytime_set_sun(&sky.set, sun);
        sky.hour = static_cast<float>(daytime_hour(&sky.set));
    }
}

void show_air(world &sky, cumulus_atmosphere *atmosphere) {
    auto desc = initialised(cumulus_atmosphere_desc_init);
    cumulus_atmosphere_get(atmosphere, &desc);
    // Clean air allows no more than this.
    float kilometres = std::min(0.001f * desc.visibility, 280.0f);
    if (ratio_slider("Visibility", kilometres, 0.2f, 280.0f, "%.1f km")) {
        desc.visibility = 1000.0f * kilometres;
        note_edit(sky, cumulus_atmosphere_set(atmosphere, &desc));
    }
}

} // namespace

void show_sky_tab(viewer &app) {
    world &sky = *app.sky;
    if (cumulus_atmosphere *atmosphere = cumulus_scene_atmosphere(sky.set.scene)) {
        show_sun(sky);
        show_air(sky, atmosphere);
    } else {
        remark("This scene has no atmosphere, so its sun is among the lights.");
        if (button("Add an atmosphere")) {
            world_add(&sky, "atmosphere", nullptr);
        }
    }
    auto exposure = static_cast<float>(sky.set.view.exposure);
    if (ratio_slider("Exposure", exposure, 0.1f, 10000.0f, exposure < 100.0f ? "%.2f" : "%.0f")) {
        sky.set.view.exposure = exposure;
        sky.is_edited = true;
    }
    ratio_slider("Time-lapse", app.clock_rate, 1.0f, 300.0f, "\u00d7 %.0f");
    tick("Paused", app.is_paused);
    if (!level_is_centred(sky.set.context)) {
        tick("Terrain", sky.has_terrain);
    }
}
