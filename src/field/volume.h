// A volume: what the host set, and what is derived from that.
#ifndef CML_FIELD_VOLUME_H
#define CML_FIELD_VOLUME_H

#include "core/hooks.h"
#include "core/matrix.h"
#include "core/space.h"
#include "field/slot.h"

#include <cglm/types.h>
#include <cumulus/volume.h>

#include "field/volume_record.h"

#define CML_DROPLET_ANISOTROPY 0.86F

enum { CML_MAX_PARTS = 256 };

// What a source makes. Local space is in metres with Y up.
typedef struct cml_content {
    uint32_t cells[3]; // 0 while the volume is empty
    cml_matrix local_from_cells;
    // The empty cells of the host's box that have been cropped off, before and after `cells`.
    int cropped_before[3], cropped_after[3];
    // Whether it stores empty cells for ripples to move its cloud into, and how many of `cells`.
    bool has_room;
    int room_before[3], room_after[3];
    // The boxes of pages that hold its cloud, while it has no room. With none, all is stored.
    int part_count;
    cml_page_box parts[CML_MAX_PARTS];
    float peak_density;   // what 1 in the profile atlas stands for
    float outlier_excess; // how far the atlas goes above 1, in a density grid with outliers
    bool is_nubis;
    // Carved density follows Nubis's power curve unless `is_linear`. `extra_rise` is added to
    // its rise with the profile, in wisps and billows alike.
    bool is_linear;
    float extra_rise;
    double filled_cells; // of a density grid: how many cells of even cloud it amounts to
    // The position of its corner in the detail noise, in cells. A mesh cloud's box can then move
    // while the noise stays put.
    cml_vector first_cell;
    // For a mesh cloud, else 0: the cell size that the host asked for, and the one that it got.
    double asked_mesh_cell_m, mesh_cell_m;
    struct cml_live_source *source; // that keeps it changing, or NULL; field/sources.h owns it
    bool is_quick; // it may change too much in a frame for its light to follow late
} cml_content;

// Where the wind has carried the detail noise, in periods of it.
typedef struct cml_drift {
    cml_vector velocity;
    cml_vector offset; // at `time`
    double time;
} cml_drift;

// What makes a volume a cascade of weather. All zero for a placed volume.
typedef struct cml_ring {
    const void *layer;
    int family;    // the same for a layer's cascades around one eye
    int focus;     // only the nested cascades of this focus cast their shadows on it
    bool is_inset; // it is along the view of a long lens, and casts no shadow
    bool is_aside; // it is another eye's, and the rays of this pass do not use it
    bool is_ice;
    float halo;
    bool is_forming;              // its content is the first since the layer had no cloud
    const cumulus_volume *beyond; // the cascade that goes on past its sides, or NULL

    // Distances from the eye.
    double inner_m, outer_m; // between which rays use it
    double handover_m[2];    // over which its layer gives way to the shell
    double solved_until_m;
    double queried_within_m; // beyond this, queries use the weather's function

    double corner[2];   // on its layer's chart, in cells
    double floor_cells; // its box starts at this height
    cml_vector wind;    // that carries the layer
    // To the detail noise's periods. Before that, Y is lowered by `noise_drop` times the squared
    // distance from `noise_foot`, all in cells, to follow the curve of a globe.
    cml_matrix noise_from_cells;
    double noise_foot[2], noise_drop;
} cml_ring;

struct cumulus_volume {
    cumulus_context *context;
    cumulus_volume_desc desc;
    cml_content content;
    cml_ring ring;
    cml_slot slot; // in the atlases, or at 0 if it is cut
    bool is_cut;
    int first_page; // of its page table
    cml_matrix world_from_local;
    cml_matrix world_from_cells;
    cml_matrix cells_from_world;
    cml_vector wind; // in the world
    cml_drift drift;
    // The time of the latest frame that drew it. Before the first, the wind counts from time 0.
    double drawn_time;
    // Below MAX_VOLUMES, and fixed for life. Other subsystems index their state for it by this.
    int id;
    // Stamps from the field's clock: when it was created, when its slot was last written, and when
    // its content last changed so much that cached light became useless.
    uint64_t created;
    uint64_t filled;
    uint64_t replaced;
    uint64_t edited; // likewise, when a disturber or a ripple last changed it
};

// Whether they are within the limits on any volume's cells.
bool cml_cells_fit(const double cells[3]);
// `source` names the fields that they came from.
cumulus_result cml_check_cells(cml_hooks *hooks, const char *source, const double cells[3]);

// The content of a generated cloud: a box that stands on the origin, in cells of `cell` metres.
cumulus_result cml_standing_content(cml_hooks *hooks, const char *source, const double cells[3],
                                    double cell, cml_content *content);

// The same cloud, in the cells from `low` up to `high`. They may reach beyond the present ones, as
// far as the host's box.
cml_content cml_content_cropped(const cml_content *content, const int low[3], const int high[3]);

// A copy of the volume that has the whole of the host's box, for measuring that.
cumulus_volume cml_volume_uncropped(const cumulus_volume *volume);

// -1 if it is whole, as the kernels want it.
int cml_volume_first_page(const cumulus_volume *volume);

bool cml_volume_has_content(const cumulus_volume *volume);

// Recomputes the transforms and the noise's drift, after the desc or the content has changed.
void cml_volume_derive(cumulus_volume *volume, cml_matrix world_from_local, cml_vector world_wind);

// The same for a volume of the host's, whose desc is in the host's space.
void cml_volume_place(cumulus_volume *volume, const cml_space *space);

// Periods of the detail noise in one cell, along each axis.
cml_vector cml_volume_noise_per_cell(const cumulus_volume *volume);
cml_vector cml_volume_noise_offset(const cumulus_volume *volume, double time);

#endif
