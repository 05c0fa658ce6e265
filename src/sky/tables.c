#include "sky/tables.h"

#include "core/bindings.h"

#include <string.h>

// After the depth table, each order of scattering takes these steps, one a frame. The two long
// kernels go by bands of altitude.
enum {
    BANDS = 3,
    BAND_ALTITUDES = TABLE_ALTITUDES / BANDS,
    IRRADIANCE_STEP = 2 * BANDS,
    STEPS_PER_ORDER
};
_Static_assert(TABLE_ALTITUDES % BANDS == 0, "the bands cover the table");
// Of an average step, in the scheduler's units.
static const double STEP_COST = 45e6;

static const cml_shader *const SHADERS[CML_TABLE_KERNELS] = {
    &cml_shader_sky_depth_table_comp,      &cml_shader_sky_irradiance_table_comp,
    &cml_shader_sky_scattering_table_comp, &cml_shader_sky_incident_radiance_comp,
    &cml_shader_sky_transfer_comp,
};

// The tables, and then the scratch of a build.
static const cml_texture_desc DESCS[CML_TABLE_COUNT + 1] = {
    {"air depth table",
     GL_RGBA32F,
     {DEPTH_ANGLES, DEPTH_ALTITUDES, 0},
     CML_ONE_LEVEL,
     CML_ACCOUNT_OTHER},
    {"irradiance table",
     GL_RGBA32F,
     {TABLE_SUN_ANGLES, TABLE_ALTITUDES, SKYLIGHT_LAYERS},
     CML_ONE_LEVEL,
     CML_ACCOUNT_OTHER},
    {"scattering table",
     GL_RGBA32F,
     {TABLE_SUN_ANGLES * SCATTERED_AZIMUTHS, SCATTERED_ELEVATIONS, TABLE_ALTITUDES},
     CML_ONE_LEVEL,
     CML_ACCOUNT_OTHER},
    {"incident radiance",
     GL_RGBA32F,
     {TABLE_SUN_ANGLES * INCIDENT_AZIMUTHS, INCIDENT_ELEVATIONS, TABLE_ALTITUDES},
     CML_ONE_LEVEL,
     CML_ACCOUNT_OTHER},
};

cumulus_result cml_tables_provide_next(cml_tables *tables, cml_gl *gl) {
    if (tables->incident.name == 0) {
        cml_texture made[CML_COUNT(DESCS)];
        CML_TRY(cml_textures_create(gl, DESCS, CML_COUNT(DESCS), made));
        memcpy(tables->next.textures, made, sizeof tables->next.textures);
        tables->incident = made[CML_TABLE_COUNT];
    }
    return CUMULUS_OK;
}

cumulus_result cml_tables_start(cml_tables *tables, cml_gl *gl, const cml_buffer *block) {
    tables->block = block;
    for (int i = 0; i < CML_TABLE_KERNELS; i++) {
        CML_TRY(cml_kernel_create(gl, SHADERS[i], &tables->kernels[i]));
    }
    CML_TRY(cml_textures_create(gl, DESCS, CML_TABLE_COUNT, tables->in_use.textures));
    return cml_tables_provide_next(tables, gl);
}

void cml_tables_stop(cml_tables *tables, cml_gl *gl, bool has_gl) {
    cml_textures_release(gl, tables->in_use.textures, CML_TABLE_COUNT, has_gl);
    cml_textures_release(gl, tables->next.textures, CML_TABLE_COUNT, has_gl);
    cml_textures_release(gl, &tables->incident, 1, has_gl);
    for (int i = 0; has_gl && i < CML_TABLE_KERNELS; i++) {
        cml_program_destroy(gl, &tables->kernels[i]);
    }
}

void cml_tables_want(cml_tables *tables, const cumulus_atmosphere_desc *desc) {
    tables->wanted = cml_air_of(desc);
    tables->wanted_key = cml_air_key(desc);
    if (cml_tables_are_current(tables)) {
        tables->next_step = 0;
    }
}

bool cml_tables_are_current(const cml_tables *tables) {
    return tables->in_use.key == tables->wanted_key;
}

void cml_tables_bind(const cml_table_set *set, cml_gl *gl) {
    static const GLuint UNITS[CML_TABLE_COUNT] = {UNIT_AIR_DEPTH, UNIT_AIR_IRRADIANCE,
                                                  UNIT_AIR_SCATTERING};
    for (int i = 0; i < CML_TABLE_COUNT; i++) {
        cml_texture_bind(gl, UNITS[i], &set->textures[i], CML_SAMPLER_LINEAR);
    }
}

