#include "tabs.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace {

// In the order of cumulus_quality and cumulus_debug_view.
constexpr const char *QUALITIES[] = {"Low", "Medium", "High", "Reference", "Path traced"};
constexpr const char *DEBUG_VIEWS[] = {"The picture",   "Direct light",   "In-scattering",
                                       "Ambient light", "Distance field", "Profile",
                                       "Detail type",   "Density scale",  "Light cache"};

// Each bar is its share of the sum.
void show_parts(const char *title, std::initializer_list<std::pair<const char *, double>> parts,
                const char *unit, int decimals) {
    double sum = 0.0;
    for (const auto &part : parts) {
        sum += part.second;
    }
    ImGui::Spacing();
    ImGui::TextDisabled("%s: %.*f%s", title, decimals, sum, unit);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ImGui::GetStyle().FramePadding.x, 0.0f));
    for (const auto &[name, value] : parts) {
        gauge(name, value / std::max(sum, 1e-9), value, unit, decimals);
    }
    ImGui::PopStyleVar();
}

cumulus_pass_stats stats_of(const cumulus_pass *pass) {
    auto stats = initialised(cumulus_pass_stats_init);
    cumulus_pass_get_stats(pass, &stats);
    return stats;
}

// The world's own upkeep is done by whichever pass comes first, so all are summed.
void show_times(const world &sky) {
    const cumulus_pass_stats view = stats_of(sky.view_pass);
    const cumulus_pass_stats shadow = stats_of(sky.has_terrain ? sky.shadow_pass : nullptr);
    const cumulus_pass_stats around =
        stats_of(sky.has_terrain ? sky.ground_environment.pass : nullptr);
    const auto own_ms = [](const cumulus_pass_stats &stats) {
        return 1e3 *
               (stats.sky_time + stats.march_time + stats.resolve_time + stats.composite_time);
    };
    show_parts("GPU time",
               {{"Weather", 1e3 * (view.weather_time + shadow.weather_time + around.weather_time)},
                {"Light", 1e3 * (view.light_time + shadow.light_time + around.light_time)},
                {"Sky", 1e3 * view.sky_time},
                {"March", 1e3 * view.march_time},
                {"Resolve", 1e3 * view.resolve_time},
                {"Composite", 1e3 * view.composite_time},
                {"Shadow map", own_ms(shadow)},
                {"Environment", own_ms(around)}},
               " ms", 2);
}

void show_memory(const world &sky) {
    auto memory = initialised(cumulus_memory_init);
    cumulus_context_get_memory(sky.set.context, &memory);
    const auto megabytes = [](uint64_t bytes) { return 1e-6 * static_cast<double>(bytes); };
    const uint64_t named = memory.gpu_field_bytes + memory.gpu_light_bytes + memory.gpu_pass_bytes;
    show_parts("GPU memory",
               {{"Fields", megabytes(memory.gpu_field_bytes)},
                {"Light cache", megabytes(memory.gpu_light_bytes)},
                {"Passes", megabytes(memory.gpu_pass_bytes)},
                {"The rest", megabytes(memory.gpu_bytes - named)}},
               " MB", 0);
}

} // namespace

void show_render_tab(viewer &app) {
    world &sky = *app.sky;
    sky.is_edited |= choice("Quality", sky.set.pass_desc.quality, QUALITIES);
    if (sky.set.pass_desc.quality == CUMULUS_QUALITY_PATH_TRACED) {
        ImGui::TextDisabled("%.0f paths a pixel. The clock is stopped.",
                            static_cast<double>(stats_of(sky.view_pass).paths_per_pixel));
    }
    choice("Show", sky.set.pass_desc.debug_view, DEBUG_VIEWS);
    tick("Smooth edges", app.artist.smooths_edges);
    app.artist.times_stages = true;
    show_times(sky);
    show_memory(sky);
}
