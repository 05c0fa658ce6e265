#include "tabs.hpp"

#include <algorithm>
#include <vector>

namespace {

// A point at an altitude, a level distance ahead of the camera.
void find_ahead(const viewer &app, double metres, double altitude, double point[3]) {
    const stage &set = app.sky->set;
    const level_frame level = level_frame_at(set.context, set.view.position);
    const cumulus_scene_view view = level_view_from_world(&level, set.view);
    double ahead[3];
    bearing_to_vector({0.0, bearing_between(view.position, view.target).azimuth}, ahead);
    vector_step(view.position, ahead, metres, point);
    point[1] = altitude;
    level_point_to_world(&level, point);
}

void call_strike(viewer &app) {
    constexpr double DISTANCE_M = 4000.0;
    constexpr double HEIGHT_M = 2200.0;
    // While the clock runs, the frame that shows the first stroke is still to come.
    constexpr double DELAY_SECONDS = 0.1;
    static uint32_t seed = 0;
    world &sky = *app.sky;
    auto strike = initialised(cumulus_strike_init);
    strike.seed = ++seed;
    strike.time = sky.set.view.time + (viewer_is_still(&app) ? 0.0 : DELAY_SECONDS);
    find_ahead(app, DISTANCE_M, 0.0, strike.to);
    const double ground = sky.has_terrain ? land_height(&app.artist.hills.ground, strike.to) : 0.0;
    find_ahead(app, DISTANCE_M, ground, strike.to);
    find_ahead(app, DISTANCE_M, ground + HEIGHT_M, strike.from);
    if (cumulus_weather *weather = world_weather(&sky)) {
        stage_check(&sky.set, cumulus_weather_add_strike(weather, &strike));
    }
}

bool show_motion(const viewer &app, cumulus_storm &storm) {
    const level_frame level = level_frame_at(app.sky->set.context, storm.position);
    double velocity[3] = {storm.velocity[0], storm.velocity[1], storm.velocity[2]};
    level_direction_from_world(&level, velocity);
    auto east = static_cast<float>(velocity[0]);
    auto north = static_cast<float>(0.0 - velocity[2]);
    bool is_changed = slider("Eastward", east, -40.0f, 40.0f, "%.0f m/s");
    is_changed |= slider("Northward", north, -40.0f, 40.0f, "%.0f m/s");
    if (is_changed) {
        storm.velocity[0] = east;
        storm.velocity[1] = 0.0;
        storm.velocity[2] = -north;
        level_direction_to_world(&level, storm.velocity);
    }
    return is_changed;
}

bool show_life(const viewer &app, cumulus_storm &storm) {
    auto minutes = static_cast<float>(storm.duration / 60.0);
    const bool is_resized =
        slider("Life", minutes, 0.0f, 180.0f, minutes > 0.0f ? "%.0f min" : "Endless");
    const double now = app.sky->set.view.time;
    auto age =
        static_cast<float>(storm.duration > 0.0 ? (now - storm.start_time) / storm.duration : 0.5);
    if ((minutes > 0.0f && slider("Age", age, 0.0f, 1.0f, "%.2f")) || is_resized) {
        storm.duration = 60.0 * minutes;
        storm.start_time = now - age * storm.duration;
        return true;
    }
    return false;
}

bool show_storm(const viewer &app, cumulus_storm &storm) {
    bool is_changed = position_row(storm.position);
    is_changed |= ratio_slider("Radius", storm.radius, 1000.0f, 50000.0f, "%.0f m");
    is_changed |= slider("Base", storm.base, 0.0f, 8000.0f, "%.0f m");
    is_changed |= slider("Thickness", storm.thickness, 3000.0f, 18000.0f, "%.0f m");
    is_changed |= slider("Strength", storm.strength, 0.0f, 1.0f, "%.2f");
    is_changed |= ratio_slider("Precipitation", storm.precipitation, 0.0f, 200.0f, "%.1f mm/h");
    is_changed |= ratio_slider("Lightning", storm.lightning, 0.0f, 120.0f, "%.1f a minute");
    is_changed |= show_motion(app, storm);
    return show_life(app, storm) || is_changed;
}

cumulus_storm storm_ahead(const viewer &app, const std::vector<cumulus_storm> &others) {
    constexpr double DISTANCE_M = 25000.0;
    auto storm = initialised(cumulus_storm_init);
    for (const cumulus_storm &other : others) {
        storm.seed = std::max(storm.seed, other.seed + 1);
    }
    storm.start_time = app.sky->set.view.time;
    find_ahead(app, DISTANCE_M, 0.0, storm.position);
    return storm;
}

void show_storms(viewer &app) {
    world &sky = *app.sky;
    const cumulus_weather *weather = cumulus_scene_weather(sky.set.scene);
    const bool is_placed = button("Place a storm", 0, 2);
    if (button("Strike ahead", 1, 2)) {
        call_strike(app);
    }
    std::vector<cumulus_storm> storms;
    bool is_changed = is_placed;
    for (size_t index = 0; index < cumulus_weather_storm_count(weather); ++index) {
        auto storm = initialised(cumulus_storm_init);
        cumulus_weather_get_storm(weather, index, &storm);
        bool is_kept = true;
        ImGui::PushID(static_cast<int>(index));
        if (unfolded("Storm " + std::to_string(index + 1), is_kept)) {
            is_changed |= show_storm(app, storm);
        }
        ImGui::PopID();
        is_changed |= !is_kept;
        if (is_kept) {
            storms.push_back(storm);
        }
    }
    if (is_placed) {
        storms.push_back(storm_ahead(app, storms));
    }
    if (is_changed && world_weather(&sky)) {
        note_edit(sky,
                  cumulus_weather_set_storms(world_weather(&sky), storms.data(), storms.size()));
    }
}

void show_freezing_level(world &sky) {
    auto desc = initialised(cumulus_weather_desc_init);
    cumulus_weather_get(cumulus_scene_weather(sky.set.scene), &desc); // with none, the default
    auto level = static_cast<float>(desc.freezing_level);
    if (slider("Freezing level", level, -500.0f, 6000.0f, "%.0f m") && world_weather(&sky)) {
        note_edit(sky, cumulus_weather_set_freezing_level(world_weather(&sky), level));
    }
}

} // namespace

void show_rain_tab(viewer &app) {
    world &sky = *app.sky;
    show_freezing_level(sky);
    bool has_particles = sky.set.pass_desc.draw_particles != 0;
    if (tick("Drops, flakes", has_particles)) {
        sky.set.pass_desc.draw_particles = has_particles ? 1 : 0;
        sky.is_edited = true;
    }
    // The bars are full in a downpour and in heavy snow.
    gauge("Rain here", sky.dials.rain / 30.0, sky.dials.rain, " mm/h", 1);
    gauge("Snow here", sky.dials.snow / 5.0, sky.dials.snow, " mm/h", 1);
    show_storms(app);
}
