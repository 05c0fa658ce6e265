// The public calls of atmosphere.h.
#include "core/check.h"
#include "gl/state.h"
#include "render/context.h"
#include "sky/table_bytes.h"

#include <string.h>

static const cumulus_atmosphere_status NO_STATUS = {0};
static const cml_growable STATUS = CML_GROWABLE(cumulus_atmosphere_status, NO_STATUS, tables_size);

void cumulus_atmosphere_status_init(cumulus_atmosphere_status *status, size_t size) {
    cml_growable_init(&STATUS, status, size);
}

static void adopt(cumulus_atmosphere *atmosphere, const cumulus_atmosphere_desc *desc) {
    atmosphere->desc = *desc;
    cml_tables_want(&atmosphere->tables, desc);
}

static cumulus_result start(cumulus_atmosphere *atmosphere, cml_gl *gl) {
    CML_TRY(cml_tables_start(&atmosphere->tables, gl));
    return cml_view_tables_start(&atmosphere->view_tables, gl);
}

cumulus_result cumulus_atmosphere_create(cumulus_context *context,
                                         const cumulus_atmosphere_desc *desc,
                                         cumulus_atmosphere **atmosphere) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_atmosphere_desc known;
    CML_TRY(cml_check_output(&context->hooks, "atmosphere", atmosphere));
    CML_TRY(cml_air_read(&context->hooks, desc, false, &known));
    if (context->sky.atmosphere) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_LIMIT,
                        "the context already has an atmosphere, and can have only one");
    }
    CML_TRY(cml_gl_enter(&context->gl));
    cumulus_result result = CUMULUS_ERROR_OUT_OF_MEMORY;
    cumulus_atmosphere *created = cml_allocate(&context->hooks, sizeof *created, "an atmosphere");
    if (created) {
        created->context = context;
        result = start(created, &context->gl);
    }
    cml_gl_leave(&context->gl);
    if (result != CUMULUS_OK) {
        cumulus_atmosphere_destroy(created);
        return result;
    }
    cumulus_heavens_init(&created->heavens, sizeof created->heavens);
    adopt(created, &known);
    *atmosphere = context->sky.atmosphere = created;
    return CUMULUS_OK;
}

void cumulus_atmosphere_destroy(cumulus_atmosphere *atmosphere) {
    if (!atmosphere) {
        return;
    }
    cumulus_context *context = atmosphere->context;
    cml_gl *gl = &context->gl;
    const bool has_gl = cml_gl_is_current(gl);
    cml_textures_release(gl, atmosphere->compositor.textures, CML_COMPOSITOR_TEXTURES, has_gl);
    cml_textures_release(gl, &atmosphere->shafts, 1, has_gl);
    cml_textures_release(gl, atmosphere->view_tables.textures, CML_VIEW_TABLE_COUNT, has_gl);
    cml_tables_stop(&atmosphere->tables, gl, has_gl);
    context->sky.atmosphere = NULL;
    cml_release(&context->hooks, atmosphere, sizeof *atmosphere);
}

cumulus_result cumulus_atmosphere_set(cumulus_atmosphere *atmosphere,
                                      const cumulus_atmosphere_desc *desc) {
    if (!atmosphere) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_atmosphere_desc known;
    CML_TRY(cml_air_read(&atmosphere->context->hooks, desc, true, &known));
    adopt(atmosphere, &known);
    return CUMULUS_OK;
}

cumulus_result cumulus_atmosphere_get(const cumulus_atmosphere *atmosphere,
                                      cumulus_atmosphere_desc *desc) {
    return atmosphere ? cml_air_write(&atmosphere->context->hooks, &atmosphere->desc, desc)
                      : CUMULUS_ERROR_NULL_HANDLE;
}

cumulus_result cumulus_atmosphere_get_status(const cumulus_atmosphere *atmosphere,
                                             cumulus_atmosphere_status *status) {
    if (!atmosphere) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    const cumulus_atmosphere_status known = {
        .is_current = cml_tables_are_current(&atmosphere->tables),
        .tables_key = cml_table_bytes_key(&atmosphere->tables),
        .tables_size = cml_table_bytes_size(&atmosphere->tables),
    };
    return cml_growable_write(&atmosphere->context->hooks, &STATUS, &known, status);
}

cumulus_result cumulus_atmosphere_finish(cumulus_atmosphere *atmosphere) {
    if (!atmosphere) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_gl *gl = &atmosphere->context->gl;
    CML_TRY(cml_gl_enter(gl));
    const cumulus_result result = cml_tables_finish(&atmosphere->tables, gl);
    cml_gl_leave(gl);
    return result;
}

cumulus_result cumulus_atmosphere_set_heavens(cumulus_atmosphere *atmosphere,
                                              const cumulus_heavens *heavens) {
    if (!atmosphere) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_heavens known;
    CML_TRY(cml_heavens_read(&atmosphere->context->hooks, heavens, &known));
    atmosphere->heavens = known;
    return CUMULUS_OK;
}

cumulus_result cumulus_atmosphere_get_heavens(const cumulus_atmosphere *atmosphere,
                                              cumulus_heavens *heavens) {
    return atmosphere
               ? cml_heavens_write(&atmosphere->context->hooks, &atmosphere->heavens, heavens)
               : CUMULUS_ERROR_NULL_HANDLE;
}

cumulus_result cumulus_atmosphere_set_observer(cumulus_atmosphere *atmosphere,
                                               const cumulus_observer *observer) {
    if (!atmosphere) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_almanac almanac;
    cumulus_almanac_init(&almanac, sizeof almanac);
    CML_TRY(cumulus_almanac_compute(atmosphere->context, observer, &almanac));
    cumulus_heavens *heavens = &atmosphere->heavens;
    memcpy(heavens->to_sun, almanac.to_sun, sizeof heavens->to_sun);
    memcpy(heavens->to_moon, almanac.to_moon, sizeof heavens->to_moon);
    memcpy(heavens->moon_north, almanac.moon_north, sizeof heavens->moon_north);
    memcpy(heavens->world_from_stars, almanac.world_from_stars, sizeof heavens->world_from_stars);
    return CUMULUS_OK;
}

cumulus_result cumulus_atmosphere_export(cumulus_atmosphere *atmosphere, void *bytes, size_t size) {
    if (!atmosphere) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_gl *gl = &atmosphere->context->gl;
    CML_TRY(cml_gl_enter(gl));
    const cumulus_result result = cml_table_bytes_export(&atmosphere->tables, gl, bytes, size);
    cml_gl_leave(gl);
    return result;
}

cumulus_result cumulus_atmosphere_import(cumulus_atmosphere *atmosphere, const void *bytes,
                                         size_t size) {
    if (!atmosphere) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_gl *gl = &atmosphere->context->gl;
    CML_TRY(cml_gl_enter(gl));
    const cumulus_result result = cml_table_bytes_import(&atmosphere->tables, gl, bytes, size);
    cml_gl_leave(gl);
    return result;
}
