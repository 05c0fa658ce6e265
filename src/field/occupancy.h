// Which parts of a source's box hold cloud, so that the rest need not be stored, lit or marched.
#ifndef CML_FIELD_OCCUPANCY_H
#define CML_FIELD_OCCUPANCY_H

#include "field/volume.h"

// A flag for each block of SLOT_ALIGNMENT cells a side. Cropping by whole blocks leaves the coarser
// atlases their lattices.
typedef struct cml_occupancy {
    int size[3]; // in blocks
    unsigned char *blocks;
} cml_occupancy;

// No block has cloud at first.
cumulus_result cml_occupancy_create(cml_hooks *hooks, const uint32_t cells[3],
                                    cml_occupancy *occupancy);
void cml_occupancy_destroy(cml_hooks *hooks, cml_occupancy *occupancy);

// The flags of the blocks along x, at the y and z of a block.
static inline unsigned char *cml_occupancy_row(const cml_occupancy *occupancy, int y, int z) {
    const size_t row = (size_t)z * (size_t)occupancy->size[1] + (size_t)y;
    return &occupancy->blocks[row * (size_t)occupancy->size[0]];
}

// Crops the content to the box around its cloud, unless that is most of it.
void cml_occupancy_crop(const cml_occupancy *occupancy, cml_content *content);

#endif
