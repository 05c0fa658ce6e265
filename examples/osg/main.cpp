// An OpenSceneGraph program with its own models in, behind and under a cloud. The mouse turns the
// view, and Escape quits. Usage: cumulus-osg SHADER_FOLDER [MODEL]
#include "clouds.hpp"
#include "models.hpp"
#include "sky.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <osg/Geometry>
#include <osgGA/TrackballManipulator>
#include <osgViewer/Viewer>
#include <stdexcept>
#include <utility>

namespace {

constexpr int WIDTH = 640;
constexpr int HEIGHT = 360;
// Seconds. A jump of the clock rebuilds the weather, which would make the next frame slow too.
constexpr double LONGEST_STEP = 0.1;

// The one file that the shaders include is the library's.
osg::Shader *read_shader(osg::Shader::Type type, const std::string &path) {
    std::ifstream file(path);
    if (!file) {
        throw std::runtime_error("cannot read the shader " + path);
    }
    std::string text = "#version 430\n";
    for (std::string line; std::getline(file, line);) {
        text += (line.rfind("#include", 0) == 0 ? cumulus_glsl() : line) + "\n";
    }
    return new osg::Shader(type, text);
}

osg::ref_ptr<osg::Program> read_program(const std::string &stem) {
    osg::ref_ptr<osg::Program> program = new osg::Program;
    program->addShader(read_shader(osg::Shader::VERTEX, stem + ".vert"));
    program->addShader(read_shader(osg::Shader::FRAGMENT, stem + ".frag"));
    return program;
}

osg::ref_ptr<osg::Group> make_models(const Clouds &clouds, const char *model_path) {
    const osg::ref_ptr<osg::Group> opaque = make_opaque_models();
    opaque->setStateSet(clouds.opaque_state);
    if (model_path) {
        opaque->addChild(read_model(model_path));
    }
    const osg::ref_ptr<osg::Group> transparent = make_transparent_models();
    transparent->setStateSet(clouds.transparent_state);

    osg::ref_ptr<osg::Group> models = new osg::Group;
    models->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    models->addChild(opaque);
    models->addChild(transparent);
    return models;
}

osg::ref_ptr<osg::Texture2D> attach(osg::Camera &camera, osg::Camera::BufferComponent part,
                                    GLint format, GLenum layout) {
    osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D;
    texture->setTextureSize(WIDTH, HEIGHT);
    texture->setInternalFormat(format);
    texture->setSourceFormat(layout);
    texture->setSourceType(GL_FLOAT);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    camera.attach(part, texture);
    return texture;
}

// The clouds stop at a depth texture, and are linear HDR, so the scene is drawn off screen.
osg::ref_ptr<osg::Camera> make_scene_camera() {
    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->setViewport(0, 0, WIDTH, HEIGHT);
    return camera;
}

osg::ref_ptr<osg::Node> make_screen(osg::Texture2D *picture, osg::Program *program) {
    osg::ref_ptr<osg::Geometry> quad =
        osg::createTexturedQuadGeometry({}, osg::X_AXIS, osg::Y_AXIS);
    quad->setCullingActive(false);
    quad->getOrCreateStateSet()->setTextureAttribute(0, picture);
    quad->getOrCreateStateSet()->setAttribute(program);
    return quad;
}

class Release : public osg::GraphicsOperation {
  public:
    explicit Release(Clouds &owner)
        : osg::GraphicsOperation("release the clouds", false), clouds(owner) {}

    void operator()(osg::GraphicsContext * /*context*/) override {
        clouds.release();
    }

  private:
    Clouds &clouds;
};

void open_window(osgViewer::Viewer &viewer) {
    viewer.setUpViewInWindow(0, 0, WIDTH, HEIGHT);
    osgViewer::Viewer::Windows windows;
    viewer.getWindows(windows);
    if (windows.empty()) {
        throw std::runtime_error("cannot open a window");
    }
    windows[0]->setWindowName("libcumulus in OpenSceneGraph");
    windows[0]->getState()->setUseModelViewAndProjectionUniforms(true);
    windows[0]->getState()->setUseVertexAttributeAliasing(true);

    viewer.getCamera()->setProjectionMatrixAsPerspective(42.0, 1.0 * WIDTH / HEIGHT, 5.0, 1e5);
    const osg::ref_ptr<osgGA::TrackballManipulator> hand = new osgGA::TrackballManipulator;
    hand->setHomePosition({0.0, -2400.0, 700.0}, {0.0, 0.0, 700.0}, osg::Z_AXIS);
    viewer.setCameraManipulator(hand);
}

bool run(const std::string &shader_folder, const char *model_path) {
    const osg::ref_ptr<osg::Camera> camera = make_scene_camera();
    const auto picture = attach(*camera, osg::Camera::COLOR_BUFFER0, GL_RGBA16F_ARB, GL_RGBA);
    const auto depth =
        attach(*camera, osg::Camera::DEPTH_BUFFER, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT);
    Clouds clouds(depth, make_sky);
    const osg::ref_ptr<osg::Group> models = make_models(clouds, model_path);
    models->getOrCreateStateSet()->setAttribute(read_program(shader_folder + "/model"));
    camera->addChild(models);
    camera->addChild(clouds.node);
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(camera);
    root->addChild(make_screen(picture, read_program(shader_folder + "/screen")));

    osgViewer::Viewer viewer;
    open_window(viewer);
    viewer.setSceneData(root);
    viewer.setCleanUpOperation(new Release(clouds));
    double clock = 0.0;
    double previous = viewer.elapsedTime();
    while (!viewer.done() && !clouds.has_failed) {
        const double now = viewer.elapsedTime();
        // The viewer restarts its timer in the first frame, so a step can be negative.
        clock += std::clamp(now - std::exchange(previous, now), 0.0, LONGEST_STEP);
        viewer.frame(clock);
    }
    return !clouds.has_failed;
}

} // namespace

int main(int argc, char **argv) {
    try {
        if (argc < 2 || argc > 3) {
            throw std::runtime_error("name the folder of its shaders, and at most one model");
        }
        return run(argv[1], argv[2]) ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::exception &error) {
        std::cerr << "cumulus-osg: " << error.what() << "\n";
        return EXIT_FAILURE;
    }
}
