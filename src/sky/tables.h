// The precomputed tables, and their rebuild, which goes on beside the ones in use.
#ifndef CML_SKY_TABLES_H
#define CML_SKY_TABLES_H

#include "gl/buffer.h"
#include "gl/kernel.h"
#include "gl/texture.h"
#include "schedule/scheduler.h"
#include "sky/air.h"

enum { CML_TABLE_DEPTH, CML_TABLE_IRRADIANCE, CML_TABLE_SCATTERING, CML_TABLE_COUNT };

typedef struct cml_table_set {
    struct air_record air;
    uint64_t key; // 0 until it has an air
    cml_texture textures[CML_TABLE_COUNT];
} cml_table_set;

typedef struct cml_tables {
    cml_table_set in_use;
    // These two have no textures between the first build and the second.
    cml_table_set next;
    cml_texture incident;
    cml_buffer next_block; // a cml_sky_block with only the air of `next`
    int next_step;         // 0 unless `next` is being built
    struct air_record wanted;
    uint64_t wanted_key;
} cml_tables;

// Stop them whether or not they start. `has_gl` is false once the GL context is gone.
cumulus_result cml_tables_start(cml_tables *tables, cml_gl *gl);
void cml_tables_stop(cml_tables *tables, cml_gl *gl, bool has_gl);

void cml_tables_want(cml_tables *tables, const cumulus_atmosphere_desc *desc);
bool cml_tables_are_current(const cml_tables *tables);

// The frame's one step of a rebuild, if one is needed; all of it if no tables are in use yet.
void cml_tables_advance(cml_tables *tables, cml_gl *gl, cml_scheduler *scheduler);
cumulus_result cml_tables_finish(cml_tables *tables, cml_gl *gl);

// For tables from elsewhere: makes room for `next`; starts it afresh with its depth table; then
// puts it to use.
cumulus_result cml_tables_provide_next(cml_tables *tables, cml_gl *gl);
void cml_tables_begin_next(cml_tables *tables, cml_gl *gl);
void cml_tables_use_next(cml_tables *tables, cml_gl *gl);

// The sky's resources as far as the tables. The panorama and the shafts are left out.
cml_sky_resources cml_table_resources_of(const cml_table_set *set, const cml_buffer *block);

#endif
