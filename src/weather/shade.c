#include "weather/shade.h"

#include "core/hash.h"
#include "core/scalar.h"
#include "field/puffs.h"
#include "weather/roster.h"

// The sunlit share of the layer that a cloud sees below it. The rest is in the cloud's own shadow.
static const float SUNLIT_SHARE = 0.75F;
// A layer brings all of its type's haze from this coverage on.
static const double HAZY_COVERAGE = 0.2;
// By its seed, a day has up to this many times more or less.
static const double HAZE_SPREAD = 1.8;
// The daylight at a place comes through a patch of cloud about this wide.
static const double DAYLIGHT_PATCH_M = 5000.0;

// Ice hides too little to count, and thin fog counts by its opacity.
static float cover_of(const cml_layer *layer, cml_conditions here) {
    if (layer->kind->form.is_fog) {
        return here.coverage *
               -expm1f(-cml_layer_extinction(layer) * here.density * here.thickness_m);
    }
    return layer->kind->is_high ? 0.0F : here.coverage;
}

// The diffuse transmittance of a layer's clouds. Separate ones also leak light through their sides.
static float transmittance_of(const cml_layer *layer, cml_conditions here) {
    // The mean optical depth of a cloudy column, over the extinction times the thickness.
    static const float FILLED_SHARES[] = {
        [FORM_HEAP] = 0.15F, [FORM_SHEET] = 0.17F, [FORM_STORM] = 0.1F, [FORM_CIRRUS] = 0.05F};
    const struct form_record *form = &layer->kind->form;
    const float filled_share =
        FILLED_SHARES[form->form] + (form->form == FORM_SHEET ? 0.45F * form->least_depth : 0.0F);
    const float of_lone_cloud = 0.7F;
    const float depth =
        cml_layer_extinction(layer) * here.density * here.thickness_m * filled_share;
    const float deck = 1.0F / (1.0F + 0.75F * (1.0F - CML_DROPLET_ANISOTROPY) * depth);
    return deck + fmaxf(of_lone_cloud - deck, 0.0F) * (1.0F - here.coverage * here.coverage);
}

// What two slabs that absorb nothing pass together, with the light that goes back and forth between
// them: the adding method (van de Hulst 1980).
static float stacked(float first, float second) {
    return first * second / (1.0F - (1.0F - first) * (1.0F - second));
}

static cml_overcast deck_at(const cumulus_weather *weather, int focus, int row, int column) {
    cml_overcast deck = {0};
    float open = 1.0F;
    float passed = 1.0F;
    float total = 0.0F;
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        const cml_conditions here = layer->clipmaps[focus].conditions.texels[row][column];
        const float cover = cover_of(layer, here);
        open *= 1.0F - cover;
        passed = stacked(passed, 1.0F - cover * (1.0F - transmittance_of(layer, here)));
        deck.base_m += cover * here.base_m;
        deck.top_m += cover * (here.base_m + here.thickness_m);
        total += cover;
    }
    if (open >= 1.0F) {
        return (cml_overcast){0};
    }
    return (cml_overcast){1.0F - open, deck.base_m / total, deck.top_m / total,
                          (passed - open) / (1.0F - open)};
}

void cml_weather_survey(cumulus_weather *weather, int focus) {
    cml_focus *surveyed = &weather->foci[focus];
    uint64_t key = CML_HASH_START;
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        const cml_mapped_layer mapped = cml_weather_mapped(weather, layer);
        cml_condition_grid *grid = &layer->clipmaps[focus].conditions;
        cml_conditions_update(grid, &surveyed->synoptic, &mapped, &surveyed->site);
        key = cml_hash(key, &grid->key, sizeof grid->key);
        key = cml_hash(key, &layer->now.density, sizeof layer->now.density);
        key = cml_hash(key, &layer->seed, sizeof layer->seed);
    }
    if (key != surveyed->deck_key) {
        surveyed->deck_key = key;
        for (int i = 0; i < DECK_MAP_SIDE * DECK_MAP_SIDE; i++) {
            surveyed->deck_map.texels[i / DECK_MAP_SIDE][i % DECK_MAP_SIDE] =
                deck_at(weather, focus, i / DECK_MAP_SIDE, i % DECK_MAP_SIDE);
        }
        cml_deck_map_finish(&surveyed->deck_map);
    }
}

