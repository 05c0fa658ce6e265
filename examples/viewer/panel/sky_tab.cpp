#include "tabs.hpp"

extern "C" {
#include "complain.h"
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

void apply_report(viewer &app, const char *text, double elevation) {
    constexpr double CHANGE_SECONDS = 4.0;
    world &sky = *app.sky;
    cumulus_scene *scene = sky.set.scene;
    auto metar = initialised(cumulus_metar_init);
    cumulus_io_error error;
    if (cumulus_metar_parse(text, &metar, &error) != CUMULUS_OK) {
        complain("%s", error.message);
        return;
    }
    if (!world_weather(&sky)) {
        return;
    }
    // The field is under the camera.
    const level_frame level = level_frame_at(sky.set.context, sky.set.view.position);
    double field[3] = {sky.set.view.position[0], sky.set.view.position[1],
                       sky.set.view.position[2]};
    level_point_from_world(&level, field);
    field[1] = elevation;
    level_point_to_world(&level, field);
    const double duration = viewer_is_still(&app) ? 0.0 : CHANGE_SECONDS * app.clock_rate;
    if (cumulus_metar_apply(sky.set.context, cumulus_scene_weather(scene),
                            cumulus_scene_atmosphere(scene), &metar, field, duration,
                            &error) != CUMULUS_OK) {
        complain("%s", error.message);
        return;
    }
    sky.is_edited = true;
}

void show_report(viewer &app) {
    static char typed[1024];
    static float elevation = 0.0f;
    name_row("METAR");
    bool is_entered = ImGui::InputTextWithHint(
        "##metar", "Paste one, and press Enter", typed, sizeof typed,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (typed[0] != '\0') {
        slider("Airfield", elevation, -500.0f, 4500.0f, "at %.0f m");
        is_entered |= ImGui::IsItemDeactivatedAfterEdit();
    }
    if (is_entered) {
        apply_report(app, typed, elevation);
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
        sky.set.view.auto_exposure = 0;
        sky.is_edited = true;
    }
    bool is_automatic = sky.set.view.auto_exposure != 0;
    if (tick("Auto exposure", is_automatic)) {
        sky.set.view.auto_exposure = is_automatic ? 1 : 0;
        sky.is_edited = true;
    }
    ratio_slider("Time-lapse", app.clock_rate, 1.0f, 300.0f, "\u00d7 %.0f");
    tick("Paused", app.is_paused);
    if (!level_is_centred(sky.set.context)) {
        tick("Terrain", sky.has_terrain);
    }
    show_report(app);
}
