/* The numbers in the API's structs. Bounds are the documented ones, but for those of sizes, which
 * are kept small for speed. */
#ifndef TESTS_ENDURANCE_FIELDS_H
#define TESTS_ENDURANCE_FIELDS_H

#include "extremes.h"

/* The most cells along a grid's side. */
enum { GRID_SIDE = 6 };

extern const field FRAME_FIELDS[];
extern const field PASS_FIELDS[];
extern const field VOLUME_FIELDS[];
extern const field GRID_FIELDS[];
extern const field SHAPE_FIELDS[];
extern const field MESH_FIELDS[];
extern const field MESH_CLOUD_FIELDS[];
extern const field AUTOMATON_FIELDS[];
extern const field LIGHT_FIELDS[];
extern const field AMBIENT_FIELDS[];
extern const field GAINS_FIELDS[];
extern const field DISTURBER_FIELDS[];
extern const field RIPPLE_FIELDS[];
extern const field BILLBOARDS_FIELDS[];
extern const field BILLBOARD_FIELDS[];
extern const field SCATTER_FIELDS[];
extern const field WEATHER_FIELDS[];
extern const field LAYER_FIELDS[];
extern const field MAP_FIELDS[];
extern const field CHANGE_FIELDS[];
extern const field STAGE_FIELDS[];
extern const field STORM_FIELDS[];
extern const field STRIKE_FIELDS[];
extern const field TERRAIN_FIELDS[];
extern const field AIR_FIELDS[];
extern const field HAZE_FIELDS[];
extern const field HEAVENS_FIELDS[];
extern const field OBSERVER_FIELDS[];

#endif
