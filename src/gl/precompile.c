#include "gl/precompile.h"

#include "gl/program.h"
#include "gl/state.h"
#include "gl/switches.h"

// A driver has about as many compiler threads as the machine has cores. A longer queue would only
// delay a program that a frame needs at once.
enum { MOST_BUSY_PROGRAMS = 16 };

// How many steps a program in each stage has behind it.
static const int STEPS_DONE[] = {[CML_PROGRAM_ABSENT] = 0,
                                 [CML_PROGRAM_COMPILING] = 1,
                                 [CML_PROGRAM_LOADING] = 1,
                                 [CML_PROGRAM_LINKING] = 2,
                                 [CML_PROGRAM_READY] = 3};

typedef struct walk {
    bool has_stepped;
    int busy;
    int steps_done, steps;
} walk;

// No resource is bound, as none is used. A driver would warn the host of that.
static void dispatch_nothing(cml_gl *gl, const cml_program *program) {
    cml_switches hosts = {0};
    cml_switch_set(gl, &hosts, GL_DEBUG_OUTPUT, false);
    cml_gl_use_program(gl, program->name);
    gl->call.DispatchCompute(0, 0, 0);
    cml_switches_restore(gl, &hosts);
}

static cumulus_result take_step(cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                                cml_program *program) {
    const bool is_imported = program->stage == CML_PROGRAM_LOADING;
    CML_TRY(cml_program_advance(gl, kernel, constants, program));
    // NVIDIA's binaries hold no machine code. That is made, or read from its cache, at first use.
    if (is_imported && program->stage == CML_PROGRAM_READY && kernel->stage == CML_SHADER_COMP) {
        dispatch_nothing(gl, program);
    }
    return CUMULUS_OK;
}

static cumulus_result visit(cml_gl *gl, const cml_kernel *kernel, unsigned constants, walk *state) {
    cml_program *program = &gl->kernels[kernel->index].programs[constants];
    if (!state->has_stepped && program->stage != CML_PROGRAM_READY) {
        if (cml_program_is_busy(gl, program)) {
            state->busy++;
        } else if (program->stage != CML_PROGRAM_ABSENT || state->busy < MOST_BUSY_PROGRAMS) {
            state->has_stepped = true;
            CML_TRY(take_step(gl, kernel, constants, program));
        }
    }
    state->steps_done += STEPS_DONE[program->stage];
    state->steps += STEPS_DONE[CML_PROGRAM_READY];
    return CUMULUS_OK;
}

cumulus_result cml_precompile_step(cml_gl *gl, const cml_kernel *const kernels[CML_KERNEL_COUNT],
                                   unsigned varying, float *progress) {
    walk state = {0};
    for (int i = 0; i < CML_KERNEL_COUNT; i++) {
        for (unsigned set = 0; kernels[i] && set < CML_SPECIALIZATIONS; set++) {
            const unsigned has = kernels[i]->constants;
            if ((set & ~has) == 0 && ((set ^ gl->constants) & has & ~varying) == 0) {
                CML_TRY(visit(gl, kernels[i], set, &state));
            }
        }
    }
    *progress = (float)state.steps_done / (float)state.steps;
    return CUMULUS_OK;
}
