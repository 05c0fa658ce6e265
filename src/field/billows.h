// Gives mesh clouds and grown clouds their cauliflower surface. It starts from a smooth body, given
// as a signed depth (positive inside), and adds three generations of ever smaller spheres, the
// buds. Lengths are in cells.
#ifndef CML_FIELD_BILLOWS_H
#define CML_FIELD_BILLOWS_H

#include "field/field.h"

enum { CML_BILLOW_SCRATCH = 2, CML_BUD_GENERATIONS = 3 };

typedef struct cml_billows {
    uint32_t seed;
    float ramp; // the depth over which the profile rises to 1
    float size; // the spacing of the largest buds, or 0
    float wispiness;
    int max_depth;              // the body's depths are clamped to plus or minus this
    cml_vector corner;          // the volume's corner, in the buds' lattice and in the noise
    const uint32_t *cells;      // the volume's size
    const cml_texture *scratch; // CML_BILLOW_SCRATCH of them
} cml_billows;

// About how far outside a body there can be cloud.
float cml_billows_height(const cml_billows *billows);

// Also prepares the buds' kernel. Once the profile is written, the textures can serve as the
// distance field's scratch.
cumulus_result cml_billows_scratch_create(cml_gl *gl, const cml_slot *slot,
                                          cml_texture scratch[CML_BILLOW_SCRATCH]);

// Adds a generation of buds to one of `parts` equal parts of the slot. The first generation starts
// from the body's depths in scratch[0], and each later one from all the parts of the one before.
void cml_billows_add_buds(const cml_billows *billows, cml_gl *gl, const cml_slot *slot,
                          int generation, int part, int parts);

// The arguments of the kernel that then writes the profile into an atlas. That kernel includes
// shaders/field/billows.glsl.
cml_billow_resources cml_billows_resources(const cml_billows *billows, const cml_field *field,
                                           const cml_atlas *atlas);
cml_field_billows_parameters cml_billows_parameters(const cml_billows *billows,
                                                    const cml_slot *slot);

#endif
