#include "obstacles.h"

#include "complain.h"

#include <math.h>

/* Each row has this many masts, half of them behind the camera. */
enum { MASTS_IN_A_ROW = 16, ROWS = 4, WIRES_TO_A_MAST = 4, WINGS = 2, CORNERS_OF_A_QUAD = 6 };
enum { MOST_VERTICES = (2 * MASTS_IN_A_ROW * ROWS + WINGS) * CORNERS_OF_A_QUAD };
_Static_assert(2 * WIRES_TO_A_MAST * MASTS_IN_A_ROW * ROWS <= MOST_VERTICES, "room for the wires");

/* Metres. The inner rows are near enough to be seen from inside a cloud. */
static const double MAST_SPACING = 125.0;
static const double ROW_OFFSETS[ROWS] = {-160.0, -35.0, 35.0, 160.0};
static const double MAST_HALF_WIDTH = 2.5;
static const double MAST_FOOT = -300.0;
static const double MAST_TOP = 45.0;
static const double WING_ROOT = 2.0;
static const double WING_TIP = 14.0;
static const double WING_HALF_CHORD = 1.5;
static const double WING_DROP = 1.5;
/* Dark, so that a mistake in the cloud before them shows. It is already exposed. */
static const float GREY = 0.02f;

static const char VERTEX_SHADER[] = "#version 430 core\n"
                                    "layout(location = 0) in vec4 clip;\n"
                                    "void main() { gl_Position = clip; }\n";
static const char FRAGMENT_SHADER[] = "#version 430 core\n"
                                      "layout(location = 0) uniform vec4 paint;\n"
                                      "out vec4 colour;\n"
                                      "void main() { colour = paint; }\n";

/* Metres from the camera, across and along the course. */
typedef struct place {
    double right;
    double up;
    double ahead;
} place;

typedef struct vertex_list {
    const cumulus_frame *frame;
    double forward[3];
    GLsizei count;
    float clip[MOST_VERTICES][4];
} vertex_list;

static void attach_shader(GLuint program, GLenum kind, const char *text) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

