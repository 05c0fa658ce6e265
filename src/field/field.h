// Every volume of a context, and the textures that hold their fields.
#ifndef CML_FIELD_FIELD_H
#define CML_FIELD_FIELD_H

#include "field/atlas.h"
#include "field/distance.h"
#include "field/noise.h"
#include "field/packing.h"

typedef struct cml_field {
    cumulus_volume *volumes[MAX_VOLUMES]; // in order of creation
    int volume_count;
    int cascade_count; // how many of the volumes are cascades of the weather
    bool is_id_taken[MAX_VOLUMES];
    uint64_t clock; // a counter that stamps each change to a volume, to put them in order
    // Counts gradual changes of content, which the light cache may follow a few frames late.
    uint64_t drift_revision;

    cml_atlas atlas;
    uint64_t storage_revision;
    bool has_freed_slots;
    bool has_freed_cascades;
    cml_packing packing;

    cml_noise noise;
} cml_field;

// A callback that writes the profile and traits of every cell of a slot. It cannot fail, so the
// source allocates and compiles all that it needs beforehand.
typedef void cml_slot_writer(void *source, cml_field *field, cml_gl *gl, const cml_slot *slot);

cumulus_result cml_field_start(cml_field *field, cml_gl *gl);
void cml_field_stop(cml_field *field, cml_gl *gl);

// The caller has checked that there are fewer than MAX_VOLUMES.
void cml_field_add(cml_field *field, cumulus_volume *volume);
void cml_field_remove(cml_field *field, cumulus_volume *volume);

// Gives a volume new content and its distance field. On failure it keeps the old.
cumulus_result cml_field_fill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cml_content *content, cml_slot_writer *write, void *source);
// Rewrites a volume's slot with slightly changed content, so that its cached light is updated and
// not discarded. The scratch textures must be at least half of the slot's size on each axis.
void cml_field_refill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                      const cml_texture scratch[CML_DISTANCE_SCRATCH], cml_slot_writer *write,
                      void *source);

// Adds the cascades of one weather layer, and gives them a common `family` and a slot each. The
// slots are not written yet. On failure it adds none.
cumulus_result cml_field_add_cascades(cml_field *field, cml_gl *gl, cumulus_volume *const *cascades,
                                      int count);
// Copies a cascade's content from the corner of another atlas.
void cml_field_refill_cascade(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cml_atlas *source);

// Gives back the memory of destroyed volumes, if that is worth a copy.
void cml_field_trim(cml_field *field, cml_gl *gl);

// Generates the noise if a density grid has been given `detail` since it was filled.
void cml_field_provide_noise(cml_field *field, cml_gl *gl);

// What shaders/field/density.glsl reads.
cml_field_resources cml_field_resources_of(const cml_field *field);

#endif
