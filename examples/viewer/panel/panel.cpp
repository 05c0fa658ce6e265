#include "controls.hpp"
#include "input.hpp"
#include "renderer.hpp"
#include "tabs.hpp"
#include "theme.hpp"

#include <algorithm>
#include <cfloat>
#include <utility>

namespace {

constexpr ImGuiWindowFlags FLOATING =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;
constexpr float WIDTH_EMS = 22.5f;
constexpr std::pair<const char *, void (*)(viewer &)> TABS[] = {
    {"Sky", show_sky_tab},       {"Clouds", show_clouds_tab}, {"Lights", show_lights_tab},
    {"Flight", show_flight_tab}, {"Render", show_render_tab}, {"Rain", show_rain_tab},
    {"Map", show_map_tab}};

constexpr ImU32 GOOD_NEWS = IM_COL32(140, 217, 153, 255);
constexpr ImU32 BAD_NEWS = IM_COL32(255, 128, 102, 255);

bool is_shown = true;

// `place` is a share of the window, and of the text's box too.
void show_banner(const char *text, ImVec2 place, ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text)) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float em = ImGui::GetFontSize();
    const float widest = std::clamp(window.x - 3.0f * em, em, 40.0f * em);
    const ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, widest);
    const ImVec2 corner(std::round(1.5f * em + place.x * (window.x - size.x - 3.0f * em)),
                        std::round(1.2f * em + place.y * (window.y - size.y - 2.4f * em)));
    ImDrawList &list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(ImVec2(corner.x - 0.7f * em, corner.y - 0.4f * em),
                       ImVec2(corner.x + size.x + 0.7f * em, corner.y + size.y + 0.4f * em),
                       ImGui::GetColorU32(ImGuiCol_WindowBg), ImGui::GetStyle().WindowRounding);
    list.AddText(nullptr, 0.0f, corner, colour, text, nullptr, widest);
}

void show_files(viewer &app, bool wants_path) {
    static char typed_path[PATH_MAX];
    ImGui::Separator();
    if (wants_path) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputTextWithHint(
            "##path", "Drop a file here, or type its path", typed_path, sizeof typed_path,
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        viewer_ask_to_open(&app, typed_path);
    }
    if (button("Save the scene", 0, 2)) {
        viewer_save_scene(&app);
    }
    if (button("Screenshot", 1, 2)) {
        viewer_save_screenshot(&app);
    }
}

// Good news goes by itself, and an error stays until there is other news or Escape is pressed.
void show_news(viewer &app) {
    constexpr float GOOD_NEWS_SECONDS = 5.0f;
    constexpr const char *HINTS = "Drag: look    WASD: fly    Q, E: down, up    F: jet    H: hide";
    const ImGuiIO &io = ImGui::GetIO();
    app.message_seconds += std::min(io.DeltaTime, 0.25f);
    if (app.is_error ? is_shortcut(GLFW_KEY_ESCAPE, false)
                     : app.message_seconds > GOOD_NEWS_SECONDS) {
        app.message[0] = '\0';
    }
    const float beside_panel = io.DisplaySize.x - (WIDTH_EMS + 4.0f) * ImGui::GetFontSize();
    if (app.message[0] != '\0') {
        show_banner(app.message, ImVec2(1.0f, 1.0f), app.is_error ? BAD_NEWS : GOOD_NEWS);
    } else if (is_shown && ImGui::CalcTextSize(HINTS).x < beside_panel) {
        show_banner(HINTS, ImVec2(1.0f, 1.0f));
    }
}

// Tabs have narrower margins than buttons, so that all fit in a row.
template <typename Begin> bool with_narrow_margins(Begin begin) {
    const ImVec2 usual = ImGui::GetStyle().FramePadding;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(std::round(0.4f * usual.x), usual.y));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, ImVec2(1.0f, 0.0f));
    const bool is_open = begin();
    ImGui::PopStyleVar(2);
    return is_open;
}

bool begin_tab(const char *name, bool is_chosen) {
    return with_narrow_margins([=] {
        return ImGui::BeginTabItem(name, nullptr, is_chosen ? ImGuiTabItemFlags_SetSelected : 0);
    });
}

