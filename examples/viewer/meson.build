# Dear ImGui 1.87 changed how input is handed to it, and 1.91.5 dropped the old way.
imgui_dep = dependency('imgui', version: ['>=1.84', '<1.91.5'], include_type: 'system',
  required: false, disabler: true)

viewer_shaders = custom_target('viewer_shaders',
  input: files(
    'shaders/airframe.frag', 'shaders/canopy.frag', 'shaders/erode.comp', 'shaders/grain.comp',
    'shaders/model.vert', 'shaders/panel.frag', 'shaders/panel.vert', 'shaders/relief.comp',
    'shaders/screen.frag', 'shaders/screen.vert', 'shaders/terrain.frag', 'shaders/terrain.vert',
    'shaders/trail.frag', 'shaders/uplift.comp'),
  output: ['viewer_shaders.c', 'viewer_shaders.h'],
  depfile: 'viewer_shaders.d',
  command: embed_example_shaders)

viewer_sources = [viewer_shaders, files(
  'aircraft.c', 'brush.c', 'daytime.c', 'flight.c', 'import.c', 'instruments.c', 'jet.c', 'land.c',
  'lighting.c', 'loft.c', 'main.c', 'motion.c', 'painter.c', 'pilot.c', 'route.c', 'scout.c',
  'screen.c', 'shader_program.c', 'surroundings.c', 'terrain.c', 'viewer.c', 'world.c',
  'panel/clouds_tab.cpp', 'panel/controls.cpp', 'panel/flight_tab.cpp', 'panel/input.cpp',
  'panel/lights_tab.cpp', 'panel/map_tab.cpp', 'panel/panel.cpp', 'panel/rain_tab.cpp',
  'panel/render_tab.cpp', 'panel/renderer.cpp', 'panel/sky_tab.cpp', 'panel/theme.cpp',
  'panel/widgets.cpp')]
