// What the disturbers and the ripples do to one volume in one frame.
#ifndef CML_EDIT_PLAN_H
#define CML_EDIT_PLAN_H

#include "core/site.h"
#include "edit/disturber.h"
#include "field/volume.h"

#include <cumulus/ripple.h>
#include <kernels.h>

typedef struct cml_sphere {
    cml_vector centre;
    double radius_m;
} cml_sphere;

typedef struct cml_edit_plan {
    cml_edit_block block;
    // Owned by the caller. Each disturber needs room for its own knots plus the air's.
    struct swept_hull_record *swept_hulls;

    const cumulus_volume *volume;
    const cml_site *site; // that a cascade is laid out for
    double time;
    cml_vector corner, centre; // in the world
    double radius_m;
    cml_sphere skipped;
    const cml_track *air;
    cml_vector air_now;
    cml_vector wind;
    double cells_in_metre[3]; // that a sphere of one metre spans from its centre, along each axis
    double drift_m;           // no air has gone further in the longest heal time
} cml_edit_plan;

// The wind in a volume. It does not include the motion of the volume itself.
cml_vector cml_air_velocity(const cumulus_volume *volume);

// Starts a plan with nothing to do. `air` ends at `time`, and reaches back `memory_s` if it can.
// Tunnels that lie within `skipped` are left out.
void cml_plan_begin(cml_edit_plan *plan, const cumulus_volume *volume, const cml_site *site,
                    const cml_track *air, double time, double memory_s, cml_sphere skipped);
void cml_plan_add_disturber(cml_edit_plan *plan, const cumulus_disturber *disturber);
// `centre` is in the world.
void cml_plan_add_ripple(cml_edit_plan *plan, const cumulus_ripple_desc *ripple, cml_vector centre);

bool cml_plan_is_empty(const cml_edit_plan *plan);
// The empty cells that the ripples need around the cloud, to move it freely.
int cml_plan_room_cells(const cml_edit_plan *plan);
// The same for plans that give the same cloud.
uint64_t cml_plan_hash(const cml_edit_plan *plan);

#endif
