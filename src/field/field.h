// Every volume of a context, and the textures that hold their fields.
#ifndef CML_FIELD_FIELD_H
#define CML_FIELD_FIELD_H

#include "field/distance.h"
#include "field/noise.h"
#include "field/store.h"

typedef struct cml_field {
    cumulus_volume *volumes[MAX_VOLUMES]; // in order of creation
    int volume_count;
    int cascade_count; // how many of the volumes are cascades of the weather
    int shown_focus;   // see cml_ring.focus: that of the pass that is drawing
    bool is_id_taken[MAX_VOLUMES];
    uint64_t clock; // a counter that stamps each change to a volume, to put them in order
    // Counts gradual changes of content, which the light cache may follow a few frames late.
    uint64_t drift_revision;

    cml_store store;
    bool has_freed_slots;
    bool stores_empty_pages; // so that a lone volume is never cut

    cml_noise noise;
} cml_field;

cumulus_result cml_field_start(cml_field *field, cml_gl *gl);
void cml_field_stop(cml_field *field, cml_gl *gl);

// The caller has checked that there are fewer than MAX_VOLUMES.
void cml_field_add(cml_field *field, cumulus_volume *volume);
void cml_field_remove(cml_field *field, cumulus_volume *volume);

// Gives a volume new content, whose profile and traits are in a staging atlas. Its slot starts at
// `corner` there, and gets its distance field. On failure the volume keeps its old content.
cumulus_result cml_field_fill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cml_content *content, const cml_atlas *staging,
                              const int corner[3]);
// Rewrites a volume with slightly changed content, so that its cached light is updated and not
// discarded. That is in the corner of the staging atlas, with its distance field.
void cml_field_refill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                      const cml_atlas *staging);

// Adds the cascades of one weather layer, and gives them a common `family` and a slot each. The
// slots are not written yet. On failure it adds none.
cumulus_result cml_field_add_cascades(cml_field *field, cml_gl *gl, cumulus_volume *const *cascades,
                                      int count);

// Gives back the memory of destroyed volumes, if that is worth a copy.
void cml_field_trim(cml_field *field, cml_gl *gl);

// Generates the noise if a density grid has been given `detail` since it was filled.
void cml_field_provide_noise(cml_field *field, cml_gl *gl);

// What shaders/field/density.glsl reads.
cml_field_resources cml_field_resources_of(const cml_field *field);

#endif
