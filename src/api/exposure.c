// The public call for a suggested exposure.
#include "output/exposure.h"
#include "core/check.h"
#include "render/context.h"
#include "weather/shade.h"

cumulus_result cumulus_context_suggest_exposure(const cumulus_context *context,
                                                const double position[3], double time,
                                                float *exposure) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_site site;
    CML_TRY(cml_context_read_position(context, position, &site));
    CML_TRY(cml_check_range(cml_hooks_in(context), "time", time, -1e12, 1e12));
    if (!exposure) {
        return CML_FAIL(cml_hooks_in(context), CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the pointer for the exposure is NULL");
    }
    const cml_space level = cml_site_space(&site, &context->space);
    *exposure =
        cml_suggest_exposure(context->sky.atmosphere, &context->lights, &level, site.altitude_m,
                             cml_weather_daylight_share(context->weather, &site, time));
    return CUMULUS_OK;
}