void show_panel(viewer &app, bool wants_path) {
    const float em = ImGui::GetFontSize();
    const float tallest = std::max(ImGui::GetIO().DisplaySize.y - 1.6f * em, 4.0f * em);
    ImGui::SetNextWindowPos(ImVec2(0.8f * em, 0.8f * em));
    ImGui::SetNextWindowSizeConstraints(ImVec2(WIDTH_EMS * em, 0.0f),
                                        ImVec2(WIDTH_EMS * em, tallest));
    if (ImGui::Begin("panel", nullptr, FLOATING) &&
        with_narrow_margins([] { return ImGui::BeginTabBar("tabs"); })) {
        int key = GLFW_KEY_1;
        for (const auto &[name, show] : TABS) {
            if (begin_tab(name, is_shortcut(key++, false))) {
                show(app);
                ImGui::EndTabItem();
            }
        }
        ImGui::EndTabBar();
        show_files(app, wants_path);
    }
    ImGui::End();
    show_banner((std::to_string(std::lround(1e3f * ImGui::GetIO().DeltaTime)) + " ms").c_str(),
                ImVec2(1.0f, 0.0f));
}

void ask_for_consent(viewer &app) {
    if (viewer_needs_consent(&app)) {
        ImGui::OpenPopup("consent");
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(ImVec2(0.5f * window.x, 0.5f * window.y), ImGuiCond_Always,
                            ImVec2(0.5f, 0.5f));
    if (!ImGui::BeginPopupModal("consent", nullptr, FLOATING)) {
        return;
    }
    ImGui::TextUnformatted("This scene has changes that are not saved.");
    if (button("Save", 0, 3) || is_shortcut(GLFW_KEY_ENTER, false)) {
        viewer_save_scene(&app);
    }
    if (button("Discard", 1, 3)) {
        app.sky->is_edited = false;
    }
    if (button("Cancel", 2, 3) || is_shortcut(GLFW_KEY_ESCAPE, false)) {
        app.wants_to_quit = false;
        app.path_to_open[0] = '\0';
    }
    if (!viewer_needs_consent(&app)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void obey_shortcuts(viewer &app) {
    if (is_shortcut(GLFW_KEY_S, true)) {
        viewer_save_scene(&app);
    }
    if (is_shortcut(GLFW_KEY_F12, false)) {
        viewer_save_screenshot(&app);
    }
    if (is_shortcut(GLFW_KEY_F, false)) {
        flight_toggle(&app.sky->trip, &app.sky->set);
    }
    app.wants_to_quit |= is_shortcut(GLFW_KEY_Q, true);
    app.is_paused ^= is_shortcut(GLFW_KEY_SPACE, false);
    is_shown ^= is_shortcut(GLFW_KEY_H, false);
}

} // namespace

bool panel_create(viewer *app) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    input_attach(*app);
    input_feed(*app);
    float scale = 1.0f;
    glfwGetWindowContentScale(app->window, nullptr, &scale);
    theme_apply(std::max(scale / std::max(io.DisplayFramebufferScale.y, 1.0f), 1.0f));
    return renderer_create();
}

void panel_destroy() {
    renderer_destroy();
    ImGui::DestroyContext();
}

bool panel_update(viewer *app, double seconds, steering *hands) {
    ImGui::GetIO().DeltaTime = std::max(static_cast<float>(seconds), 1e-6f);
    const bool has_acted = input_feed(*app);
    ImGui::NewFrame();
    obey_shortcuts(*app);
    const bool wants_path = is_shortcut(GLFW_KEY_O, true);
    is_shown |= wants_path;
    app->artist.times_stages = false;
    if (is_shown) {
        show_panel(*app, wants_path);
    }
    viewer_collect_complaint(app);
    show_news(*app);
    ask_for_consent(*app);
    if (app->path_to_open[0] != '\0' && !viewer_needs_consent(app)) {
        show_banner("Opening the file...", ImVec2(0.5f, 0.5f));
    }
    *hands = read_steering(*app);
    ImGui::Render();
    return has_acted;
}

void panel_draw() {
    renderer_draw();
}

void panel_draw_notice(const viewer *app, const char *text) {
    input_feed(*app);
    ImGui::NewFrame();
    show_banner(text, ImVec2(0.5f, 0.5f));
    ImGui::Render();
    renderer_draw();
}
