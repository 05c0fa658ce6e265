// The public calls of outputs.h.
#include "core/growable.h"
#include "render/context.h"
#include "render/pass.h"

#include <cumulus/outputs.h>

#include <string.h>

static const cumulus_pass_outputs NO_OUTPUTS = {.shadow_from_world = CML_IDENTITY_ELEMENTS};
static const cml_growable OUTPUTS =
    CML_GROWABLE(cumulus_pass_outputs, NO_OUTPUTS, shadow_from_world);

void cumulus_pass_outputs_init(cumulus_pass_outputs *outputs, size_t size) {
    cml_growable_init(&OUTPUTS, outputs, size);
}

cumulus_result cumulus_pass_get_outputs(const cumulus_pass *pass, cumulus_pass_outputs *outputs) {
    if (!pass) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    const cml_outputs *own = &pass->outputs;
    const cml_texture *textures = own->textures;
    cumulus_pass_outputs found = NO_OUTPUTS;
    if (pass->desc.kind == CUMULUS_PASS_VIEW) {
        found.colour_texture = textures[CML_OUTPUT_COLOUR].name;
        found.depth_texture = textures[CML_OUTPUT_DEPTH].name;
        found.haze_texture = textures[CML_OUTPUT_HAZE].name;
        found.motion_texture = pass->motion.own[CML_MOTION_VECTORS].name;
        found.device_depth_texture = pass->motion.own[CML_MOTION_DEPTH].name;
        found.reactive_texture = pass->motion.own[CML_MOTION_REACTIVE].name;
    } else if (pass->desc.kind == CUMULUS_PASS_SHADOW) {
        found.shadow_texture = textures[CML_OUTPUT_SHADOW].name;
        found.depth_texture = textures[CML_OUTPUT_DEPTH].name;
        for (int i = 0; own->has_centre && i < 16; i++) {
            found.shadow_from_world[i] = own->shadow_from_host.at[i % 4][i / 4];
        }
    } else {
        found.environment_texture = textures[CML_OUTPUT_CUBE].name;
        found.ambient_frame = (uint32_t)own->ambient_frame;
        memcpy(found.ambient, own->ambient, sizeof found.ambient);
    }
    return cml_growable_write(&pass->context->hooks, &OUTPUTS, &found, outputs);
}

const char *cumulus_glsl(void) {
    return (const char *)cml_host_glsl;
}
