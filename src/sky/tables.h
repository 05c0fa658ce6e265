// The precomputed tables (shaders/sky/tables.glsl). A rebuild fills a second set over many frames.
#ifndef CML_SKY_TABLES_H
#define CML_SKY_TABLES_H

#include "gl/buffer.h"
#include "gl/kernel.h"
#include "gl/texture.h"
#include "schedule/scheduler.h"
#include "sky/air.h"

#define CML_SKY_TEXTURE(name, format, ...) \
    { name, format, {__VA_ARGS__}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER }

enum { CML_TABLE_DEPTH, CML_TABLE_IRRADIANCE, CML_TABLE_SCATTERING, CML_TABLE_COUNT };

typedef struct cml_table_set {
    struct air_record air;
    uint64_t key; // cml_air_key of its desc; 0 before the first build
    cml_texture textures[CML_TABLE_COUNT];
} cml_table_set;

typedef struct cml_tables {
    cml_table_set in_use;
    // The set being built, and its scratch texture. Both are freed after the first build only.
    cml_table_set next;
    cml_texture incident;
    cml_buffer next_block; // a cml_sky_block with only the air of `next`
    int next_step;         // 0 unless `next` is being built
    struct air_record wanted;
    uint64_t wanted_key;
} cml_tables;

// Call stop even if start fails. `has_gl` is false once the GL context is gone.
cumulus_result cml_tables_start(cml_tables *tables, cml_gl *gl);
void cml_tables_stop(cml_tables *tables, cml_gl *gl, bool has_gl);

void cml_tables_want(cml_tables *tables, const cumulus_atmosphere_desc *desc);
bool cml_tables_are_current(const cml_tables *tables);

// Runs this frame's one step of any rebuild, or the whole build if no tables are in use yet.
void cml_tables_advance(cml_tables *tables, cml_gl *gl, cml_scheduler *scheduler);
cumulus_result cml_tables_finish(cml_tables *tables, cml_gl *gl);

// The stages of a rebuild, which an import also uses: allocate `next`, begin it with its
// transmittance table, and swap it into use.
cumulus_result cml_tables_provide_next(cml_tables *tables, cml_gl *gl);
void cml_tables_begin_next(cml_tables *tables, cml_gl *gl);
void cml_tables_use_next(cml_tables *tables, cml_gl *gl);

// The sky's resource set with only the block and the precomputed tables filled in.
cml_sky_resources cml_table_resources_of(const cml_table_set *set, const cml_buffer *block);

#endif
