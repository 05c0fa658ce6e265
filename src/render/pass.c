#include "render/pass.h"

const cml_quality *cml_pass_quality(const cumulus_pass *pass) {
    if (pass->desc.kind != CUMULUS_PASS_VIEW) {
        return cml_map_quality_of(pass->desc.quality);
    }
    // Only the march can show the field and the light cache.
    const cml_quality *quality = cml_quality_of(pass->desc.quality);
    return quality->is_traced && pass->desc.debug_view >= CUMULUS_DEBUG_DISTANCE
               ? cml_quality_of(CUMULUS_QUALITY_REFERENCE)
               : quality;
}

static bool has_budget(const cumulus_pass *pass) {
    return pass->desc.time_budget > 0.0F && cml_pass_quality(pass)->has_history;
}

uint32_t cml_pass_measure(const cumulus_pass *pass) {
    const bool needs_times = pass->desc.measure == CUMULUS_MEASURE_NOTHING && has_budget(pass);
    return needs_times ? CUMULUS_MEASURE_TIME : pass->desc.measure;
}

cml_effort cml_pass_choose_effort(cumulus_pass *pass) {
    const cumulus_pass_stats *stats = &pass->meter.stats;
    const cml_frame_times latest = {stats->frame, stats->march_time,
                                    stats->weather_time + stats->light_time + stats->sky_time +
                                        stats->resolve_time + stats->composite_time};
    cml_governor_choose(&pass->governor, pass->frame_count + 1,
                        has_budget(pass) ? pass->desc.time_budget : 0.0,
                        cml_pass_quality(pass)->block_side, latest);
    return pass->governor.now;
}
