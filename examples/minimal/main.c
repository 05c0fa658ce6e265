/* The least that a host does: a window, its own geometry, then the clouds.
 * Usage: cumulus-minimal [FRAMES]    With no count, it runs until the window is closed. */
#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <cumulus/cumulus.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The ground and four towers, each a box drawn as one strip of 14 vertices. */
static const char *const SHADERS[2] = {
    "#version 430\n"
    "layout(location = 0) uniform dmat4 view;\n"
    "layout(location = 4) uniform dmat4 projection;\n"
    "const vec4 boxes[5] = vec4[]( // x, z, width, height\n"
    "    vec4(0, 0, 2e5, 1), vec4(-90, 100, 60, 900), vec4(620, -60, 70, 1250),\n"
    "    vec4(110, 1100, 30, 540), vec4(-700, -500, 80, 1600));\n"
    "out vec3 world;\n"
    "void main() {\n"
    "    vec4 box = boxes[gl_InstanceID];\n"
    "    vec3 corner = vec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1) - vec3(0.5, 0, "
    "0.5);\n"
    "    world = vec3(box.x, 0, box.y) + corner * box.zwz;\n"
    "    gl_Position = mat4(projection * view) * vec4(world, 1);\n"
    "}\n",
    "#version 430\n"
    "in vec3 world;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));\n"
    "    vec3 paint = world.y < 2.0 ? vec3(0.36, 0.46, 0.28) : vec3(0.72, 0.52, 0.42);\n"
    "    paint *= 0.55 + 0.6 * max(dot(normal, vec3(0.5, 0.7, 0.5)), 0.0);\n"
    "    colour = vec4(mix(vec3(0.42, 0.6, 0.84), paint, exp(-length(world) / 2e4)), 1);\n"
    "}\n"};

/* From 2 km out and 150 m up, through a 16:9 lens that is shifted upward and has no far plane. */
static const double VIEW[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -150, -2000, 1};
static const double LENS[16] = {1.125, 0, 0, 0, 0, 2, 0, 0, 0, 0.6, -1, -1, 0, 0, -20, 0};

static void require(int condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "cumulus-minimal: cannot %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static cumulus_gl_function load(void *user, const char *name) {
    (void)user;
    return glfwGetProcAddress(name);
}

static void print_message(void *user, uint32_t level, const char *message) {
    if (level <= CUMULUS_LOG_WARNING) {
        fprintf(user, "libcumulus: %s\n", message);
    }
}

static cumulus_pass *create_clouds(cumulus_context **context) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    desc.get_proc_address = load;
    desc.log = print_message;
    desc.user = stderr;
    cumulus_volume_desc cloud;
    cumulus_volume_desc_init(&cloud, sizeof cloud);
    cloud.transform[13] = 500.0; /* the height of its base, in metres */
    cloud.wind[0] = 8.0;

    cumulus_volume *volume = NULL;
    cumulus_light *sun = NULL;
    cumulus_pass *pass = NULL;
    require(cumulus_context_create(&desc, context) == CUMULUS_OK &&
                cumulus_volume_create(*context, &cloud, &volume) == CUMULUS_OK &&
                cumulus_volume_set_shape(volume, NULL) == CUMULUS_OK && /* NULL: the defaults */
                cumulus_light_create(*context, NULL, &sun) == CUMULUS_OK &&
                cumulus_pass_create(*context, NULL, &pass) == CUMULUS_OK,
            "create the clouds");
    return pass;
}

/* The clouds stop at a depth texture, so the host draws off screen. */
static void set_up_host(cumulus_frame *frame) {
    const GLenum stages[2] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    const GLenum formats[2] = {GL_RGBA8, GL_DEPTH_COMPONENT32F};
    const GLenum attachments[2] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    const GLuint program = glCreateProgram();
    GLuint textures[2];
    GLuint vertex_array = 0;
    glGenTextures(2, textures);
    glGenFramebuffers(1, &frame->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    for (int index = 0; index < 2; ++index) {
        const GLuint shader = glCreateShader(stages[index]);
        glShaderSource(shader, 1, &SHADERS[index], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glBindTexture(GL_TEXTURE_2D, textures[index]);
        glTexStorage2D(GL_TEXTURE_2D, 1, formats[index], frame->viewport[2], frame->viewport[3]);
        glFramebufferTexture(GL_FRAMEBUFFER, attachments[index], textures[index], 0);
    }
    frame->depth_texture = textures[1];
    glLinkProgram(program);
    glUseProgram(program);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.42f, 0.6f, 0.84f, 1.0f);
}

int main(int argc, char **argv) {
    char *end = NULL;
    const long frames = argc > 1 ? strtol(argv[1], &end, 10) : LONG_MAX;
    require(argc <= 2 && frames > 0 && !(end && *end), "read the argument: give a count of frames");
    require(glfwInit(), "open the display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(960, 540, "libcumulus", NULL, NULL);
    require(window != NULL, "open a window with OpenGL 4.3");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);

    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    int32_t *size = &frame.viewport[2];
    glfwGetFramebufferSize(window, &size[0], &size[1]);
    memcpy(frame.view, VIEW, sizeof VIEW);
    memcpy(frame.projection, LENS, sizeof LENS);
    frame.tone_map = 1; /* the framebuffer holds a finished picture, not HDR */
    set_up_host(&frame);
    cumulus_context *context = NULL;
    cumulus_pass *pass = create_clouds(&context);

    for (long count = 0; count < frames && !glfwWindowShouldClose(window); ++count) {
        frame.time = frames == LONG_MAX ? glfwGetTime() : (double)count / 60.0;
        frame.view[0] = frame.view[10] = cos(0.03 * frame.time); /* circle the origin */
        frame.view[2] = sin(0.03 * frame.time);
        frame.view[8] = -frame.view[2];
        glBindFramebuffer(GL_FRAMEBUFFER, frame.framebuffer);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniformMatrix4dv(0, 1, GL_FALSE, frame.view);
        glUniformMatrix4dv(4, 1, GL_FALSE, frame.projection);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 14, 5);

        require(cumulus_render(pass, &frame) == CUMULUS_OK, "draw the clouds");

        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, size[0], size[1], 0, 0, size[0], size[1], GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    cumulus_context_destroy(context);
    glfwTerminate();
    return EXIT_SUCCESS;
}
