#include "terrain.hpp"

#include <OgreManualObject.h>
#include <OgreSceneManager.h>
#include <cmath>
#include <vector>

namespace {

constexpr uint32_t SIDE = 161;
constexpr float SPACING_M = 150.0f;
constexpr float HALF_WIDTH_M = 0.5f * (SIDE - 1) * SPACING_M;

float altitude_at(float east, float south) {
    float sum = 0.0f;
    for (int wave = 0; wave < 6; ++wave) {
        const float wavelength_m = 9000.0f * std::pow(0.62f, static_cast<float>(wave));
        const float turn = 2.4f * static_cast<float>(wave);
        const float along = east * std::cos(turn) + south * std::sin(turn);
        sum += 0.02f * wavelength_m * (1.0f + std::sin(6.283f * along / wavelength_m + turn));
    }
    return sum;
}

Ogre::Vector3 point_of(uint32_t index) {
    const uint32_t row = index / SIDE;
    const float east = static_cast<float>(index % SIDE) * SPACING_M - HALF_WIDTH_M;
    const float south = static_cast<float>(row) * SPACING_M - HALF_WIDTH_M;
    return {east, altitude_at(east, south), south};
}

} // namespace

Ogre::ManualObject *make_terrain(Ogre::SceneManager &scene, const Ogre::MaterialPtr &material) {
    Ogre::ManualObject *hills = scene.createManualObject();
    hills->begin(material);
    for (uint32_t index = 0; index < SIDE * SIDE; ++index) {
        const Ogre::Vector3 point = point_of(index);
        hills->position(point);
        hills->normal(point.y - altitude_at(point.x + 10.0f, point.z), 10.0f,
                      point.y - altitude_at(point.x, point.z + 10.0f));
        if (index > SIDE && index % SIDE > 0) {
            hills->quad(index - SIDE - 1, index - 1, index, index - SIDE);
        }
    }
    hills->end();
    return hills;
}

cumulus_result give_terrain_to(cumulus_context *context) {
    std::vector<float> altitudes(size_t{SIDE} * SIDE);
    for (uint32_t index = 0; index < altitudes.size(); ++index) {
        altitudes[index] = point_of(index).y;
    }
    cumulus_terrain terrain;
    cumulus_terrain_init(&terrain, sizeof terrain);
    terrain.width = terrain.height = SIDE;
    terrain.texel_size = SPACING_M;
    terrain.corner[0] = terrain.corner[1] = -HALF_WIDTH_M - 0.5f * SPACING_M;
    terrain.altitudes = altitudes.data();
    return cumulus_context_set_terrain(context, &terrain);
}