// Writes `layers` layers of `output`.
static void run(cml_tables *tables, cml_gl *gl, int kernel, const cml_texture *output, int layers) {
    cml_buffer_fill(gl, tables->block, UNIFORM_SLOT_SKY, &tables->next.air,
                    sizeof tables->next.air);
    cml_tables_bind(&tables->next, gl);
    cml_texture_bind(gl, UNIT_SOURCE, &tables->incident, CML_SAMPLER_NEAREST);
    cml_texture_bind_image(gl, IMAGE_OUTPUT, output);
    cml_kernel_run(gl, &tables->kernels[kernel], output->size[0], output->size[1], layers);
    cml_kernels_finish(gl);
}

void cml_tables_begin_next(cml_tables *tables, cml_gl *gl) {
    tables->next.air = tables->wanted;
    tables->next.key = tables->wanted_key;
    run(tables, gl, CML_TABLE_DEPTH, &tables->next.textures[CML_TABLE_DEPTH], 1);
    tables->next_step = 1;
}

void cml_tables_use_next(cml_tables *tables, cml_gl *gl) {
    const cml_table_set retired = tables->in_use;
    tables->in_use = tables->next;
    tables->next = retired;
    tables->next_step = 0;
    // Most hosts build once. One that rebuilds is likely to again, and keeps the room for it.
    if (retired.key == 0) {
        cml_textures_destroy(gl, tables->next.textures, CML_TABLE_COUNT);
        cml_textures_destroy(gl, &tables->incident, 1);
    }
}

static void continue_next(cml_tables *tables, cml_gl *gl) {
    const int order = 1 + (tables->next_step - 1) / STEPS_PER_ORDER;
    const int step = (tables->next_step - 1) % STEPS_PER_ORDER;
    const cml_texture *textures = tables->next.textures;
    if (step == IRRADIANCE_STEP) {
        run(tables, gl, CML_TABLE_IRRADIANCE, &textures[CML_TABLE_IRRADIANCE], 1);
    } else {
        const bool is_incident = step < BANDS;
        const int kernel = is_incident ? CML_TABLE_KERNEL_INCIDENT : CML_TABLE_SCATTERING;
        const cml_program *program = &tables->kernels[kernel];
        cml_program_set_int(gl, program, LOCATION_INDEX, step % BANDS * BAND_ALTITUDES);
        if (is_incident) {
            cml_program_set_int(gl, program, LOCATION_SCATTERING_ORDER, order);
        }
        run(tables, gl, kernel, is_incident ? &tables->incident : &textures[CML_TABLE_SCATTERING],
            BAND_ALTITUDES);
    }
    tables->next_step++;
    // The panorama adds the last order.
    if (step == IRRADIANCE_STEP && order + 1 == tables->next.air.scattering_orders) {
        cml_tables_use_next(tables, gl);
    }
}

static cumulus_result take_step(cml_tables *tables, cml_gl *gl) {
    CML_TRY(cml_tables_provide_next(tables, gl));
    if (tables->next_step == 0) {
        cml_tables_begin_next(tables, gl);
    } else {
        continue_next(tables, gl);
    }
    return CUMULUS_OK;
}

cumulus_result cml_tables_finish(cml_tables *tables, cml_gl *gl) {
    if (tables->next.key != tables->wanted_key) {
        tables->next_step = 0;
    }
    while (!cml_tables_are_current(tables)) {
        CML_TRY(take_step(tables, gl));
    }
    return CUMULUS_OK;
}

void cml_tables_advance(cml_tables *tables, cml_gl *gl, cml_scheduler *scheduler) {
    const bool is_first_pass = cml_scheduler_open(scheduler, CML_QUEUE_SKY_TABLES, 0.0);
    // The first build has its room. With none for a later one, the tables in use still serve: no
    // error is reported.
    cml_hooks *hosts = gl->hooks;
    cml_hooks silent = {0};
    gl->hooks = &silent;
    if (tables->in_use.key == 0) {
        (void)cml_tables_finish(tables, gl);
    } else if (is_first_pass && !cml_tables_are_current(tables)) {
        cml_scheduler_charge(scheduler, STEP_COST);
        (void)take_step(tables, gl);
    }
    gl->hooks = hosts;
}
