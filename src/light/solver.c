#include "light/solver.h"

// Iterations of a round that follows a moving lamp.
enum { SHORT_ROUND_ITERATIONS = 2 };

static const int TILE[3] = {TILE_WIDTH, TILE_HEIGHT, TILE_WIDTH};

enum { SOURCE, GATHER, RELAX, KERNEL_COUNT };
static const cml_kernel *const KERNELS[CML_SET_COUNT][KERNEL_COUNT + 1] = {
    {&cml_kernel_light_sun_source, &cml_kernel_light_sun_gather, &cml_kernel_light_sun_relax},
    {&cml_kernel_light_lamp_source, &cml_kernel_light_lamp_gather, &cml_kernel_light_lamp_relax},
};

int cml_solver_layers(int set) {
    return set == CML_SET_LAMPS ? LAMP_LAYERS : 1;
}

void cml_solver_drop_textures(cml_solver *solver, cml_gl *gl) {
    for (int set = 0; set < CML_SET_COUNT; set++) {
        cml_textures_destroy(gl, solver->scratch[set], CML_SCRATCH_TEXTURES);
        cml_textures_destroy(gl, solver->sets[set], CML_SOLVED_TEXTURES);
    }
}

// The second texture is `second_widths` atlases wide.
static cumulus_result provide_pair(cml_gl *gl, const cml_atlas_shape *atlas, int set,
                                   const char *const names[2], int second_widths,
                                   cml_texture textures[2]) {
    const int *size = atlas->size;
    const int depth = cml_solver_layers(set) * size[2] / 4;
    if (textures[0].size[2] == depth) {
        return CUMULUS_OK;
    }
    cml_texture_desc descs[2];
    for (int i = 0; i < 2; i++) {
        descs[i] = (cml_texture_desc){names[i],
                                      FORMAT_RGBA16F,
                                      {size[0] / 4, size[1] / 4, depth},
                                      CML_ONE_LEVEL,
                                      CML_ACCOUNT_LIGHT};
    }
    descs[1].size[0] *= second_widths;
    return cml_textures_create(gl, descs, 2, textures);
}

cumulus_result cml_solver_prepare(cml_solver *solver, cml_gl *gl, const cml_atlas_shape *atlas,
                                  int set) {
    static const char *const SCRATCH[] = {"equation atlas", "gathered atlas"};
    static const char *const NAMES[CML_SET_COUNT][CML_SOLVED_TEXTURES] = {
        {"diffuse atlas", "flux atlas"}, {"lamp diffuse atlas", "lamp flux atlas"}};
    CML_TRY(cml_kernels_prepare(gl, KERNELS[set]));
    CML_TRY(provide_pair(gl, atlas, set, SCRATCH, 1, solver->scratch[set]));
    return provide_pair(gl, atlas, set, NAMES[set], set == CML_SET_LAMPS ? 2 : 1,
                        solver->sets[set]);
}

static struct region_record *add_region(const cml_solver_call *call, int index,
                                        cml_portion portion) {
    const int *size = call->table->records[index].slot_size;
    return cml_regions_add(call->regions, index,
                           (const int[]){size[0] / 4, size[1] / 4, size[2] / 4}, TILE, portion);
}

void cml_light_transfer(cml_gl *gl, cml_transfer transfer, const cml_texture *from,
                        const cml_texture *to, int side, int layers) {
    for (int layer = 0; layer < layers && from->size[0] > 0; layer++) {
        cml_transfer_run(gl, &transfer, from, to, side);
        transfer.from[2] += side * from->size[2] / layers;
        transfer.to[2] += side * to->size[2] / layers;
    }
}

// A kernel cannot scroll texels in place, so it reads them from a copy.
static void copy_to_scratch(const cml_solver_call *call, cml_gl *gl, int id) {
    const cml_piece *pieces = cml_pieces_of(call->arrangement, id);
    for (int piece = 0; piece < call->arrangement->holdings[id].piece_count; piece++) {
        cml_transfer transfer;
        cml_transfer_between(&pieces[piece], &pieces[piece], &transfer);
        for (int i = 0; i < CML_SCRATCH_TEXTURES; i++) {
            cml_light_transfer(gl, transfer, &call->solver->sets[call->set][i],
                               &call->solver->scratch[call->set][i], 4,
                               cml_solver_layers(call->set));
        }
    }
}

