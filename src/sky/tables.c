#include "sky/tables.h"

#include <string.h>

// A build's first step makes the transmittance table. Each order of scattering then takes one step
// for each band of altitudes of incident radiance, the same for scattering, and one for irradiance.
enum {
    BANDS = 3,
    BAND_ALTITUDES = TABLE_ALTITUDES / BANDS,
    IRRADIANCE_STEP = 2 * BANDS,
    STEPS_PER_ORDER
};
_Static_assert(TABLE_ALTITUDES % BANDS == 0, "the bands cover the table");
// The cost of an average step, in the scheduler's units.
static const double STEP_COST = 45e6;

static const cml_kernel *const KERNELS[] = {
    &cml_kernel_sky_depth_table,      &cml_kernel_sky_irradiance_table,
    &cml_kernel_sky_scattering_table, &cml_kernel_sky_incident_radiance,
    &cml_kernel_sky_transfer,         NULL,
};

// The tables, and then the scratch of a build.
static const cml_texture_desc DESCS[CML_TABLE_COUNT + 1] = {
    CML_SKY_TEXTURE("air depth table", FORMAT_RGBA32F, DEPTH_ANGLES, DEPTH_ALTITUDES, 0),
    CML_SKY_TEXTURE("irradiance table", FORMAT_RGBA32F, TABLE_SUN_ANGLES, TABLE_ALTITUDES,
                    SKYLIGHT_LAYERS),
    CML_SKY_TEXTURE("scattering table", FORMAT_RGBA32F, (TABLE_SUN_ANGLES * SCATTERED_AZIMUTHS),
                    SCATTERED_ELEVATIONS, TABLE_ALTITUDES),
    CML_SKY_TEXTURE("incident radiance", FORMAT_RGBA32F, (TABLE_SUN_ANGLES * INCIDENT_AZIMUTHS),
                    INCIDENT_ELEVATIONS, TABLE_ALTITUDES),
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

cumulus_result cml_tables_start(cml_tables *tables, cml_gl *gl) {
    CML_TRY(cml_kernels_prepare(gl, KERNELS));
    CML_TRY(cml_buffer_create(gl, CML_UNIFORM_BUFFER, sizeof(cml_sky_block),
                              "air of the next tables", &tables->next_block));
    CML_TRY(cml_textures_create(gl, DESCS, CML_TABLE_COUNT, tables->in_use.textures));
    return cml_tables_provide_next(tables, gl);
}

void cml_tables_stop(cml_tables *tables, cml_gl *gl, bool has_gl) {
    cml_textures_release(gl, tables->in_use.textures, CML_TABLE_COUNT, has_gl);
    cml_textures_release(gl, tables->next.textures, CML_TABLE_COUNT, has_gl);
    cml_textures_release(gl, &tables->incident, 1, has_gl);
    cml_buffer_release(gl, &tables->next_block, has_gl);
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

cml_sky_resources cml_table_resources_of(const cml_table_set *set, const cml_buffer *block) {
    return (cml_sky_resources){
        .sky_block = {block, CML_READ},
        .air_depth_table = {cml_texture_or(&set->textures[CML_TABLE_DEPTH], CML_LIKE_AIR_TABLE),
                            CML_LINEAR},
        .air_irradiance_table = {&set->textures[CML_TABLE_IRRADIANCE], CML_LINEAR},
        .air_scattering_table = {&set->textures[CML_TABLE_SCATTERING], CML_LINEAR},
    };
}

void cml_tables_begin_next(cml_tables *tables, cml_gl *gl) {
    tables->next.air = tables->wanted;
    tables->next.key = tables->wanted_key;
    const cml_sky_block block = {.air = tables->next.air};
    cml_buffer_fill(gl, &tables->next_block, &block, sizeof block);
    const cml_texture *table = &tables->next.textures[CML_TABLE_DEPTH];
    CML_DISPATCH(gl, sky_depth_table, .size = {CML_XYZ(table->size)},
                 .sky = cml_table_resources_of(&tables->next, &tables->next_block),
                 .table = {table, CML_WRITE});
    tables->next_step = 1;
}

void cml_tables_use_next(cml_tables *tables, cml_gl *gl) {
    const cml_table_set retired = tables->in_use;
    tables->in_use = tables->next;
    tables->next = retired;
    tables->next_step = 0;
    // Most hosts build once, so free the spare set. A host that rebuilds will likely do so again.
    if (retired.key == 0) {
        cml_textures_destroy(gl, tables->next.textures, CML_TABLE_COUNT);
        cml_textures_destroy(gl, &tables->incident, 1);
    }
}

static void continue_next(cml_tables *tables, cml_gl *gl) {
    const int order = 1 + (tables->next_step - 1) / STEPS_PER_ORDER;
    const int step = (tables->next_step - 1) % STEPS_PER_ORDER;
    const int first_altitude = step % BANDS * BAND_ALTITUDES;
    const cml_sky_resources sky = cml_table_resources_of(&tables->next, &tables->next_block);
    const cml_texture *incident = &tables->incident;
    if (step < BANDS) {
        CML_DISPATCH(gl, sky_incident_radiance, .size = {CML_XY(incident->size), BAND_ALTITUDES},
                     .sky = sky, .incident = {incident, CML_WRITE},
                     .parameters = {.first_altitude = first_altitude, .order = order});
    } else if (step < IRRADIANCE_STEP) {
        const cml_texture *table = &tables->next.textures[CML_TABLE_SCATTERING];
        CML_DISPATCH(gl, sky_scattering_table, .size = {CML_XY(table->size), BAND_ALTITUDES},
                     .sky = sky, .incident = {incident, CML_NEAREST}, .table = {table, CML_WRITE},
                     .parameters = {.first_altitude = first_altitude});
    } else {
        const cml_texture *table = &tables->next.textures[CML_TABLE_IRRADIANCE];
        CML_DISPATCH(gl, sky_irradiance_table, .size = {CML_XY(table->size), 1}, .sky = sky,
                     .incident = {incident, CML_NEAREST}, .table = {table, CML_WRITE});
    }
    tables->next_step++;
    // Integrating the view tables adds the last order.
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
    // The first build's textures already exist. If a later build runs out of memory, the tables in
    // use still serve, so the error is silenced.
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
