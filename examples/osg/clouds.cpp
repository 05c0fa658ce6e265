#include "clouds.hpp"

#include "borrowed_texture.hpp"

#include <algorithm>
#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Drawable>
#include <osg/GLExtensions>
#include <osg/Texture3D>
#include <utility>

namespace {

// OpenSceneGraph's opaque bin is 0, and its transparent one 10.
constexpr int LIGHT_BIN = -1;
constexpr int VIEW_BIN = 5;

class Step : public osg::Drawable {
  public:
    explicit Step(std::function<void(osg::State &)> action) : draw(std::move(action)) {
        setCullingActive(false);
        setUseDisplayList(false);
    }

    void drawImplementation(osg::RenderInfo &info) const override {
        draw(*info.getState());
    }

  private:
    std::function<void(osg::State &)> draw;
};

cumulus_gl_function load(void * /*user*/, const char *name) {
    return reinterpret_cast<cumulus_gl_function>(osg::getGLExtensionFuncPtr(name));
}

void report(void * /*user*/, uint32_t level, const char *message) {
    osg::notify(level <= CUMULUS_LOG_WARNING ? osg::WARN : osg::INFO)
        << "libcumulus: " << message << std::endl;
}

void lend(osg::StateSet &state, unsigned unit, GLenum target, const uint32_t &name) {
    state.setTextureAttribute(unit, new BorrowedTexture(target, &name));
}

osg::Vec3 vector_of(const float *values) {
    return {values[0], values[1], values[2]};
}

} // namespace

Clouds::Clouds(osg::Texture2D *depth_texture, Populate populate_context)
    : depth(depth_texture), populate(std::move(populate_context)) {
    add_step(LIGHT_BIN, &Clouds::draw_light);
    add_step(VIEW_BIN, &Clouds::draw_view);
    for (osg::StateSet *state : {opaque_state.get(), transparent_state.get()}) {
        for (const auto &uniform : {to_key, key_irradiance, ambient, shadow_from_view}) {
            state->addUniform(uniform);
        }
        lend(*state, 1, GL_TEXTURE_2D, shadow.outputs.shadow_texture);
        lend(*state, 2, GL_TEXTURE_2D_ARRAY, shadow.outputs.depth_texture);
    }
    lend(*transparent_state, 3, GL_TEXTURE_2D, view.outputs.colour_texture);
    lend(*transparent_state, 4, GL_TEXTURE_2D_ARRAY, view.outputs.depth_texture);
    lend(*transparent_state, 5, GL_TEXTURE_3D, view.outputs.haze_texture);
    transparent_state->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    transparent_state->setAttributeAndModes(new osg::BlendFunc);
    transparent_state->setAttribute(new osg::Depth(osg::Depth::LESS, 0.0, 1.0, false));
}

// The library leaves GL's state as it found it, so osg::State's record of it stays true.
void Clouds::add_step(int bin, bool (Clouds::*step)(osg::State &)) {
    const osg::ref_ptr<Step> drawable = new Step(
        [this, step](osg::State &state) { has_failed = has_failed || !(this->*step)(state); });
    drawable->getOrCreateStateSet()->setRenderBinDetails(bin, "RenderBin");
    node->addChild(drawable);
}

bool Clouds::create() {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    desc.up_axis = CUMULUS_UP_Z;
    desc.get_proc_address = load;
    desc.log = report;
    const auto create_pass = [this](Pass &pass, cumulus_pass_kind kind) {
        cumulus_pass_desc pass_desc;
        cumulus_pass_desc_init(&pass_desc, sizeof pass_desc);
        pass_desc.kind = kind;
        pass_desc.keep_textures = 1;
        pass_desc.shadow_resolution = 384;
        pass_desc.shadow_range = 8000.0f;
        pass_desc.environment_resolution = 16;
        cumulus_pass_outputs_init(&pass.outputs, sizeof pass.outputs);
        return cumulus_pass_create(context, &pass_desc, &pass.handle) == CUMULUS_OK;
    };
    return cumulus_context_create(&desc, &context) == CUMULUS_OK && populate(context) &&
           create_pass(shadow, CUMULUS_PASS_SHADOW) &&
           create_pass(environment, CUMULUS_PASS_ENVIRONMENT) &&
           create_pass(view, CUMULUS_PASS_VIEW);
}

void Clouds::release() {
    cumulus_context_destroy(std::exchange(context, nullptr));
}

// OpenSceneGraph multiplies row vectors, so its matrices lie in memory as OpenGL's do.
cumulus_frame Clouds::describe_frame(osg::State &state) const {
    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    GLint framebuffer = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_VIEWPORT, frame.viewport);
    frame.framebuffer = static_cast<uint32_t>(framebuffer);
    frame.depth_texture = depth->getTextureObject(state.getContextID())->id();
    std::copy_n(state.getInitialViewMatrix().ptr(), 16, frame.view);
    std::copy_n(state.getProjectionMatrix().ptr(), 16, frame.projection);
    // OpenSceneGraph fits its near plane to the models, and clouds may be nearer.
    frame.ray_start = 0.0;
    frame.time = state.getFrameStamp()->getSimulationTime();
    return frame;
}

bool Clouds::Pass::render(const cumulus_frame &frame) {
    return cumulus_render(handle, &frame) == CUMULUS_OK &&
           cumulus_pass_get_outputs(handle, &outputs) == CUMULUS_OK;
}

bool Clouds::draw_light(osg::State &state) {
    const cumulus_frame frame = describe_frame(state);
    const osg::Matrixd &world_from_view = state.getInitialInverseViewMatrix();
    cumulus_sunlight sunlight;
    cumulus_sunlight_init(&sunlight, sizeof sunlight);
    if ((!context && !create()) || !shadow.render(frame) || !environment.render(frame) ||
        cumulus_context_get_sunlight(context, world_from_view.getTrans().ptr(), &sunlight) !=
            CUMULUS_OK) {
        return false;
    }
    to_key->set(vector_of(sunlight.to_key));
    key_irradiance->set(vector_of(sunlight.key_irradiance));
    shadow_from_view->set(
        osg::Matrixf(world_from_view * osg::Matrixd(shadow.outputs.shadow_from_world)));
    for (size_t index = 0; index < 9; ++index) {
        ambient->setElement(static_cast<unsigned>(index),
                            vector_of(&environment.outputs.ambient[3 * index]));
    }
    return true;
}

bool Clouds::draw_view(osg::State &state) {
    return view.render(describe_frame(state));
}
