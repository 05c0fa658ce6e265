/* Actions that light the cloud. */
#include "fuzzer.h"

#include "fields.h"
#include "support/air.h"

#include <math.h>

cumulus_result fuzz_light(fuzzer *self) {
    cumulus_light_desc desc;
    cumulus_light_desc_init(&desc, sizeof desc);
    const int index = fuzzer_choose(self, HANDLES_PER_KIND);
    desc.type =
        index == 0 ? CUMULUS_LIGHT_DIRECTIONAL : fuzzer_choose(self, CUMULUS_LIGHT_AREA + 1);
    make_extreme(&self->seed, LIGHT_FIELDS, &desc);
    return SET_OR_CREATE(light, self->lights[index], &desc);
}

cumulus_result fuzz_ambient(fuzzer *self) {
    cumulus_ambient ambient;
    cumulus_ambient_init(&ambient, sizeof ambient);
    make_extreme(&self->seed, AMBIENT_FIELDS, &ambient);
    return cumulus_context_set_ambient(self->context, &ambient);
}

cumulus_result fuzz_gains(fuzzer *self) {
    cumulus_gains gains;
    cumulus_gains_init(&gains, sizeof gains);
    make_extreme(&self->seed, GAINS_FIELDS, &gains);
    return cumulus_context_set_gains(self->context, &gains);
}

cumulus_result fuzz_air(fuzzer *self) {
    cumulus_atmosphere_desc desc = quick_air();
    make_extreme(&self->seed, AIR_FIELDS, &desc);
    make_extreme(&self->seed, AIR_FIELDS, &desc);
    return SET_OR_CREATE(atmosphere, self->air, &desc);
}

cumulus_result fuzz_haze(fuzzer *self) {
    cumulus_atmosphere_desc desc = self->air != NULL ? air_desc(self->air) : quick_air();
    desc.draw_sky = desc.draw_haze = 1;
    make_extreme(&self->seed, HAZE_FIELDS, &desc);
    return cumulus_atmosphere_set(self->air, &desc);
}

cumulus_result fuzz_heavens(fuzzer *self) {
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    /* One of the two stands before the camera, and the sun may be down. */
    const int scene = fuzzer_choose(self, 3);
    const float ahead[3] = {0, 0.2f, -1};
    for (int axis = 0; axis < 3; ++axis) {
        heavens.to_moon[axis] = ahead[axis];
        heavens.to_sun[axis] = scene == 0 ? ahead[axis] : (scene == 1 ? -ahead[axis] : 1.0f);
    }
    make_extreme(&self->seed, HEAVENS_FIELDS, &heavens);
    return cumulus_atmosphere_set_heavens(self->air, &heavens);
}

cumulus_result fuzz_observer(fuzzer *self) {
    cumulus_observer observer;
    cumulus_observer_init(&observer, sizeof observer);
    make_extreme(&self->seed, OBSERVER_FIELDS, &observer);
    return cumulus_atmosphere_set_observer(self->air, &observer);
}

cumulus_result ask_sunlight(fuzzer *self) {
    double position[3] = {0};
    fuzzer_perturb(self, position, 3, -1e12, 1e12);
    cumulus_sunlight light;
    cumulus_sunlight_init(&light, sizeof light);
    const cumulus_result result = cumulus_context_get_sunlight(self->context, position, &light);
    assert_finite("to_key", light.to_key, 3, -INFINITY);
    assert_finite("sun_irradiance", light.sun_irradiance, 3, 0);
    assert_finite("moon_irradiance", light.moon_irradiance, 3, 0);
    assert_finite("key_irradiance", light.key_irradiance, 3, 0);
    float exposure = 1.0f;
    cumulus_context_suggest_exposure(self->context, position, 0.0, &exposure);
    assert_finite("exposure", &exposure, 1, 0);
    return result;
}

/* From coordinates to a position and back. */
cumulus_result ask_place(fuzzer *self) {
    double given[3] = {0};
    fuzzer_perturb(self, given, 2, -1.5, 1.5);
    fuzzer_perturb(self, &given[2], 1, -1e5, 1e12);
    cumulus_place place;
    cumulus_place_init(&place, sizeof place);
    cumulus_result result =
        cumulus_place_from_geodetic(self->context, given[0], given[1], given[2], &place);
    if (result == CUMULUS_OK) {
        result = cumulus_place_from_position(self->context, place.position, &place);
    }
    ck_assert(isfinite(place.latitude + place.longitude + place.altitude + place.transform[0]));
    return result;
}
