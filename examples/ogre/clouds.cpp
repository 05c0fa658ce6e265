#include "clouds.hpp"

#include <OgreCamera.h>
#include <OgreGpuProgramParams.h>
#include <OgreRenderTarget.h>
#include <OgreSceneManager.h>
#include <OgreViewport.h>
#include <stdexcept>

#define GLFW_INCLUDE_GLCOREARB
#define GL_GLEXT_PROTOTYPES
#include <GLFW/glfw3.h>

namespace {

// Ogre remembers what it has bound, so the library's textures go on units that no material uses.
constexpr int SHADOW_UNIT = 14;
constexpr int SHADOW_DEPTH_UNIT = 15;

cumulus_context *create_context() {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    desc.get_proc_address = [](void * /*user*/, const char *name) {
        return glfwGetProcAddress(name);
    };
    cumulus_context *context = nullptr;
    const cumulus_result result = cumulus_context_create(&desc, &context);
    if (result != CUMULUS_OK) {
        throw std::runtime_error(cumulus_result_string(result));
    }
    return context;
}

void bind(int unit, GLenum kind, GLuint texture) {
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(kind, texture);
    glActiveTexture(static_cast<GLenum>(active));
}

} // namespace

Clouds::Clouds(Ogre::SceneManager &scene_manager, const Ogre::TexturePtr &depth_texture,
               const Ogre::GpuProgramParametersSharedPtr &lit_parameters)
    : scene(scene_manager), depth(depth_texture), lit(lit_parameters),
      owned(create_context(), cumulus_context_destroy), shadow(create_pass(CUMULUS_PASS_SHADOW)),
      environment(create_pass(CUMULUS_PASS_ENVIRONMENT)), view(create_pass(CUMULUS_PASS_VIEW)) {
    lit->setNamedConstant("shadow_texture", SHADOW_UNIT);
    lit->setNamedConstant("shadow_depth", SHADOW_DEPTH_UNIT);
}

void Clouds::require(cumulus_result result) const {
    if (result != CUMULUS_OK) {
        throw std::runtime_error(cumulus_context_error(context()));
    }
}

cumulus_pass *Clouds::create_pass(cumulus_pass_kind kind) const {
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.shadow_resolution = 384;
    desc.environment_resolution = 16;
    cumulus_pass *pass = nullptr;
    require(cumulus_pass_create(context(), &desc, &pass));
    return pass;
}

cumulus_frame Clouds::describe_frame() const {
    const Ogre::Viewport &viewport = *scene.getCurrentViewport();
    const Ogre::Camera &camera = *viewport.getCamera();
    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    GLint framebuffer = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_VIEWPORT, frame.viewport);
    frame.framebuffer = static_cast<uint32_t>(framebuffer);
    depth->getCustomAttribute("GLID", &frame.depth_texture);
    // Ogre draws into a texture upside down, with a flip that the camera's projection lacks.
    const bool is_flipped = viewport.getTarget()->requiresTextureFlipping();
    for (size_t row = 0; row < 4; ++row) {
        for (size_t column = 0; column < 4; ++column) {
            frame.view[4 * column + row] = camera.getViewMatrix(true)[row][column];
            frame.projection[4 * column + row] =
                camera.getProjectionMatrixWithRSDepth()[row][column] *
                (is_flipped && row == 1 ? -1.0 : 1.0);
        }
    }
    frame.time = time;
    return frame;
}

cumulus_pass_outputs Clouds::render(cumulus_pass *pass, const cumulus_frame &frame) const {
    cumulus_pass_outputs outputs;
    cumulus_pass_outputs_init(&outputs, sizeof outputs);
    require(cumulus_render(pass, &frame));
    require(cumulus_pass_get_outputs(pass, &outputs));
    return outputs;
}

// The library leaves GL's state as it found it, so Ogre's record of that stays true.
void Clouds::preRenderQueues() {
    time = 1e-6 * static_cast<double>(clock.getMicroseconds());
    const cumulus_frame frame = describe_frame();
    const cumulus_pass_outputs shade = render(shadow, frame);
    const cumulus_pass_outputs sky = render(environment, frame);
    const Ogre::Vector3 &position = scene.getCurrentViewport()->getCamera()->getDerivedPosition();
    const double eye[3] = {position.x, position.y, position.z};
    cumulus_sunlight sunlight;
    cumulus_sunlight_init(&sunlight, sizeof sunlight);
    require(cumulus_context_get_sunlight(context(), eye, &sunlight));

    Ogre::Matrix4 shadow_from_world;
    for (size_t index = 0; index < 16; ++index) {
        shadow_from_world[index % 4][index / 4] =
            static_cast<Ogre::Real>(shade.shadow_from_world[index]);
    }
    lit->setNamedConstant("shadow_from_world", shadow_from_world);
    lit->setNamedConstant("to_key", Ogre::Vector3(sunlight.to_key));
    lit->setNamedConstant("key_irradiance", Ogre::Vector3(sunlight.key_irradiance));
    lit->setNamedConstant("ambient", sky.ambient, 9, 3);
    bind(SHADOW_UNIT, GL_TEXTURE_2D, shade.shadow_texture);
    bind(SHADOW_DEPTH_UNIT, GL_TEXTURE_2D_ARRAY, shade.depth_texture);
}

void Clouds::postRenderQueues() {
    render(view, describe_frame());
}
