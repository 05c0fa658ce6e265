// Light that is scattered many times, carried from cell to cell at a quarter of the field's
// resolution. shaders/light/diffuse.glsl says what the textures hold.
#ifndef CML_LIGHT_SOLVER_H
#define CML_LIGHT_SOLVER_H

#include "light/plan.h"
#include "light/regions.h"

enum { CML_SOLVED_DIFFUSE, CML_SOLVED_FLUX, CML_SOLVED_TEXTURES };
enum { CML_SCRATCH_EQUATION, CML_SCRATCH_GATHERED, CML_SCRATCH_TEXTURES };

// Textures are made when a frame first needs them. The lamps' flux has their optical depths beside
// it.
typedef struct cml_solver {
    cml_texture sets[CML_SET_COUNT][CML_SOLVED_TEXTURES];
    cml_texture scratch[CML_SET_COUNT][CML_SCRATCH_TEXTURES]; // in use until a round ends
} cml_solver;

// How many copies of the atlas a set's textures stack along z.
int cml_solver_layers(int set);

// Makes a transfer in each of the `layers` stacked along z. A texel is `side` of the field's cells
// wide. Does nothing if `from` has not been created.
void cml_light_transfer(cml_gl *gl, cml_transfer transfer, const cml_texture *from,
                        const cml_texture *to, int side, int layers);

void cml_solver_drop_textures(cml_solver *solver, cml_gl *gl);
// Makes what one set needs, after that of the sets before it.
cumulus_result cml_solver_prepare(cml_solver *solver, cml_gl *gl, const cml_atlas_shape *atlas,
                                  int set);

// One set's work in one pass.
typedef struct cml_solver_call {
    const cml_solver *solver;
    const cml_arrangement *arrangement;
    const cml_shared_sets *shared;
    cml_regions *regions;
    const cml_volume_table *table;
    const cml_light_work *work; // for each record of the table
    int set;
} cml_solver_call;

// The optical depth toward the sun must be up to date.
void cml_solver_run(const cml_solver_call *call, cml_gl *gl);

#endif
