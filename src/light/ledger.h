// What each volume's light was worked out from, and what has happened to it since.
#ifndef CML_LIGHT_LEDGER_H
#define CML_LIGHT_LEDGER_H

#include "field/table.h"
#include "light/lamps.h"

// The solver's two sets of light.
enum { CML_SET_SUN, CML_SET_LAMPS, CML_SET_COUNT };

// Work that can wait goes through a lane: one for each set's rounds, and this.
enum { CML_LANE_SHADOWS = CML_SET_COUNT, CML_LANE_COUNT };

// Radians. Shadows may be this far from the sun.
#define CML_SUN_CREEP 0.025

// How far a solve is from what it should be.
typedef enum cml_upset {
    CML_UPSET_NONE,
    CML_UPSET_SLIGHT, // it gets new sources, and catches up when there is time
    CML_UPSET_GENTLE, // it also gets rounds at once
    CML_UPSET_ABRUPT  // it starts again
} cml_upset;

typedef struct cml_solve {
    cml_upset upset;
    int upset_count; // since it last got new sources
    int rounds_owed;
    bool is_resting;  // its new sources get their first round in the next frame
    bool is_exact;    // it depends on no earlier frame
    double corner[2]; // the cascade's, when it last got new sources
} cml_solve;

// As much of a volume as its light depends on.
typedef struct cml_sighting {
    uint64_t created, filled, replaced, edited;
    int origin[3]; // of its slot, where its light is
    cml_matrix world_from_cells;
    cml_vector centre;
    double radius_m, cell_m;
    float extinction, albedo, anisotropy, detail, sharpness;
    bool is_cascade;
} cml_sighting;

typedef struct cml_light_entry {
    cml_sighting seen;
    uint64_t seen_frame;      // 0 if the id is empty
    cml_vector to_sun;        // of its shadows
    cml_vector seen_to_sun;   // where the sun was when they were aimed
    double sun_stride;        // how far it had come since the time before
    cml_vector solved_to_sun; // of its solve's sources
    uint64_t drift;
    uint64_t edited;      // the volume's, at its latest sweep
    uint64_t told_edited; // the same, when those in its shadow were last told
    bool is_stale;        // a volume that shadows it has been edited
    bool needs_sweep;
    bool needs_depth;
    cml_solve solves[CML_SET_COUNT];
    cml_lamp_reach lamps;
    double lamp_scale; // the irradiance that is stored as 1; 0 if no lamp reaches it
    double lamp_lag_m; // no lamp has moved further since the lamps' solve got its sources
    uint64_t lamp_moved_frame;
    bool has_cloud_drifted; // and its solves have yet to hear of it
    uint64_t served_frames[CML_LANE_COUNT];
    bool is_in_lane[CML_LANE_COUNT];
} cml_light_entry;

typedef struct cml_light_ledger {
    cml_light_entry entries[MAX_VOLUMES]; // by id
    int id_count;                         // none beyond is in use
    uint64_t frame;
    // Rises with all that the light may follow a few frames late.
    uint64_t drift;
    uint64_t field_drift;
    bool has_overshot; // shadows that were aimed ahead of the sun have just been taken back
    cml_lamp_memory lamps;
} cml_light_ledger;

// Starts a frame: compares the volumes, the lamps and the sun with the entries, and upsets those
// that cannot wait.
void cml_ledger_review(cml_light_ledger *ledger, const cml_volume_table *table,
                       const cml_field *field, const cml_lamp_table *lamps, cml_vector to_sun);

// Whether the sun has crept, or any cloud has drifted or been edited, since the entry's shadows
// were made.
bool cml_ledger_is_behind(const cml_light_ledger *ledger, const cml_light_entry *entry,
                          cml_vector to_sun);
// Whether its own depth is out of date too.
bool cml_ledger_is_due_sweep(const cml_light_entry *entry, cml_vector to_sun);

// The first step of making them again. After a slight upset they are aimed ahead of a
// sun that keeps turning, so that it passes them in the middle of their life.
void cml_ledger_aim(cml_light_ledger *ledger, cml_light_entry *entry, cml_vector to_sun,
                    cml_upset upset);
// The last step. `upset` is what has happened besides the sun's turn and the drift.
void cml_ledger_upset_solves(cml_light_entry *entry, cml_upset upset);
// Has them made again at once.
void cml_ledger_catch_up(cml_light_ledger *ledger, cml_light_entry *entry, cml_vector to_sun,
                         cml_upset upset);

#endif
