#include "render/quality.h"

#include <cumulus/pass.h>

const cml_quality *cml_quality_of(uint32_t quality) {
    static const cml_quality qualities[] = {
        [CUMULUS_QUALITY_LOW] = {3, 1.62F, 0.02F, 1.5F, 0.35F, true, true, CML_LIGHT_SOLVED, false},
        [CUMULUS_QUALITY_MEDIUM] = {2, 0.85F, 0.008F, 0.0F, 0.25F, true, true, CML_LIGHT_SOLVED,
                                    false},
        [CUMULUS_QUALITY_HIGH] = {1, 0.6F, 0.008F, 0.0F, 0.0F, true, true, CML_LIGHT_SOLVED, false},
        [CUMULUS_QUALITY_REFERENCE] = {1, 0.12F, 0.008F, 0.0F, 0.0F, false, false, CML_LIGHT_EXACT,
                                       false},
        [CUMULUS_QUALITY_PATH_TRACED] = {1, 0.12F, 0.0F, 0.0F, 0.0F, false, true, CML_LIGHT_EXACT,
                                         true},
    };
    return &qualities[quality];
}

const cml_quality *cml_map_quality_of(uint32_t quality) {
    static const cml_quality qualities[] = {
        [CUMULUS_QUALITY_LOW] = {1, 1.3F, 0.02F, 1.5F, 0.0F, false, true, CML_LIGHT_SOLVED, false},
        [CUMULUS_QUALITY_MEDIUM] = {1, 0.85F, 0.008F, 0.0F, 0.0F, false, true, CML_LIGHT_SOLVED,
                                    false},
        [CUMULUS_QUALITY_HIGH] = {1, 0.6F, 0.008F, 0.0F, 0.0F, false, true, CML_LIGHT_SOLVED,
                                  false},
    };
    return quality < CUMULUS_QUALITY_REFERENCE ? &qualities[quality]
                                               : cml_quality_of(CUMULUS_QUALITY_REFERENCE);
}

struct ray_grid_record cml_ray_grid(int block_side, uint32_t n) {
    const uint32_t side = (uint32_t)block_side;
    const uint32_t turn = n % (side * side);
    // A block's pixels share out the step evenly, and each visit moves on by the golden ratio.
    const uint32_t golden = 2654435769U;
    const uint32_t phase = n / (side * side) * golden + turn * (UINT32_MAX / (side * side));
    return (struct ray_grid_record){
        // Along the diagonals, so that consecutive rays share neither a row nor a column.
        .ray_pixel = {(int)(turn % side), (int)((turn + turn / side) % side)},
        .block_side = block_side,
        .frame = (int)(n & INT32_MAX),
        .jitter_phase = (float)(phase >> 8) / 16777216.0F,
    };
}
