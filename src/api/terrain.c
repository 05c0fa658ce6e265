// The public calls of terrain.h.
#include "core/check.h"
#include "core/growable.h"
#include "gl/state.h"
#include "render/context.h"

static const cumulus_terrain DEFAULT_TERRAIN = {.texel_size = 100.0F};
static const cml_growable TERRAIN = CML_GROWABLE(cumulus_terrain, DEFAULT_TERRAIN, altitudes);

void cumulus_terrain_init(cumulus_terrain *terrain, size_t size) {
    cml_growable_init(&TERRAIN, terrain, size);
}

static cumulus_result read_terrain(cml_hooks *hooks, const cumulus_terrain *theirs,
                                   cumulus_terrain *terrain) {
    CML_TRY(cml_growable_read(hooks, &TERRAIN, theirs, true, terrain));
#define FIELD(name) hooks, "cumulus_terrain." #name, terrain->name
    CML_TRY(cml_check_count(FIELD(width), 1, CUMULUS_MAX_TERRAIN_SIDE));
    CML_TRY(cml_check_count(FIELD(height), 1, CUMULUS_MAX_TERRAIN_SIDE));
    CML_TRY(cml_check_range(FIELD(texel_size), 1, 1e6));
    CML_TRY(cml_check_doubles(FIELD(corner), 2, -1e12, 1e12));
    CML_TRY(cml_check_output(FIELD(altitudes)));
    return cml_check_floats(FIELD(altitudes), (int)(terrain->width * terrain->height), -2e4, 5e4);
#undef FIELD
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
