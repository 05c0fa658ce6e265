#include "light/solver.h"

#include "core/bindings.h"
#include "gl/copy.h"

// Iterations of a round that follows a moving lamp.
enum { SHORT_ROUND_ITERATIONS = 2 };

static const int TILE[3] = {TILE_WIDTH, TILE_HEIGHT, TILE_WIDTH};

int cml_solver_layers(int set) {
    return set == CML_SET_LAMPS ? LAMP_LAYERS : 1;
}

void cml_solver_drop_textures(cml_solver *solver, cml_gl *gl) {
    for (int set = 0; set < CML_SET_COUNT; set++) {
        cml_textures_destroy(gl, solver->scratch[set], CML_SCRATCH_TEXTURES);
        cml_textures_destroy(gl, solver->sets[set], CML_SOLVED_TEXTURES);
    }
}

void cml_solver_stop(cml_solver *solver, cml_gl *gl) {
    cml_solver_drop_textures(solver, gl);
    for (int set = 0; set < CML_SET_COUNT; set++) {
        for (int i = 0; i < CML_SOLVER_KERNELS; i++) {
            cml_program_destroy(gl, &solver->kernels[set][i]);
        }
    }
}

static cumulus_result provide_textures(cml_gl *gl, const cml_atlas *atlas, int set,
                                       const char *const names[], int count,
                                       cml_texture *textures) {
    const int *size = atlas->size;
    const int depth = cml_solver_layers(set) * size[2] / 4;
    if (textures[0].size[2] == depth) {
        return CUMULUS_OK;
    }
    cml_texture_desc descs[CML_SOLVED_TEXTURES];
    for (int i = 0; i < count; i++) {
        descs[i] = (cml_texture_desc){names[i],
                                      GL_RGBA16F,
                                      {size[0] / 4, size[1] / 4, depth},
                                      CML_ONE_LEVEL,
                                      CML_ACCOUNT_LIGHT};
    }
    return cml_textures_create(gl, descs, count, textures);
}

cumulus_result cml_solver_prepare(cml_solver *solver, cml_gl *gl, const cml_atlas *atlas, int set) {
    const cml_shader *const shaders[CML_SET_COUNT][CML_SOLVER_KERNELS] = {
        {&cml_shader_light_sun_source_comp, &cml_shader_light_sun_gather_comp,
         &cml_shader_light_sun_relax_comp},
        {&cml_shader_light_lamp_source_comp, &cml_shader_light_lamp_gather_comp,
         &cml_shader_light_lamp_relax_comp},
    };
    for (int i = 0; i < CML_SOLVER_KERNELS; i++) {
        CML_TRY(cml_kernel_provide(gl, shaders[set][i], &solver->kernels[set][i]));
    }
    const char *const scratch[] = {"drive atlas", "probe atlas"};
    CML_TRY(provide_textures(gl, atlas, set, scratch, CML_COUNT(scratch), solver->scratch[set]));
    if (set == CML_SET_LAMPS) {
        const char *const names[] = {"lamp diffuse atlas", "lamp flux atlas", "lamp depth atlas"};
        return provide_textures(gl, atlas, set, names, CML_COUNT(names), solver->sets[set]);
    }
    const char *const names[] = {"diffuse atlas", "flux atlas"};
    return provide_textures(gl, atlas, set, names, CML_COUNT(names), solver->sets[set]);
}

void cml_solver_bind(const cml_solver *solver, cml_gl *gl, const cml_texture *blank) {
    const cml_texture *sun = solver->sets[CML_SET_SUN];
    const cml_texture *lamps = solver->sets[CML_SET_LAMPS];
    cml_texture_bind_either(gl, UNIT_DIFFUSE, &sun[CML_SOLVED_DIFFUSE], blank);
    cml_texture_bind_either(gl, UNIT_FLUX, &sun[CML_SOLVED_FLUX], blank);
    cml_texture_bind_either(gl, UNIT_LAMP_DIFFUSE, &lamps[CML_SOLVED_DIFFUSE], blank);
    cml_texture_bind_either(gl, UNIT_LAMP_FLUX, &lamps[CML_SOLVED_FLUX], blank);
    cml_texture_bind_either(gl, UNIT_LAMP_DEPTH, &lamps[CML_SOLVED_DEPTH], blank);
}

static struct region_record *add_region(cml_regions *regions, const cml_volume_table *table,
                                        int index, cml_portion portion) {
    const int *size = table->records[index].slot_size;
    return cml_regions_add(regions, index, (const int[]){size[0] / 4, size[1] / 4, size[2] / 4},
                           TILE, portion);
}

// A kernel cannot shift texels in place.
static void copy_to_scratch(const cml_solver *solver, cml_gl *gl,
                            const struct volume_record *record, int set) {
    int origin[3];
    int size[3];
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = record->slot_origin[axis] / 4;
        size[axis] = record->slot_size[axis] / 4;
    }
    for (int layer = 0; layer < cml_solver_layers(set); layer++) {
        for (int i = 0; i < CML_SCRATCH_TEXTURES; i++) {
            cml_texture_copy(gl, &solver->sets[set][i], origin, &solver->scratch[set][i], origin,
                             size);
        }
        origin[2] += solver->sets[CML_SET_SUN][CML_SOLVED_DIFFUSE].size[2];
    }
}

