// libcumulus in one of Ogre's scene managers. Make and destroy it with the GL context current.
#ifndef OGRE_EXAMPLE_CLOUDS_HPP
#define OGRE_EXAMPLE_CLOUDS_HPP

#include <OgreRenderQueueListener.h>
#include <OgreSharedPtr.h>
#include <OgreTimer.h>
#include <cumulus/cumulus.h>
#include <memory>

class Clouds : public Ogre::RenderQueueListener {
  public:
    // `depth_texture` is attached to the scene's target. `lit_parameters` are those of the fragment
    // program that takes the sky's light.
    Clouds(Ogre::SceneManager &scene_manager, const Ogre::TexturePtr &depth_texture,
           const Ogre::GpuProgramParametersSharedPtr &lit_parameters);

    cumulus_context *context() const {
        return owned.get();
    }

    // Throws the library's message.
    void require(cumulus_result result) const;

    void preRenderQueues() override;
    void postRenderQueues() override;

  private:
    cumulus_pass *create_pass(cumulus_pass_kind kind) const;
    cumulus_frame describe_frame() const;
    cumulus_pass_outputs render(cumulus_pass *pass, const cumulus_frame &frame) const;

    Ogre::SceneManager &scene;
    Ogre::TexturePtr depth;
    Ogre::GpuProgramParametersSharedPtr lit;
    std::unique_ptr<cumulus_context, decltype(&cumulus_context_destroy)> owned;
    cumulus_pass *shadow, *environment, *view;
    Ogre::Timer clock;
    double time = 0.0;
};

#endif
