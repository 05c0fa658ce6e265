# For the Windows archive, which has this example. Give its folder as CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.16)
project(cumulus-wgl C)

find_package(cumulus REQUIRED)
add_executable(cumulus-wgl clouds.c loader.c main.c)
target_link_libraries(cumulus-wgl PRIVATE cumulus::cumulus opengl32 gdi32)

# Windows looks for a DLL beside the program.
add_custom_command(TARGET cumulus-wgl POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:cumulus::cumulus>" "$<TARGET_FILE_DIR:cumulus-wgl>"
  VERBATIM)
