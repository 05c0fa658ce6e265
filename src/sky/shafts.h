// Shafts of light and shadow in the air before one view; shaders/sky/shafts.glsl says what they
// hold.
#ifndef CML_SKY_SHAFTS_H
#define CML_SKY_SHAFTS_H

#include "field/table.h"
#include "light/lamps.h"

#include "render/frame_record.h"

// Made when a frame first needs them. Nothing lasts from one frame to the next, so passes share
// them.
typedef struct cml_shafts {
    cml_program shadows;
    cml_program beams;
    cml_texture texture;
} cml_shafts;

cumulus_result cml_shafts_prepare(cml_shafts *shafts, cml_gl *gl, bool has_lamps);
void cml_shafts_stop(cml_shafts *shafts, cml_gl *gl, bool has_gl);

// Fills in the record's shafts, after its viewport.
void cml_shafts_aim(const cml_volume_table *table, const cml_lamp_table *lamps,
                    struct frame_record *record);

// With the field, the light cache and the panorama bound: integrates them, and binds them.
void cml_shafts_update(const cml_shafts *shafts, cml_gl *gl, const struct frame_record *record);

#endif
