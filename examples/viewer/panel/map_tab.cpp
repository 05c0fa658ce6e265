#include "tabs.hpp"

#include <algorithm>

namespace {

constexpr float CLEAR_SKY[] = {0.12f, 0.27f, 0.52f};
constexpr ImU32 MARKS = IM_COL32(255, 170, 40, 255);

// Where the map lies in the window.
struct sheet {
    ImVec2 corner;
    float texel; // in pixels

    [[nodiscard]] ImVec2 at(double column, double row) const {
        return {corner.x + texel * static_cast<float>(column),
                corner.y + texel * static_cast<float>(row)};
    }
};

void draw_coverage(const painting &canvas, const sheet &page) {
    for (int row = 0; row < PAINTING_SIDE; ++row) {
        for (int column = 0; column < PAINTING_SIDE; ++column) {
            const float cloud = static_cast<float>(canvas.coverage[row][column]) / 255.0f;
            const auto whitened = [=](float clear) { return clear + cloud * (0.9f - clear); };
            ImGui::GetWindowDrawList()->AddRectFilled(
                page.at(column, row), page.at(column + 1, row + 1),
                ImColor(whitened(CLEAR_SKY[0]), whitened(CLEAR_SKY[1]), whitened(CLEAR_SKY[2])));
        }
    }
}

// A dot, with a line the way it looks.
void draw_camera(const painting &canvas, const cumulus_scene_view &view, const sheet &page) {
    constexpr double LINE_TEXELS = 5.0;
    const auto in_texels = [](double metres) {
        return std::clamp(metres / PAINTING_TEXEL_M, 0.0, double{PAINTING_SIDE});
    };
    const double column = in_texels(view.position[0] - canvas.corner[0]);
    const double row = in_texels(view.position[2] - canvas.corner[1]);
    double ahead[3];
    bearing_to_vector({0.0, bearing_between(view.position, view.target).azimuth}, ahead);
    ImDrawList &list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(page.at(column, row), 0.25f * ImGui::GetFontSize(), MARKS);
    list.AddLine(page.at(column, row),
                 page.at(column + LINE_TEXELS * ahead[0], row + LINE_TEXELS * ahead[2]), MARKS, 2);
}

// A stroke is a row of dabs, so that it has no gaps however few the frames are.
void paint_stroke(world &sky, const sheet &page, dab paint) {
    const ImGuiIO &io = ImGui::GetIO();
    const ImVec2 moved = ImGui::IsItemActivated() ? ImVec2() : io.MouseDelta;
    const int count = 1 + static_cast<int>(std::hypot(moved.x, moved.y) / page.texel);
    for (int index = 0; index < count; ++index) {
        const float back = static_cast<float>(index) / static_cast<float>(count);
        paint.column = (io.MousePos.x - back * moved.x - page.corner.x) / page.texel;
        paint.row = (io.MousePos.y - back * moved.y - page.corner.y) / page.texel;
        stage_check(&sky.set,
                    painting_add(&sky.canvas, cumulus_scene_weather(sky.set.scene), paint));
    }
}

void show_canvas(world &sky, dab paint) {
    const float side = ImGui::GetContentRegionAvail().x;
    const sheet page = {ImGui::GetCursorScreenPos(), side / PAINTING_SIDE};
    ImGui::InvisibleButton("canvas", ImVec2(side, side));
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
        paint_stroke(sky, page, paint);
    }
    draw_coverage(sky.canvas, page);
    draw_camera(sky.canvas, sky.set.view, page);
    if (ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddCircle(ImGui::GetIO().MousePos,
                                              page.texel * static_cast<float>(paint.radius), MARKS);
    }
}

} // namespace

void show_map_tab(viewer &app) {
    static float coverage = 1.0f;
    static float radius_km = 4.0f;
    world &sky = *app.sky;
    if (level_is_centred(sky.set.context)) {
        remark("Maps are painted only in a flat or an anchored world.");
        return;
    }
    const bool starts_clear = button("Start clear", 0, 2);
    const bool starts_full = button("Start with cloud", 1, 2);
    if ((starts_clear || starts_full) && world_weather(&sky)) {
        coverage = starts_clear ? 1.0f : 0.0f;
        stage_check(&sky.set, painting_begin(&sky.canvas, world_weather(&sky),
                                             sky.set.view.position, 1.0 - coverage));
    }
    if (sky.canvas.is_begun) {
        slider("Coverage", coverage, 0.0f, 1.0f, "%.2f");
        ratio_slider("Brush", radius_km, 1.0f, 16.0f, "%.1f km");
        show_canvas(sky, {0.0, 0.0, 1e3 * radius_km / PAINTING_TEXEL_M, coverage});
    }
    remark("Paint where the layers have cloud, over 48 km with north up. The map is not saved.");
}