bool obstacles_create(obstacles *scenery) {
    scenery->program = glCreateProgram();
    attach_shader(scenery->program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach_shader(scenery->program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(scenery->program);

    glGenVertexArrays(1, &scenery->vertex_array);
    glGenBuffers(1, &scenery->vertex_buffer);
    glBindVertexArray(scenery->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, scenery->vertex_buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);

    GLint is_linked = GL_FALSE;
    glGetProgramiv(scenery->program, GL_LINK_STATUS, &is_linked);
    return is_linked || COMPLAIN("the driver cannot link the shaders of the flight's geometry");
}

void obstacles_destroy(obstacles *scenery) {
    if (scenery->program) {
        glDeleteProgram(scenery->program);
        glDeleteVertexArrays(1, &scenery->vertex_array);
        glDeleteBuffers(1, &scenery->vertex_buffer);
    }
    *scenery = (obstacles){0};
}

static void multiply(const double matrix[16], const double vector[4], double product[4]) {
    for (int row = 0; row < 4; ++row) {
        product[row] = 0.0;
        for (int column = 0; column < 4; ++column) {
            product[row] += matrix[4 * column + row] * vector[column];
        }
    }
}

static void add_vertex(vertex_list *list, place point) {
    const double *forward = list->forward;
    const double from_eye[4] = {point.ahead * forward[0] - point.right * forward[2], point.up,
                                point.ahead * forward[2] + point.right * forward[0], 0.0};
    double in_view[4];
    multiply(list->frame->view, from_eye, in_view);
    in_view[3] = 1.0;
    double clip[4];
    multiply(list->frame->projection, in_view, clip);
    for (int axis = 0; axis < 4; ++axis) {
        list->clip[list->count][axis] = (float)clip[axis];
    }
    list->count++;
}

/* The corners go round it. */
static void add_quad(vertex_list *list, const place corners[4]) {
    static const int ORDER[CORNERS_OF_A_QUAD] = {0, 1, 2, 0, 2, 3};
    for (int index = 0; index < CORNERS_OF_A_QUAD; ++index) {
        add_vertex(list, corners[ORDER[index]]);
    }
}

/* Two plates that cross, so that it has a width from every side. */
static void add_mast(vertex_list *list, double right, double ahead) {
    for (int plate = 0; plate < 2; ++plate) {
        const double across = plate == 0 ? MAST_HALF_WIDTH : 0.0;
        const double along = MAST_HALF_WIDTH - across;
        add_quad(list, (const place[]){{right - across, MAST_FOOT, ahead - along},
                                       {right + across, MAST_FOOT, ahead + along},
                                       {right + across, MAST_TOP, ahead + along},
                                       {right - across, MAST_TOP, ahead - along}});
    }
}

/* Two level ones and a slanting one to the next mast, and one to the middle of the course. */
static void add_wires(vertex_list *list, double right, double ahead) {
    const double next = ahead + MAST_SPACING;
    const place ends[2 * WIRES_TO_A_MAST] = {
        {right, MAST_TOP, ahead},        {right, MAST_TOP, next},
        {right, -0.2 * MAST_TOP, ahead}, {right, -0.2 * MAST_TOP, next},
        {right, -MAST_TOP, ahead},       {right, MAST_TOP, next},
        {right, MAST_TOP, ahead},        {0.0, 0.5 * MAST_TOP, ahead}};
    for (int index = 0; index < 2 * WIRES_TO_A_MAST; ++index) {
        add_vertex(list, ends[index]);
    }
}

static void add_at_each_mast(vertex_list *list, double flown_m,
                             void (*add)(vertex_list *, double, double)) {
    const double last_behind = floor(flown_m / MAST_SPACING) - 0.5 * MASTS_IN_A_ROW;
    for (int mast = 1; mast <= MASTS_IN_A_ROW; ++mast) {
        for (int row = 0; row < ROWS; ++row) {
            add(list, ROW_OFFSETS[row], (last_behind + mast) * MAST_SPACING - flown_m);
        }
    }
}

static void add_wings(vertex_list *list) {
    for (int side = -1; side <= 1; side += 2) {
        add_quad(list, (const place[]){{side * WING_ROOT, -WING_DROP, -WING_HALF_CHORD},
                                       {side * WING_ROOT, -WING_DROP, WING_HALF_CHORD},
                                       {side * WING_TIP, -WING_DROP, WING_HALF_CHORD},
                                       {side * WING_TIP, -WING_DROP, -WING_HALF_CHORD}});
    }
}

static void draw_list(vertex_list *list, GLenum primitive, float alpha) {
    glUniform4f(0, GREY, GREY, GREY, alpha);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof list->clip[0] * list->count, list->clip,
                 GL_STREAM_DRAW);
    glDrawArrays(primitive, 0, list->count);
    list->count = 0;
}

void obstacles_draw(const obstacles *scenery, const cumulus_scene_view *start, const double eye[3],
                    const cumulus_frame *frame) {
    if (!scenery->program) {
        return;
    }
    const double heading =
        atan2(start->target[0] - start->position[0], start->target[2] - start->position[2]);
    vertex_list list = {.frame = frame, .forward = {sin(heading), 0.0, cos(heading)}};
    const double flown_m = (eye[0] - start->position[0]) * list.forward[0] +
                           (eye[2] - start->position[2]) * list.forward[2];

    glUseProgram(scenery->program);
    glBindVertexArray(scenery->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, scenery->vertex_buffer);
    glEnable(GL_DEPTH_TEST);
    add_at_each_mast(&list, flown_m, add_mast);
    add_wings(&list);
    draw_list(&list, GL_TRIANGLES, 1.0f);
    add_at_each_mast(&list, flown_m, add_wires);
    draw_list(&list, GL_LINES, 0.0f);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(0);
}
