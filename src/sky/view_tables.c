#include "sky/view_tables.h"

#include "core/hash.h"

#include <math.h>

// The tables are reused while the sun and the moon move by less than this, in radians. Twilight,
// which changes fastest, changes by 1% over that angle.
static const float SAME_ANGLE = 1.7e-4F;
// The eye's altitude must also stay the same to this many significant bits.
enum { ALTITUDE_BITS = 12 };
// An uneven deck does not turn with their columns. This many radians would show at full contrast.
static const float SAME_DECK_TURN = 0.01F;
// And the share of moonlight that is ambient, to one part in this many.
static const float MOONLIGHT_STEPS = 1000.0F;

cumulus_result cml_view_tables_start(cml_view_tables *view_tables, cml_gl *gl) {
    const cml_texture_desc descs[CML_VIEW_TABLE_COUNT] = {
        CML_SKY_TEXTURE("aerial perspective", FORMAT_RGBA16F, AERIAL_SLICES, SKY_VIEW_COLUMNS,
                        2 * SKY_VIEW_ROWS),
        CML_SKY_TEXTURE("sky view", FORMAT_RGBA32F, SKY_VIEW_COLUMNS, SKY_VIEW_ROWS, 0),
        CML_SKY_TEXTURE("ambient table", FORMAT_RGBA32F, AMBIENT_COLUMNS, 2 * AMBIENT_ROWS, 0),
        CML_SKY_TEXTURE("deck map", FORMAT_RGBA16F, DECK_MAP_SIDE, DECK_MAP_SIDE, 0),
    };
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_sky_view_tables));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_sky_ambient_table));
    return cml_textures_create(gl, descs, CML_VIEW_TABLE_COUNT, view_tables->textures);
}

void cml_view_tables_aim(const struct air_record *air, double altitude_m, const float to_light[3],
                         struct daylight_record *daylight) {
    altitude_m = fmax(altitude_m, CML_LOWEST_EYE_M);
    const double radius_m = air->radius_m + altitude_m;
    // Both are angles from the nadir.
    const double horizon = asin(air->radius_m / radius_m);
    const double top = altitude_m > air->height_m
                           ? asin(((double)air->radius_m + air->height_m) / radius_m)
                           : acos(-1.0);
    daylight->altitude_m = (float)altitude_m;
    daylight->ground_span = (float)horizon;
    daylight->sky_span = (float)(top - horizon);
    daylight->key_azimuth = atan2f(to_light[2], to_light[0]);
}

// Hashes the quantised inputs. The columns turn with the key light, so its azimuth is left out.
static uint64_t key_of(const cml_table_set *tables, struct daylight_record daylight) {
    const float cosine = cosf(daylight.key_azimuth);
    const float sine = sinf(daylight.key_azimuth);
    int32_t bearings[BODY_COUNT][3] = {{0}};
    for (int body = 0; body < BODY_COUNT; body++) {
        float *to_body = daylight.to_body[body];
        const float turned[3] = {cosine * to_body[0] + sine * to_body[2], to_body[1],
                                 cosine * to_body[2] - sine * to_body[0]};
        for (int axis = 0; axis < 3; axis++) {
            const bool shines = daylight.irradiance[body][3] != 0.0F;
            bearings[body][axis] = shines ? (int32_t)lroundf(turned[axis] / SAME_ANGLE) : 0;
            to_body[axis] = 0.0F;
        }
    }
    daylight.key_azimuth = 0.0F;
    daylight.overcast_share = 0.0F; // it follows from the altitude
    // The spans follow from the altitude, except that sky_span jumps at the top of the air.
    const float quantum_m = ldexpf(1.0F, ilogbf(daylight.altitude_m) - ALTITUDE_BITS);
    daylight.ground_span = 0.0F;
    daylight.sky_span = daylight.altitude_m > tables->air.height_m ? 0.0F : 1.0F;
    daylight.altitude_m = quantum_m * roundf(daylight.altitude_m / quantum_m);
    return cml_hash(cml_hash(tables->key, &daylight, sizeof daylight), bearings, sizeof bearings);
}

void cml_view_tables_update(cml_view_tables *view_tables, cml_gl *gl, const cml_sky_resources *sky,
                            const cml_table_set *tables, const struct daylight_record *daylight,
                            const cml_deck_map *deck_map, float key_sine, float ambient_moonlight) {
    const int32_t steps[] = {
        (int32_t)lroundf(ambient_moonlight * MOONLIGHT_STEPS),
        (int32_t)lroundf(daylight->key_azimuth * deck_map->contrast / SAME_DECK_TURN)};
    const uint64_t key = cml_hash(cml_hash(key_of(tables, *daylight), steps, sizeof steps),
                                  &deck_map->key, sizeof deck_map->key);
    if (key == view_tables->key) {
        return;
    }
    const cml_texture *textures = view_tables->textures;
    if (view_tables->key == 0 || view_tables->deck_key != deck_map->key) {
        float texels[DECK_MAP_SIDE][DECK_MAP_SIDE][4];
        cml_deck_map_encode(deck_map, texels);
        cml_texture_write_slice(gl, &textures[CML_DECK_MAP], (const int[]){0, 0, 0}, DECK_MAP_SIDE,
                                DECK_MAP_SIDE, texels);
        view_tables->deck_key = deck_map->key;
    }
    CML_DISPATCH(gl, sky_view_tables, .size = {AERIAL_SLICES, SKY_VIEW_COLUMNS, SKY_VIEW_ROWS},
                 .sky = *sky, .aerial_image = {&textures[CML_AERIAL_TABLE], CML_WRITE},
                 .sky_view_image = {&textures[CML_SKY_VIEW], CML_WRITE});
    CML_DISPATCH(gl, sky_ambient_table, .size = {AMBIENT_COLUMNS, AMBIENT_ROWS, 1}, .sky = *sky,
                 .ambient_image = {&textures[CML_AMBIENT_TABLE], CML_WRITE},
                 .parameters = {.key_sine = key_sine});
    view_tables->key = key;
}
