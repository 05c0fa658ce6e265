#include "trace/fingerprint.h"

#include "core/hash.h"

#include <string.h>

// Only for values with no padding that the compiler adds.
#define MIX(hash, value) cml_hash(hash, &(value), sizeof(value))

static uint64_t mix_view(uint64_t hash, const cml_frame_block *frame) {
    // A host may move its viewport about in the framebuffer.
    struct camera_record camera = frame->camera;
    camera.viewport[0] = camera.viewport[1] = 0;
    const int settings[] = {frame->settings.debug_view, frame->settings.is_skipping,
                            frame->target.depth_samples, frame->target.keeps_deep_image,
                            frame->lighting.exposure > 0.0F};
    hash = MIX(hash, camera);
    hash = MIX(hash, frame->planet);
    return MIX(hash, settings);
}

static uint64_t mix_volume(uint64_t hash, const cumulus_volume *volume,
                           const struct volume_record *listed) {
    struct volume_record record = *listed;
    // These serve the march alone.
    memset(&record.view, 0, sizeof record.view);
    memset(&record.light, 0, sizeof record.light);
    if (record.detail == 0.0F) {
        memset(record.noise_rows, 0, sizeof record.noise_rows);
    }
    const uint64_t stamps[] = {volume->created, volume->filled, volume->edited};
    return MIX(MIX(hash, record), stamps);
}

static uint64_t mix_lights(uint64_t hash, const cml_traced_scene *scene) {
    const cumulus_light *key = scene->sky->atmosphere ? NULL : cml_lights_brightest(scene->lights);
    if (key) {
        hash = MIX(hash, key->desc.irradiance);
    }
    for (int i = 0; i < scene->lamps->count; i++) {
        struct lamp_record lamp = scene->lamps->records[i];
        lamp.shadow_channel = 0;
        hash = MIX(hash, lamp);
    }
    hash = MIX(hash, scene->frame->lighting.to_sun);
    hash = MIX(hash, scene->lights->ambient);
    hash = MIX(hash, scene->sky->terrain.key);
    return MIX(hash, scene->lights->gains);
}

static uint64_t mix_air(uint64_t hash, const cml_sky *sky) {
    hash = MIX(hash, sky->atmosphere->heavens);
    hash = MIX(hash, sky->deck_map.key);
    hash = MIX(hash, sky->precipitation_key);
    hash = MIX(hash, sky->block.air);
    hash = MIX(hash, sky->block.daylight.haze_per_m);
    return MIX(hash, sky->block.display.draws_haze);
}

uint64_t cml_fingerprint_of(const cml_traced_scene *scene) {
    uint64_t hash = mix_lights(mix_view(CML_HASH_START, scene->frame), scene);
    for (int i = 0; i < scene->volumes->count; i++) {
        hash = mix_volume(hash, scene->volumes->volumes[i], &scene->volumes->records[i]);
    }
    return scene->sky->atmosphere ? mix_air(hash, scene->sky) : hash;
}
