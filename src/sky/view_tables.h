// The sky-view, aerial-perspective and ambient tables. shaders/sky/view_tables.glsl and
// ambient_table.glsl have their layouts.
#ifndef CML_SKY_VIEW_TABLES_H
#define CML_SKY_VIEW_TABLES_H

#include "sky/overcast.h"
#include "sky/tables.h"

enum {
    CML_AERIAL_TABLE,
    CML_SKY_VIEW,
    CML_AMBIENT_TABLE,
    CML_DECK_MAP, // which they are integrated under
    CML_VIEW_TABLE_COUNT
};

typedef struct cml_view_tables {
    cml_texture textures[CML_VIEW_TABLE_COUNT];
    uint64_t key; // a hash of the inputs that they were integrated for
    uint64_t deck_key;
} cml_view_tables;

cumulus_result cml_view_tables_start(cml_view_tables *view_tables, cml_gl *gl);

// Fills in the eye's altitude and horizon, and the azimuth toward which columns crowd.
void cml_view_tables_aim(const struct air_record *air, double altitude_m, const float to_light[3],
                         struct daylight_record *daylight);

// Integrates them again if the precomputed tables, the deck or the light have changed.
void cml_view_tables_update(cml_view_tables *view_tables, cml_gl *gl, const cml_sky_resources *sky,
                            const cml_table_set *tables, const struct daylight_record *daylight,
                            const cml_deck_map *deck_map, float key_sine, float ambient_moonlight);

#endif