static void dispatch_sources(const cml_solver_call *call, cml_gl *gl) {
    const cml_shared_sets *shared = call->shared;
    const cml_texture *solved = call->solver->sets[call->set];
    const cml_texture *scratch = call->solver->scratch[call->set];
    const cml_restart_resources restart = {
        .diffuse_image = {&solved[CML_SOLVED_DIFFUSE], CML_WRITE},
        .flux_image = {&solved[CML_SOLVED_FLUX], CML_WRITE},
        .copied_diffuse = {&scratch[CML_SCRATCH_EQUATION], CML_NEAREST},
        .copied_flux = {&scratch[CML_SCRATCH_GATHERED], CML_NEAREST},
    };
    if (call->set == CML_SET_SUN) {
        CML_DISPATCH(gl, light_sun_source, CML_OVER_REGIONS(call->regions, 1),
                     .frame = shared->frame, .field = shared->field, .light = shared->light,
                     .restart = restart);
    } else {
        CML_DISPATCH(gl, light_lamp_source, CML_OVER_REGIONS(call->regions, 1),
                     .frame = shared->frame, .field = shared->field, .light = shared->light,
                     .restart = restart);
    }
}

static void run_sources(const cml_solver_call *call, cml_gl *gl) {
    cml_regions_clear(call->regions);
    for (int i = 0; i < call->table->count; i++) {
        const cml_solve_work *solve = &call->work[i].solves[call->set];
        if (solve->has_source) {
            struct region_record *region = add_region(call, i, CML_WHOLE);
            region->start = solve->start;
            region->shift[0] = solve->shift[0];
            region->shift[1] = solve->shift[1];
            if (solve->start == START_SHIFTED) {
                copy_to_scratch(call, gl, call->table->volumes[i]->id);
            }
        }
    }
    if (cml_regions_upload(call->regions, gl)) {
        dispatch_sources(call, gl);
    }
}

static void run_gather(const cml_solver_call *call, cml_gl *gl) {
    const cml_shared_sets *shared = call->shared;
    const cml_texture *scratch = call->solver->scratch[call->set];
    CML_DISPATCH_VARIANT(gl, light_gather, KERNELS[call->set][GATHER],
                         CML_OVER_REGIONS(call->regions, cml_solver_layers(call->set)),
                         .frame = shared->frame, .field = shared->field, .light = shared->light,
                         .equation_image = {&scratch[CML_SCRATCH_EQUATION], CML_WRITE},
                         .gathered_image = {&scratch[CML_SCRATCH_GATHERED], CML_WRITE});
}

static void run_iterations(const cml_solver_call *call, cml_gl *gl, int from, int to) {
    const cml_texture *solved = call->solver->sets[call->set];
    const cml_texture *scratch = call->solver->scratch[call->set];
    for (int half_iteration = 2 * from; half_iteration < 2 * to; half_iteration++) {
        CML_DISPATCH_VARIANT(gl, light_relax, KERNELS[call->set][RELAX],
                             CML_OVER_REGIONS(call->regions, cml_solver_layers(call->set)),
                             .frame = call->shared->frame, .field = call->shared->field,
                             .light = call->shared->light,
                             .diffuse_image = {&solved[CML_SOLVED_DIFFUSE], CML_WRITE},
                             .flux_image = {&solved[CML_SOLVED_FLUX], CML_WRITE},
                             .equation_image = {&scratch[CML_SCRATCH_EQUATION], CML_WRITE},
                             .gathered_atlas = {&scratch[CML_SCRATCH_GATHERED], CML_NEAREST},
                             .parameters = {.half_iteration = half_iteration});
    }
}

static void run_whole_rounds(const cml_solver_call *call, cml_gl *gl) {
    int iterations = SHORT_ROUND_ITERATIONS;
    for (int i = 0; i < call->table->count; i++) {
        const cml_solve_work *solve = &call->work[i].solves[call->set];
        iterations = solve->rounds > 0 && !solve->is_short ? CML_ROUND_ITERATIONS : iterations;
    }
    for (int round = 0;; round++) {
        cml_regions_clear(call->regions);
        for (int i = 0; i < call->table->count; i++) {
            if (call->work[i].solves[call->set].rounds > round) {
                add_region(call, i, CML_WHOLE);
            }
        }
        if (!cml_regions_upload(call->regions, gl)) {
            return;
        }
        run_gather(call, gl);
        run_iterations(call, gl, 0, iterations);
    }
}

static void run_deferred_round(const cml_solver_call *call, cml_gl *gl) {
    cml_regions_clear(call->regions);
    for (int i = 0; i < call->table->count; i++) {
        add_region(call, i, call->work[i].solves[call->set].gather);
    }
    if (cml_regions_upload(call->regions, gl)) {
        run_gather(call, gl);
    }
    cml_portion iterations = {0};
    cml_regions_clear(call->regions);
    for (int i = 0; i < call->table->count; i++) {
        if (call->work[i].solves[call->set].iterations.to > 0) {
            iterations = call->work[i].solves[call->set].iterations;
            add_region(call, i, CML_WHOLE);
        }
    }
    if (cml_regions_upload(call->regions, gl)) {
        run_iterations(call, gl, iterations.from, iterations.to);
    }
}

void cml_solver_run(const cml_solver_call *call, cml_gl *gl) {
    run_sources(call, gl);
    run_whole_rounds(call, gl);
    run_deferred_round(call, gl);
}
