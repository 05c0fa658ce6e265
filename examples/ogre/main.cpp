// The clouds in Ogre 1.12, over hills that take their light and their shadows.
#include "clouds.hpp"
#include "terrain.hpp"

#include <Ogre.h>
#include <OgreDepthBuffer.h>
#include <OgreRectangle2D.h>
#include <fstream>
#include <iostream>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace {

constexpr unsigned WIDTH = 640;
constexpr unsigned HEIGHT = 360;

// Its one #include stands for cumulus.glsl.
std::string load_program(const std::string &path, Ogre::GpuProgramType type) {
    std::ifstream file(path);
    if (!file) {
        throw std::runtime_error("cannot read the shader " + path);
    }
    std::string text = "#version 430\n";
    for (std::string line; std::getline(file, line);) {
        text += (line.rfind("#include", 0) == 0 ? cumulus_glsl() : line) + "\n";
    }
    Ogre::HighLevelGpuProgramManager::getSingleton()
        .createProgram(path, Ogre::RGN_DEFAULT, "glsl", type)
        ->setSource(text);
    return path;
}

Ogre::MaterialPtr load_material(const std::string &stem) {
    Ogre::MaterialPtr material =
        Ogre::MaterialManager::getSingleton().create(stem, Ogre::RGN_DEFAULT);
    Ogre::Pass *pass = material->getTechnique(0)->getPass(0);
    pass->setVertexProgram(load_program(stem + ".vert", Ogre::GPT_VERTEX_PROGRAM));
    pass->setFragmentProgram(load_program(stem + ".frag", Ogre::GPT_FRAGMENT_PROGRAM));
    return material;
}

Ogre::TexturePtr make_texture(const char *name, Ogre::PixelFormat format) {
    return Ogre::TextureManager::getSingleton().createManual(name, Ogre::RGN_DEFAULT,
                                                             Ogre::TEX_TYPE_2D, WIDTH, HEIGHT, 0,
                                                             format, Ogre::TU_RENDERTARGET);
}

// Ogre's own depth buffers are renderbuffers, and the library needs a texture.
Ogre::RenderTarget *make_target(Ogre::Root &root, const Ogre::TexturePtr &colour,
                                const Ogre::TexturePtr &depth) {
    Ogre::MultiRenderTarget *target = root.getRenderSystem()->createMultiRenderTarget("scene");
    target->setDepthBufferPool(Ogre::DepthBuffer::POOL_NO_DEPTH);
    target->bindSurface(0, colour->getBuffer()->getRenderTarget());
    target->bindSurface(1, depth->getBuffer()->getRenderTarget());
    return target;
}

Ogre::Camera *add_camera(Ogre::SceneManager &scene) {
    Ogre::Camera *camera = scene.createCamera("camera");
    camera->setNearClipDistance(5.0f);
    camera->setAutoAspectRatio(true);
    Ogre::SceneNode *node = scene.getRootSceneNode()->createChildSceneNode();
    node->setPosition(0.0f, 900.0f, 0.0f);
    node->attachObject(camera);
    return camera;
}

void make_sky(const Clouds &clouds) {
    cumulus_weather_desc desc;
    cumulus_weather_desc_init(&desc, sizeof desc);
    desc.resolution = 192; // enough for a small window
    cumulus_atmosphere *atmosphere = nullptr;
    cumulus_weather *weather = nullptr;
    clouds.require(cumulus_atmosphere_create(clouds.context(), nullptr, &atmosphere));
    clouds.require(cumulus_weather_create(clouds.context(), &desc, &weather));
    clouds.require(give_terrain_to(clouds.context()));
}

void run(GLFWwindow *window, const std::string &shaders) {
    Ogre::LogManager log;
    log.createLog("", true, true, true)->setLogDetail(Ogre::LL_LOW);
    Ogre::Root root("", "", "");
    root.loadPlugin(OGRE_PLUGINS "/RenderSystem_GL3Plus");
    root.setRenderSystem(root.getAvailableRenderers().front());
    root.initialise(false);
    const Ogre::NameValuePairList borrowed = {{"currentGLContext", "true"},
                                              {"externalGLControl", "true"}};
    Ogre::RenderWindow *screen = root.createRenderWindow("screen", WIDTH, HEIGHT, false, &borrowed);

    Ogre::SceneManager &scene = *root.createSceneManager();
    const Ogre::MaterialPtr grass = load_material(shaders + "/terrain");
    const Ogre::Pass &lit = *grass->getTechnique(0)->getPass(0);
    lit.getVertexProgramParameters()->setNamedAutoConstant(
        "clip_from_world", Ogre::GpuProgramParameters::ACT_VIEWPROJ_MATRIX);
    scene.getRootSceneNode()->attachObject(make_terrain(scene, grass));
    const Ogre::TexturePtr colour = make_texture("colour", Ogre::PF_FLOAT16_RGBA);
    const Ogre::TexturePtr depth = make_texture("depth", Ogre::PF_DEPTH32F);
    Ogre::RenderTarget *target = make_target(root, colour, depth);
    target->addViewport(add_camera(scene));

    Clouds clouds(scene, depth, lit.getFragmentProgramParameters());
    make_sky(clouds);
    scene.addRenderQueueListener(&clouds);

    Ogre::SceneManager &finish = *root.createSceneManager();
    const Ogre::MaterialPtr tone_map = load_material(shaders + "/screen");
    tone_map->getTechnique(0)->getPass(0)->createTextureUnitState()->setTexture(colour);
    tone_map->setDepthCheckEnabled(false);
    Ogre::Rectangle2D quad;
    quad.setCorners(-1.0f, 1.0f, 1.0f, -1.0f);
    quad.setBoundingBox(Ogre::AxisAlignedBox::BOX_INFINITE);
    quad.setMaterial(tone_map);
    finish.getRootSceneNode()->attachObject(&quad);
    screen->addViewport(add_camera(finish));

    while (glfwWindowShouldClose(window) == 0 && glfwGetKey(window, GLFW_KEY_ESCAPE) == 0) {
        root._fireFrameStarted();
        target->update();
        screen->update(false);
        root._fireFrameEnded();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    scene.removeRenderQueueListener(&clouds);
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 2) {
        std::cerr << "Usage: cumulus-ogre SHADER_FOLDER\n";
        return 2;
    }
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "libcumulus in Ogre", nullptr, nullptr);
    int status = 0;
    try {
        if (window == nullptr) {
            throw std::runtime_error("cannot open a window with OpenGL 4.3");
        }
        glfwMakeContextCurrent(window);
        glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
        run(window, argv[1]);
    } catch (const std::exception &error) {
        std::cerr << "cumulus-ogre: " << error.what() << '\n';
        status = 1;
    }
    glfwTerminate();
    return status;
}
