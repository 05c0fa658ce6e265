#include "weather/flashes.h"

#include "weather/layer.h"

#include <math.h>

// The last part of a bolt to the ground, by this share of its length, is under the cloud.
static const double BARE_LENGTH_SHARE = 0.4;
// The share of its light that a channel in cloud gives the air outside. Set by eye.
static const float LEAKED_SHARE = 0.12F;
// A bolt is no point, so its irradiance stops growing at about this distance.
static const double NEAREST_M = 200.0;

static double distance_of(const cml_bolt *bolt) {
    return 0.5 * cml_vector_length(cml_vector_moved(bolt->from, bolt->to, 1.0)) + NEAREST_M;
}

static double irradiance_of(const cml_bolt *bolt) {
    return bolt->intensity.channel / (distance_of(bolt) * distance_of(bolt));
}

static cml_vector seen_from(const cml_lightning_scene *scene, const cml_site *eye,
                            cml_vector point) {
    const cml_site site = cml_site_of(scene->space, point, scene->radius_m);
    return cml_site_seen_from(eye, &site);
}

// Takes the place of the faintest, if there is no room and it is brighter.
static void offer(cml_flashes *flashes, const cml_bolt *bolt, bool is_ground) {
    int place = flashes->count;
    if (place == MAX_SHOWN_STRIKES) {
        place = 0;
        for (int i = 1; i < flashes->count; i++) {
            place = irradiance_of(&flashes->bolts[i]) < irradiance_of(&flashes->bolts[place])
                        ? i
                        : place;
        }
        if (irradiance_of(bolt) <= irradiance_of(&flashes->bolts[place])) {
            return;
        }
    } else {
        flashes->count++;
    }
    flashes->bolts[place] = *bolt;
    flashes->is_ground[place] = is_ground;
}

cml_flashes cml_flashes_at(const cml_lightning_scene *scene, const cml_site *eye, double time,
                           double scale) {
    // From further off, even a strike at night is too faint to see.
    const double farthest_m = 1e7;
    cml_flashes flashes = {.count = 0};
    cml_strike strike = {.time = time - CUMULUS_LONGEST_STRIKE};
    while (cml_lightning_find(scene, strike.time, time, &strike)) {
        const cml_strike_intensity intensity = cml_strike_intensity_at(&strike, time);
        const cml_bolt bolt = {seen_from(scene, eye, strike.from),
                               seen_from(scene, eye, strike.to),
                               cml_affine_inverse(eye->planet_from_level),
                               strike.seed,
                               {scale * intensity.channel, scale * intensity.branches}};
        if (bolt.intensity.channel > 0.0 && distance_of(&bolt) < farthest_m) {
            offer(&flashes, &bolt, strike.kind == CUMULUS_STRIKE_GROUND);
        }
    }
    return flashes;
}

double cml_flashes_nearest_m(const cml_flashes *flashes) {
    double nearest_m = 1e30;
    for (int i = 0; i < flashes->count; i++) {
        nearest_m = fmin(nearest_m, distance_of(&flashes->bolts[i]));
    }
    return nearest_m;
}

double cml_flashes_irradiance(const cml_flashes *flashes) {
    double sum = 0.0;
    for (int i = 0; i < flashes->count; i++) {
        sum += irradiance_of(&flashes->bolts[i]);
    }
    return sum;
}

// The cascades of the thickest layer at a height over the eye.
static void find_cascades(const cml_volume_table *table, double height_m,
                          struct flash_record *flash) {
    const double altitude_m = table->site.altitude_m + height_m;
    const cml_layer *chosen = NULL;
    flash->finest = -1;
    for (int i = table->placed_count; i < table->count; i++) {
        const cml_layer *layer = table->volumes[i]->ring.layer;
        if (table->records[i].focus != table->focus || table->records[i].is_inset ||
            fabs(altitude_m - layer->now.base - 0.5 * layer->now.thickness) >
                0.5 * layer->now.thickness) {
            continue;
        }
        if (!chosen || layer->now.thickness > chosen->now.thickness) {
            chosen = layer;
            flash->finest = i;
        }
        flash->coarsest = layer == chosen ? i : flash->coarsest;
    }
}

void cml_flashes_describe(const cml_flashes *flashes, const cml_volume_table *table,
                          struct lightning_record *record) {
    record->flash_count = 0;
    for (int i = 0; i < flashes->count; i++) {
        const cml_bolt *bolt = &flashes->bolts[i];
        const cml_vector joint = cml_vector_moved(
            bolt->to, cml_vector_difference(bolt->from, bolt->to), BARE_LENGTH_SHARE);
        struct flash_record upper = {
            .intensity = (float)((1.0 - BARE_LENGTH_SHARE) * bolt->intensity.channel),
            .bare_share = LEAKED_SHARE};
        const double drop_m =
            0.5 * (pow(bolt->from.at[0], 2) + pow(bolt->from.at[2], 2)) / table->site.radius_m;
        find_cascades(table, bolt->from.at[1] + drop_m, &upper);
        struct flash_record lower = upper;
        lower.intensity = (float)(BARE_LENGTH_SHARE * bolt->intensity.channel);
        lower.bare_share = flashes->is_ground[i] ? 1.0F : LEAKED_SHARE;
        cml_vector_store(bolt->from, upper.from);
        cml_vector_store(joint, upper.to);
        cml_vector_store(joint, lower.from);
        cml_vector_store(bolt->to, lower.to);
        record->flashes[record->flash_count++] = upper;
        record->flashes[record->flash_count++] = lower;
    }
}
