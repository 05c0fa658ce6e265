// The panel's pages.
#ifndef VIEWER_PANEL_TABS_HPP
#define VIEWER_PANEL_TABS_HPP

#include "widgets.hpp"

void show_sky_tab(viewer &app);
void show_clouds_tab(viewer &app);
void show_lights_tab(viewer &app);
void show_flight_tab(viewer &app);
void show_render_tab(viewer &app);
void show_rain_tab(viewer &app);
void show_map_tab(viewer &app);

#endif