float cml_weather_haze_per_m(const cumulus_weather *weather) {
    double haze_per_m = 0.0;
    for (int i = 0; weather && i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        const cml_map *map = cml_weather_map_for(weather, layer);
        float mean[CML_MAP_CHANNELS] = {[CML_MAP_COVERAGE] = 1.0F};
        if (map) {
            cml_map_sample(map, 0.5, 0.5, map->texture.levels - 1, mean);
        }
        // A placed storm is too small to change the day.
        const float coverage = layer->storms
                                   ? 0.0F
                                   : cml_layer_settings_at(layer, weather->moment.time).coverage *
                                         mean[CML_MAP_COVERAGE];
        haze_per_m = fmax(haze_per_m,
                          layer->kind->haze_per_m * cml_smoothstep(0.0, HAZY_COVERAGE, coverage));
    }
    uint64_t stream = weather ? weather->desc.seed : 0;
    return (float)(haze_per_m * pow(HAZE_SPREAD, 2.0 * cml_random(&stream) - 1.0));
}

double cml_weather_daylight_share(const cumulus_weather *weather, const cml_site *site,
                                  double time) {
    if (!weather) {
        return 1.0;
    }
    const cml_weather_moment moment = {time, time * weather->desc.evolution, weather->desc.seed,
                                       (float)weather->desc.variety};
    float share = 1.0F;
    for (int i = 0; i < cml_roster_count(weather); i++) {
        const cml_layer layer = cml_weather_layer_at(weather, cml_roster_at(weather, i), time);
        const cml_mapped_layer mapped = {&layer, cml_weather_map_for(weather, &layer), &moment};
        const cml_conditions here = cml_conditions_over(&mapped, site, DAYLIGHT_PATCH_M);
        const double below =
            cml_smoothstep(here.base_m + here.thickness_m + 1.0, here.base_m, site->altitude_m);
        share = stacked(share, 1.0F - (float)below * cover_of(&layer, here) *
                                          (1.0F - transmittance_of(&layer, here)));
    }
    return share;
}

const cml_deck_map *cml_weather_deck_map(const cumulus_weather *weather) {
    return &weather->foci[weather->shown.nested].deck_map;
}

// Around a volume. A nested cascade takes the mean of four places on its ring.
static cml_conditions conditions_around(const cml_condition_grid *grid,
                                        const struct volume_record *record) {
    if (!record->family || record->is_inset) {
        return cml_conditions_near(grid, record->centre[0], record->centre[2]);
    }
    const double ring_m = 0.4 * record->radius_m;
    cml_conditions mean = {0};
    for (int i = 0; i < 4; i++) {
        const cml_conditions here =
            cml_conditions_near(grid, i & 1 ? ring_m : -ring_m, i & 2 ? ring_m : -ring_m);
        mean = (cml_conditions){
            mean.coverage + 0.25F * here.coverage, mean.base_m + 0.25F * here.base_m,
            mean.thickness_m + 0.25F * here.thickness_m, mean.density + 0.25F * here.density};
    }
    return mean;
}

static struct volume_shade_record shade_of(const cumulus_weather *weather,
                                           const cml_volume_table *table, int index) {
    const struct volume_record *record = &table->records[index];
    const double altitude_m = table->site.altitude_m + record->centre[1];
    float own_cover = 0.0F;
    float open = 1.0F;
    float passed = 1.0F;
    float passed_below = 1.0F;
    for (int i = 0; i < weather->layer_count; i++) {
        const cml_layer *layer = weather->layers[i];
        const cml_conditions here =
            conditions_around(&layer->clipmaps[weather->shown.nested].conditions, record);
        if (layer == table->volumes[index]->ring.layer) {
            own_cover = layer->storms ? layer->now.coverage : cover_of(layer, here);
            continue;
        }
        const double above =
            (here.base_m + here.thickness_m - altitude_m) / fmaxf(here.thickness_m, 1.0F);
        const float cover = cover_of(layer, here) * (float)cml_clamp(above, 0.0, 1.0);
        const float stopped = 1.0F - transmittance_of(layer, here);
        open *= 1.0F - cover;
        passed = stacked(passed, 1.0F - cover * stopped);
        passed_below = stacked(passed_below, 1.0F - (cover_of(layer, here) - cover) * stopped);
    }
    return (struct volume_shade_record){
        .shelter = 1.0F - open,
        .shelter_transmittance = open < 1.0F ? (passed - open) / (1.0F - open) : 1.0F,
        .floor_reflectance = SUNLIT_SHARE * (1.0F - passed_below),
        .cover = own_cover,
    };
}

void cml_weather_shelter(const cumulus_weather *weather, cml_volume_table *table) {
    for (int i = 0; i < table->count; i++) {
        if (!table->volumes[i]->ring.is_aside) {
            table->records[i].shade = shade_of(weather, table, i);
        }
    }
}
