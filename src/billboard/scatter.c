// Small clouds repeat over a small square and large ones over a wide one. So there are many small
// ones near the eye, and none is spent where it would be too far away to see.
#include "billboard/scatter.h"

#include "core/check.h"
#include "field/puffs.h"

#include <math.h>

cumulus_result cml_scatter_check(cml_hooks *hooks, const cumulus_billboard_scatter *scatter) {
#define FIELD(name) hooks, "cumulus_billboard_scatter." #name, scatter->name
    CML_TRY(cml_check_range(FIELD(base), -1000, 50000));
    CML_TRY(cml_check_range(FIELD(least_width), 1, 1e6));
    CML_TRY(cml_check_range(FIELD(greatest_width), 1, 1e6));
    CML_TRY(cml_check_range(FIELD(range), 1000, 1e7));
#undef FIELD
    if (scatter->least_width > scatter->greatest_width) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_billboard_scatter.least_width is %g, which is more than "
                        "greatest_width, %g",
                        scatter->least_width, scatter->greatest_width);
    }
    return CUMULUS_OK;
}

void cml_scatter(const cumulus_billboard_scatter *scatter, cml_billboard *billboards) {
    uint64_t stream = scatter->seed;
    const float ratio = scatter->least_width / scatter->greatest_width;
    for (uint32_t i = 0; i < scatter->count; i++) {
        cml_billboard *made = &billboards[i];
        const float size_fraction = cml_random(&stream);
        const float scale = powf(ratio, 1.0F - size_fraction);
        *made = (cml_billboard){.position = {{0.0, scatter->base, 0.0}},
                                .width = scatter->greatest_width * scale,
                                .range = scatter->range * sqrtf(scale),
                                .opacity = 1.0F};
        made->position.at[0] = 2.0 * made->range * cml_random(&stream);
        made->position.at[2] = 2.0 * made->range * cml_random(&stream);
        made->stretch = 0.85F + 0.25F * cml_random(&stream);
        made->is_mirrored = cml_random(&stream) < 0.5F;
        // Wider billboards tend to get later pictures, which are baked from larger clouds. The
        // jitter is mirrored at 0 and 1, so that every picture is used equally often.
        const float jittered = fabsf(size_fraction + 0.7F * (cml_random(&stream) - 0.5F));
        made->picture_fraction = fminf(fminf(jittered, 2.0F - jittered), 0.9999F);
    }
}
