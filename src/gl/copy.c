#include "gl/copy.h"

#include "gl/barriers.h"
#include "gl/kernel.h"

void cml_texture_copy(cml_gl *gl, const cml_texture *from, const int source[3],
                      const cml_texture *to, const int target[3], const int size[3]) {
    CML_DISPATCH(gl, core_copy, .size = {CML_XYZ(size)}, .source = {from, CML_NEAREST},
                 .target = {to, CML_WRITE},
                 .parameters = {.source_origin = {CML_XYZ(source)},
                                .target_format = to->format,
                                .target_origin = {CML_XYZ(target)},
                                .size = {CML_XYZ(size)}});
}

void cml_texture_copy_rows(cml_gl *gl, const cml_texture *from, int source_row,
                           const cml_texture *to, int target_row, const int size[2]) {
    cml_barriers_before_texture_transfer(gl, from);
    cml_barriers_before_texture_transfer(gl, to);
    gl->call.CopyImageSubData(from->name, GL_TEXTURE_2D, 0, 0, source_row, 0, to->name,
                              GL_TEXTURE_2D, 0, 0, target_row, 0, size[0], size[1], 1);
}