static void bind_for_work(const cml_solver *solver, cml_gl *gl, int set) {
    cml_texture_bind(gl, UNIT_DRIVE, &solver->scratch[set][CML_SCRATCH_DRIVE], CML_SAMPLER_NEAREST);
    cml_texture_bind(gl, UNIT_PROBE, &solver->scratch[set][CML_SCRATCH_PROBE], CML_SAMPLER_NEAREST);
    cml_texture_bind_image(gl, IMAGE_DIFFUSE, &solver->sets[set][CML_SOLVED_DIFFUSE]);
    cml_texture_bind_image(gl, IMAGE_FLUX, &solver->sets[set][CML_SOLVED_FLUX]);
}

static void run_sources(const cml_solver *solver, cml_gl *gl, cml_regions *regions,
                        const cml_volume_table *table, const cml_light_work *work, int set) {
    cml_regions_clear(regions);
    for (int i = 0; i < table->count; i++) {
        const cml_solve_work *solve = &work[i].solves[set];
        if (solve->has_source) {
            struct region_record *region = add_region(regions, table, i, CML_WHOLE);
            region->start = solve->start;
            region->shift[0] = solve->shift[0];
            region->shift[1] = solve->shift[1];
            if (solve->start == START_SHIFTED) {
                copy_to_scratch(solver, gl, &table->records[i], set);
            }
        }
    }
    if (cml_regions_upload(regions, gl)) {
        bind_for_work(solver, gl, set);
        if (set == CML_SET_LAMPS) {
            cml_texture_bind_image(gl, IMAGE_LAMP_DEPTH, &solver->sets[set][CML_SOLVED_DEPTH]);
        }
        cml_regions_run(regions, gl, &solver->kernels[set][CML_SOLVER_SOURCE], 1);
    }
}

static void bind_for_round(const cml_solver *solver, cml_gl *gl, int set) {
    bind_for_work(solver, gl, set);
    cml_texture_bind_image(gl, IMAGE_DRIVE, &solver->scratch[set][CML_SCRATCH_DRIVE]);
    cml_texture_bind_image(gl, IMAGE_PROBE, &solver->scratch[set][CML_SCRATCH_PROBE]);
}

static void run_gather(const cml_solver *solver, cml_gl *gl, const cml_regions *regions, int set) {
    bind_for_round(solver, gl, set);
    cml_regions_run(regions, gl, &solver->kernels[set][CML_SOLVER_GATHER], cml_solver_layers(set));
}

static void run_iterations(const cml_solver *solver, cml_gl *gl, const cml_regions *regions,
                           int set, int from, int to) {
    for (int half_iteration = 2 * from; half_iteration < 2 * to; half_iteration++) {
        cml_program_set_int(gl, &solver->kernels[set][CML_SOLVER_RELAX], LOCATION_INDEX,
                            half_iteration);
        cml_regions_run(regions, gl, &solver->kernels[set][CML_SOLVER_RELAX],
                        cml_solver_layers(set));
    }
}

static void run_whole_rounds(const cml_solver *solver, cml_gl *gl, cml_regions *regions,
                             const cml_volume_table *table, const cml_light_work *work, int set) {
    int iterations = SHORT_ROUND_ITERATIONS;
    for (int i = 0; i < table->count; i++) {
        const cml_solve_work *solve = &work[i].solves[set];
        iterations = solve->rounds > 0 && !solve->is_short ? CML_ROUND_ITERATIONS : iterations;
    }
    for (int round = 0;; round++) {
        cml_regions_clear(regions);
        for (int i = 0; i < table->count; i++) {
            if (work[i].solves[set].rounds > round) {
                add_region(regions, table, i, CML_WHOLE);
            }
        }
        if (!cml_regions_upload(regions, gl)) {
            return;
        }
        run_gather(solver, gl, regions, set);
        run_iterations(solver, gl, regions, set, 0, iterations);
    }
}

static void run_deferred_round(const cml_solver *solver, cml_gl *gl, cml_regions *regions,
                               const cml_volume_table *table, const cml_light_work *work, int set) {
    cml_regions_clear(regions);
    for (int i = 0; i < table->count; i++) {
        add_region(regions, table, i, work[i].solves[set].gather);
    }
    if (cml_regions_upload(regions, gl)) {
        run_gather(solver, gl, regions, set);
    }
    cml_portion iterations = {0};
    cml_regions_clear(regions);
    for (int i = 0; i < table->count; i++) {
        if (work[i].solves[set].iterations.to > 0) {
            iterations = work[i].solves[set].iterations;
            add_region(regions, table, i, CML_WHOLE);
        }
    }
    if (cml_regions_upload(regions, gl)) {
        bind_for_round(solver, gl, set);
        run_iterations(solver, gl, regions, set, iterations.from, iterations.to);
    }
}

void cml_solver_run(const cml_solver *solver, cml_gl *gl, cml_regions *regions,
                    const cml_volume_table *table, const cml_light_work *work, int set) {
    run_sources(solver, gl, regions, table, work, set);
    run_whole_rounds(solver, gl, regions, table, work, set);
    run_deferred_round(solver, gl, regions, table, work, set);
}
