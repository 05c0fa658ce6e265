// Light that is scattered many times, carried from cell to cell at a quarter of the field's
// resolution. shaders/light/diffuse.glsl says what the textures hold.
#ifndef CML_LIGHT_SOLVER_H
#define CML_LIGHT_SOLVER_H

#include "light/plan.h"
#include "light/regions.h"

enum { CML_SOLVED_DIFFUSE, CML_SOLVED_FLUX, CML_SOLVED_DEPTH, CML_SOLVED_TEXTURES };
enum { CML_SOLVER_SOURCE, CML_SOLVER_GATHER, CML_SOLVER_RELAX, CML_SOLVER_KERNELS };
enum { CML_SCRATCH_DRIVE, CML_SCRATCH_PROBE, CML_SCRATCH_TEXTURES };

// Kernels and textures are made when a frame first needs them. The sun's set has the first two.
typedef struct cml_solver {
    cml_program kernels[CML_SET_COUNT][CML_SOLVER_KERNELS];
    cml_texture sets[CML_SET_COUNT][CML_SOLVED_TEXTURES];
    cml_texture scratch[CML_SET_COUNT][CML_SCRATCH_TEXTURES]; // in use until a round ends
} cml_solver;

void cml_solver_stop(cml_solver *solver, cml_gl *gl);

// How many copies of the atlas a set's textures stack along z.
int cml_solver_layers(int set);

void cml_solver_drop_textures(cml_solver *solver, cml_gl *gl);
// Makes what one set needs, after that of the sets before it.
cumulus_result cml_solver_prepare(cml_solver *solver, cml_gl *gl, const cml_atlas *atlas, int set);

// Binds all that shaders/light/diffuse.glsl reads; `blank` is any 3D texture, for what is missing.
void cml_solver_bind(const cml_solver *solver, cml_gl *gl, const cml_texture *blank);
// With those, the field and the sun's depth bound: does the work of one set.
void cml_solver_run(const cml_solver *solver, cml_gl *gl, cml_regions *regions,
                    const cml_volume_table *table, const cml_light_work *work, int set);

#endif
