// The public calls of terrain.h.
#include "core/check.h"
#include "core/growable.h"
#include "gl/state.h"
#include "render/context.h"

#include <stdio.h>

static const cumulus_terrain DEFAULT_TERRAIN = {.texel_size = 100.0};
static const cml_growable TERRAIN = CML_GROWABLE(cumulus_terrain, DEFAULT_TERRAIN, row_stride);

static const double LONGEST_ROW_STRIDE = 1 << 30;
static const float ALTITUDE_RANGE_M[2] = {-2e4F, 5e4F};

void cumulus_terrain_init(cumulus_terrain *terrain, size_t size) {
    cml_growable_init(&TERRAIN, terrain, size);
}

// The index in an error message is into the host's array, so it includes any padding between rows.
static cumulus_result check_altitudes(cml_hooks *hooks, const cumulus_terrain *terrain) {
    for (size_t row = 0; row < terrain->height; row++) {
        const size_t first = row * (terrain->row_stride / sizeof(float));
        for (size_t i = first; i < first + terrain->width; i++) {
            const float altitude = terrain->altitudes[i];
            if (!(altitude >= ALTITUDE_RANGE_M[0] && altitude <= ALTITUDE_RANGE_M[1])) {
                char name[64];
                snprintf(name, sizeof name, "cumulus_terrain.altitudes[%llu]",
                         (unsigned long long)i);
                return cml_check_range(hooks, name, altitude, ALTITUDE_RANGE_M[0],
                                       ALTITUDE_RANGE_M[1]);
            }
        }
    }
    return CUMULUS_OK;
}

// Replaces a row_stride of 0 with that of packed rows.
static cumulus_result read_terrain(cml_hooks *hooks, const cumulus_terrain *theirs,
                                   cumulus_terrain *terrain) {
    CML_TRY(cml_growable_read(hooks, &TERRAIN, theirs, true, terrain));
#define FIELD(name) hooks, "cumulus_terrain." #name, terrain->name
    CML_TRY(cml_check_count(FIELD(width), 1, CUMULUS_MAX_TERRAIN_SIDE));
    CML_TRY(cml_check_count(FIELD(height), 1, CUMULUS_MAX_TERRAIN_SIDE));
    CML_TRY(cml_check_range(FIELD(texel_size), 1, 1e6));
    CML_TRY(cml_check_doubles(FIELD(corner), 2, -1e12, 1e12));
    CML_TRY(cml_check_output(FIELD(altitudes)));
#undef FIELD
    const size_t packed = terrain->width * sizeof(float);
    terrain->row_stride = terrain->row_stride ? terrain->row_stride : packed;
    CML_TRY(cml_check_range(hooks, "cumulus_terrain.row_stride", (double)terrain->row_stride,
                            (double)packed, LONGEST_ROW_STRIDE));
    if (terrain->row_stride % sizeof(float) != 0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_terrain.row_stride is %u; it must be a multiple of 4",
                        (unsigned)terrain->row_stride);
    }
    return check_altitudes(hooks, terrain);
}

cumulus_result cumulus_context_set_terrain(cumulus_context *context,
                                           const cumulus_terrain *terrain) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_terrain known;
    if (terrain) {
        CML_TRY(read_terrain(&context->hooks, terrain, &known));
    }
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result =
        cml_terrain_set(&context->sky.terrain, &context->gl, terrain ? &known : NULL);
    cml_gl_leave(&context->gl);
    if (result == CUMULUS_OK) {
        context->lights.jumped = ++context->lights.clock;
    }
    return result;
}
