#include "render/features.h"

#include "core/hooks.h"

#include <string.h>

// A host needs the kernels whose names start with `prefix` if it has all of `features`. A kernel
// may match several rows, and one is enough.
static const struct need {
    const char *prefix;
    uint32_t features;
} NEEDS[] = {
    {"core/copy", 0},
    {"field/white_noise", 0},
    {"field/shape_noise", 0},
    {"field/detail_noise", 0},
    {"field/noise_mip", 0},
    {"field/distance_", 0},
    {"light/sun_", 0},
    {"light/shadow_pass", 0},
    {"render/march", 0},
    {"render/shade", 0},
    {"render/bright_rays", 0},
    {"render/resolve", 0},
    {"render/composite", 0},
    {"render/blend_plain.", 0},
    {"render/blend_tone_mapped.", 0},
    {"render/blend_dual_source.", 0},

    {"sky/ambient_table", CUMULUS_FEATURE_ATMOSPHERE},
    {"sky/composite", CUMULUS_FEATURE_ATMOSPHERE},
    {"sky/depth_table", CUMULUS_FEATURE_ATMOSPHERE},
    {"sky/incident_radiance", CUMULUS_FEATURE_ATMOSPHERE},
    {"sky/irradiance_table", CUMULUS_FEATURE_ATMOSPHERE},
    {"sky/scattering_table", CUMULUS_FEATURE_ATMOSPHERE},
    {"sky/shafts", CUMULUS_FEATURE_ATMOSPHERE},
    {"sky/transfer", CUMULUS_FEATURE_ATMOSPHERE},
    {"sky/view_tables", CUMULUS_FEATURE_ATMOSPHERE},
    {"sky/lamp_shafts", CUMULUS_FEATURE_ATMOSPHERE | CUMULUS_FEATURE_LAMPS},

    {"sky/terrain_shadow", CUMULUS_FEATURE_TERRAIN},

    {"weather/plan", CUMULUS_FEATURE_WEATHER},
    {"weather/cascade", CUMULUS_FEATURE_WEATHER},
    {"weather/shell_view", CUMULUS_FEATURE_WEATHER},
    {"weather/shell_shadow", CUMULUS_FEATURE_WEATHER | CUMULUS_FEATURE_SHADOWS},
    {"weather/query", CUMULUS_FEATURE_WEATHER | CUMULUS_FEATURE_QUERIES},
    {"weather/precipitation_map", CUMULUS_FEATURE_PRECIPITATION},
    {"weather/precipitation_shafts", CUMULUS_FEATURE_PRECIPITATION | CUMULUS_FEATURE_ATMOSPHERE},
    {"weather/precipitation_query", CUMULUS_FEATURE_PRECIPITATION | CUMULUS_FEATURE_QUERIES},
    {"weather/particles", CUMULUS_FEATURE_PRECIPITATION},
    {"weather/clear_strokes", CUMULUS_FEATURE_PRECIPITATION},
    {"weather/overlay", CUMULUS_FEATURE_PRECIPITATION},
    {"weather/bolts", CUMULUS_FEATURE_LIGHTNING},
    {"weather/glow", CUMULUS_FEATURE_LIGHTNING},
    {"weather/clear_strokes", CUMULUS_FEATURE_LIGHTNING},
    {"weather/overlay", CUMULUS_FEATURE_LIGHTNING},

    {"field/shape_", CUMULUS_FEATURE_SHAPES},
    {"field/mesh_", CUMULUS_FEATURE_MESHES},
    {"field/buds", CUMULUS_FEATURE_MESHES},
    {"field/clear", CUMULUS_FEATURE_MESHES},
    {"field/automaton_", CUMULUS_FEATURE_AUTOMATA},
    {"field/buds", CUMULUS_FEATURE_AUTOMATA},
    {"field/clear", CUMULUS_FEATURE_AUTOMATA},
    {"field/keyframes", CUMULUS_FEATURE_KEYFRAMES},
    {"edit/", CUMULUS_FEATURE_DISTURBING},
    {"field/blank", CUMULUS_FEATURE_DISTURBING},
    {"light/lamp_", CUMULUS_FEATURE_LAMPS},
    {"render/lamp_shade", CUMULUS_FEATURE_LAMPS},

    {"billboard/bake", CUMULUS_FEATURE_BILLBOARDS},
    {"billboard/bright_rays", CUMULUS_FEATURE_BILLBOARDS},
    {"billboard/draw", CUMULUS_FEATURE_BILLBOARDS},
    {"billboard/light", CUMULUS_FEATURE_BILLBOARDS},
    {"billboard/mip", CUMULUS_FEATURE_BILLBOARDS},
    {"billboard/shade", CUMULUS_FEATURE_BILLBOARDS},
    {"field/shape_", CUMULUS_FEATURE_BILLBOARDS},
    {"billboard/general_march", CUMULUS_FEATURE_BILLBOARDS | CUMULUS_FEATURE_REFERENCE},

    {"output/shadow", CUMULUS_FEATURE_SHADOWS},
    {"output/deep_filter", CUMULUS_FEATURE_SHADOWS},
    {"output/face", CUMULUS_FEATURE_ENVIRONMENT},
    {"output/cube_levels", CUMULUS_FEATURE_ENVIRONMENT},
    {"output/harmonics", CUMULUS_FEATURE_ENVIRONMENT},
    {"output/veil_", CUMULUS_FEATURE_TEXTURES},
    {"output/deep_filter", CUMULUS_FEATURE_TEXTURES},
    {"output/motion", CUMULUS_FEATURE_MOTION},
    {"output/query", CUMULUS_FEATURE_QUERIES},
    {"render/split_samples", CUMULUS_FEATURE_MULTISAMPLING},
    {"render/near_side", CUMULUS_FEATURE_MULTISAMPLING},
    {"render/blend_", CUMULUS_FEATURE_MULTISAMPLING},
    {"render/general_march", CUMULUS_FEATURE_REFERENCE},
    {"trace/", CUMULUS_FEATURE_PATH_TRACING},
    // The environment of a path-traced quality is marched at reference quality.
    {"render/general_march", CUMULUS_FEATURE_PATH_TRACING | CUMULUS_FEATURE_ENVIRONMENT},
    {"billboard/general_march",
     CUMULUS_FEATURE_PATH_TRACING | CUMULUS_FEATURE_ENVIRONMENT | CUMULUS_FEATURE_BILLBOARDS},
};

void cml_kernels_for(uint32_t features, const cml_kernel *kernels[CML_KERNEL_COUNT]) {
    for (int i = 0; i < CML_KERNEL_COUNT; i++) {
        kernels[i] = NULL;
        for (size_t row = 0; row < CML_COUNT(NEEDS) && !kernels[i]; row++) {
            const struct need *need = &NEEDS[row];
            if ((need->features & ~features) == 0 &&
                strncmp(cml_all_kernels[i]->name, need->prefix, strlen(need->prefix)) == 0) {
                kernels[i] = cml_all_kernels[i];
            }
        }
    }
}
