// Invalidation of the light cache: what each volume's light was computed from, and how far changes
// of the volumes, the sun and the lamps have since put it out of date.
#ifndef CML_LIGHT_INVALIDATION_H
#define CML_LIGHT_INVALIDATION_H

#include "light/home.h"
#include "light/lamps.h"

// The solver keeps two sets of diffuse light. The sun's includes the sky's and the ground's.
enum { CML_SET_SUN, CML_SET_LAMPS, CML_SET_COUNT };
// Deferred work runs in batches of volumes: one for each set's rounds, and one for shadows.
enum { CML_BATCH_SHADOWS = CML_SET_COUNT, CML_BATCH_COUNT };

// Radians. Shadows that are further than this from the sun are rebuilt at once.
#define CML_MAX_SUN_LAG 0.025

// How far a solve is out of date. From the second level on, it needs new sources.
typedef enum cml_dirty_level {
    CML_CLEAN,
    CML_DIRTY_DEFERRED, // its rounds can all wait
    CML_DIRTY_WARM,     // it needs a round at once, starting from the old light
    CML_DIRTY_COLD      // the old light is of no use, so it starts from nothing
} cml_dirty_level;

typedef struct cml_shadow_state {
    cml_vector to_sun;      // the direction that they are built for, which may be extrapolated
    cml_vector true_to_sun; // where the sun was when that was chosen
    double sun_step;        // how far it had turned since the time before
    uint64_t drift;         // the tracker's, at that time
    uint64_t edited;        // the volume's, likewise
    bool is_caster_edited;  // a volume that shadows this one has been edited since
    bool has_cloud_changed; // the solves have yet to be marked dirty for that
    bool needs_own_depth;
    bool needs_sun_depth;
} cml_shadow_state;

typedef struct cml_solve_state {
    cml_dirty_level dirty;
    int dirty_count; // changes since it last got new sources
    int rounds_owed;
    uint64_t paused_frame; // if not 0, it got sources then, and their first round is in the next
    bool is_exact;         // it depends on no earlier frame
    bool is_sliced;        // the rounds that it is owed are the rest of a sliced cold start
    double corner[2];      // the cascade's, when it last got new sources
    cml_bearing bearing;   // the pass's at that time, in whose axes its flux is stored
} cml_solve_state;

// As much of a volume as its light depends on.
typedef struct cml_volume_snapshot {
    uint64_t created, filled, replaced, edited;
    cml_matrix world_from_cells;
    cml_vector centre;
    double altitude_m; // of the centre, in a cascade
    double radius_m, cell_m;
    float extinction, albedo, anisotropy, detail, sharpness;
    bool is_cascade, is_quick;
} cml_volume_snapshot;

typedef struct cml_volume_light {
    cml_volume_snapshot snapshot;
    uint64_t update;        // the tracker's latest that found the volume; 0 if there is none
    uint64_t visible_frame; // the latest in which a pass had it on screen
    cml_light_home home;
    cml_vector to_sun; // the key light that it should have, in the world
    cml_shadow_state shadows;
    uint64_t spread_edited; // shadows.edited, when the volumes in its shadow were last marked
    cml_solve_state solves[CML_SET_COUNT];
    cml_vector solved_to_sun; // of the sources of the sun's solve
    cml_lamp_reach lamps;
    double lamp_scale; // the irradiance that is stored as 1; 0 if no lamp reaches it
    double lamp_lag_m; // no lamp has moved further since the lamps' solve got its sources
    uint64_t lamp_moved_frame;
    uint64_t served_frames[CML_BATCH_COUNT]; // when it last joined each batch
    bool is_in_batch[CML_BATCH_COUNT];
} cml_volume_light;

// A bounding sphere, for finding the volumes that a change affects.
typedef struct cml_light_bounds {
    cml_vector seen_from_sun; // the centre, projected along the sunlight
    double reach_m;           // from the centre, within which it gathers diffuse light
    double lamp_reach_m;      // and within which its lamps are; 0 if it has none
    cml_vector centre;
    double radius_m;
} cml_light_bounds;

// All zero at first.
typedef struct cml_light_tracker {
    cml_volume_light volumes[MAX_VOLUMES]; // by the volume's id
    int id_count;                          // no id from here on is in use
    uint64_t frame;
    uint64_t update; // counts the calls of cml_tracker_update
    // Rises with each slow change, such as the weather's, that all shadows follow when they can.
    uint64_t drift;
    uint64_t field_drift;
    bool has_overshot; // the sun has stopped short of where some shadows were extrapolated to
    bool has_remote;   // some volume's home is another pass
    cml_lamp_memory lamps;
    cml_light_bounds before[MAX_VOLUMES], now[MAX_VOLUMES]; // scratch, by index in the table
} cml_light_tracker;

// Finds what has changed since the last call, and marks the light that it affects. `pass` only
// tells one pass from another.
void cml_tracker_update(cml_light_tracker *tracker, uint64_t frame, const cml_volume_table *table,
                        const cml_field *field, const cml_lamp_table *lamps, const void *pass,
                        cml_vector to_sun);

// Whether the sun has turned, or any cloud has drifted or been edited, since they were built.
bool cml_shadows_are_stale(const cml_light_tracker *tracker, const cml_volume_light *light);
// Whether the optical depth within the volume itself is out of date too.
bool cml_own_depth_is_stale(const cml_volume_light *light);

// The first and the last step of rebuilding a volume's shadows. `level` is that of any change other
// than the sun's turn and the drift.
void cml_shadows_begin(cml_light_tracker *tracker, cml_volume_light *light, cml_dirty_level level);
void cml_shadows_end(cml_volume_light *light, cml_dirty_level level);
// Has them rebuilt as soon as the volume is seen, in place of any deferred rebuild.
void cml_shadows_invalidate(cml_light_tracker *tracker, cml_volume_light *light,
                            cml_dirty_level level);

#endif
