#include "gl/unpack.h"

static const struct {
    GLenum name;
    GLint plain;
} STORES[CML_PIXEL_STORES] = {
    {GL_UNPACK_ALIGNMENT, 4},   {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_IMAGE_HEIGHT, 0},
    {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_SKIP_ROWS, 0},  {GL_UNPACK_SKIP_IMAGES, 0},
    {GL_UNPACK_SWAP_BYTES, 0},
};

// The compatibility profile can scale, bias and remap colours on their way into a texture, and
// GL_ARB_imaging adds more stages. Our core loader has none of their names.
enum { TRANSFERS_WITHOUT_IMAGING = 9, MATRIX_MODE = 0x0BA0, COLOR_MATRIX = 0x80B1 };

static const struct {
    GLenum name;
    GLfloat plain;
} TRANSFERS[CML_PIXEL_TRANSFERS] = {
    {0x0D10, 0},                                        // GL_MAP_COLOR
    {0x0D14, 1}, {0x0D18, 1}, {0x0D1A, 1}, {0x0D1C, 1}, // GL_{RED,GREEN,BLUE,ALPHA}_SCALE
    {0x0D15, 0}, {0x0D19, 0}, {0x0D1B, 0}, {0x0D1D, 0}, // GL_*_BIAS
    {0x801C, 1}, {0x801D, 1}, {0x801E, 1}, {0x801F, 1}, // GL_POST_CONVOLUTION_*_SCALE
    {0x8020, 0}, {0x8021, 0}, {0x8022, 0}, {0x8023, 0}, // GL_POST_CONVOLUTION_*_BIAS
    {0x80B4, 1}, {0x80B5, 1}, {0x80B6, 1}, {0x80B7, 1}, // GL_POST_COLOR_MATRIX_*_SCALE
    {0x80B8, 0}, {0x80B9, 0}, {0x80BA, 0}, {0x80BB, 0}, // GL_POST_COLOR_MATRIX_*_BIAS
};

static const GLenum IMAGING_STAGES[] = {
    0x80D0, // GL_COLOR_TABLE
    0x8011, // GL_CONVOLUTION_2D
    0x8012, // GL_SEPARABLE_2D
    0x80D1, // GL_POST_CONVOLUTION_COLOR_TABLE
    0x80D2, // GL_POST_COLOR_MATRIX_COLOR_TABLE
    0x8024, // GL_HISTOGRAM
    0x802E, // GL_MINMAX
};

static const GLfloat IDENTITY[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static bool has_imaging(const cml_gl *gl) {
    return gl->legacy.matrix_mode && gl->legacy.load_matrix;
}

static int transfer_count(const cml_gl *gl) {
    if (!gl->legacy.pixel_transfer) {
        return 0;
    }
    return has_imaging(gl) ? CML_PIXEL_TRANSFERS : TRANSFERS_WITHOUT_IMAGING;
}

static bool is_identity(const GLfloat matrix[16]) {
    size_t same = 0;
    while (same < CML_COUNT(IDENTITY) && matrix[same] == IDENTITY[same]) {
        same++;
    }
    return same == CML_COUNT(IDENTITY);
}

static void load_colour_matrix(const cml_gl *gl, const GLfloat matrix[16]) {
    GLint hosts_mode = 0;
    gl->call.GetIntegerv(MATRIX_MODE, &hosts_mode);
    gl->legacy.matrix_mode(GL_COLOR);
    gl->legacy.load_matrix(matrix);
    gl->legacy.matrix_mode((GLenum)hosts_mode);
}

static void bypass_imaging(const cml_gl *gl, cml_saved_unpacking *hosts) {
    for (size_t i = 0; i < CML_COUNT(IMAGING_STAGES); i++) {
        cml_switch_set(gl, &hosts->switches, IMAGING_STAGES[i], false);
    }
    gl->call.GetFloatv(COLOR_MATRIX, hosts->colour_matrix);
    if (!is_identity(hosts->colour_matrix)) {
        load_colour_matrix(gl, IDENTITY);
    }
}

void cml_unpacking_set(const cml_gl *gl, cml_saved_unpacking *hosts) {
    *hosts = (cml_saved_unpacking){0};
    gl->call.GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &hosts->buffer);
    gl->call.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (int i = 0; i < CML_PIXEL_STORES; i++) {
        gl->call.GetIntegerv(STORES[i].name, &hosts->stores[i]);
        if (hosts->stores[i] != STORES[i].plain) {
            gl->call.PixelStorei(STORES[i].name, STORES[i].plain);
        }
    }
    for (int i = 0; i < transfer_count(gl); i++) {
        gl->call.GetFloatv(TRANSFERS[i].name, &hosts->transfers[i]);
        if (hosts->transfers[i] != TRANSFERS[i].plain) {
            gl->legacy.pixel_transfer(TRANSFERS[i].name, TRANSFERS[i].plain);
        }
    }
    if (has_imaging(gl)) {
        bypass_imaging(gl, hosts);
    }
}

void cml_unpacking_restore(const cml_gl *gl, const cml_saved_unpacking *hosts) {
    if (has_imaging(gl) && !is_identity(hosts->colour_matrix)) {
        load_colour_matrix(gl, hosts->colour_matrix);
    }
    cml_switches_restore(gl, &hosts->switches);
    for (int i = 0; i < transfer_count(gl); i++) {
        if (hosts->transfers[i] != TRANSFERS[i].plain) {
            gl->legacy.pixel_transfer(TRANSFERS[i].name, hosts->transfers[i]);
        }
    }
    for (int i = 0; i < CML_PIXEL_STORES; i++) {
        if (hosts->stores[i] != STORES[i].plain) {
            gl->call.PixelStorei(STORES[i].name, hosts->stores[i]);
        }
    }
    gl->call.BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)hosts->buffer);
}
