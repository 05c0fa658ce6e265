#include "gl/copy.h"

#include "core/bindings.h"
#include "gl/program.h"

cumulus_result cml_copy_start(cml_gl *gl) {
    return cml_kernel_create(gl, &cml_shader_core_copy_comp, &gl->copy_kernel);
}

void cml_copy_stop(cml_gl *gl) {
    cml_program_destroy(gl, &gl->copy_kernel);
}

void cml_texture_copy(cml_gl *gl, const cml_texture *from, const int source[3],
                      const cml_texture *to, const int target[3], const int size[3]) {
    const cml_program *kernel = &gl->copy_kernel;
    cml_texture_bind(gl, UNIT_COPIED, from, CML_SAMPLER_NEAREST);
    cml_texture_bind_image(gl, IMAGE_OUTPUT, to);
    cml_program_set_ints(gl, kernel, LOCATION_COPY_SOURCE, source);
    cml_program_set_ints(gl, kernel, LOCATION_SLOT_ORIGIN, target);
    cml_program_set_ints(gl, kernel, LOCATION_SLOT_SIZE, size);
    cml_kernel_run(gl, kernel, size[0], size[1], size[2]);
    cml_kernels_finish(gl);
}
