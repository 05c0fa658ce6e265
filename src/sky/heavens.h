// The sun, the moon and the stars: their checks, and the light that they give a frame.
#ifndef CML_SKY_HEAVENS_H
#define CML_SKY_HEAVENS_H

#include "core/space.h"
#include "sky/air.h"

// Whichever of the sun and the moon casts the clouds' shadows.
typedef struct cml_key_light {
    int body; // BODY_SUN or BODY_MOON
    float to_light[3];
    float irradiance[3]; // above the atmosphere, times the exposure
} cml_key_light;

cumulus_result cml_heavens_read(cml_hooks *hooks, const cumulus_heavens *theirs,
                                cumulus_heavens *heavens);
cumulus_result cml_heavens_write(cml_hooks *hooks, const cumulus_heavens *heavens,
                                 cumulus_heavens *theirs);

// Fills in the records' sun, moon, stars and airglow, and returns the key light. `horizon_dip` is
// the angle by which the horizon is below the horizontal.
cml_key_light cml_heavens_describe(const cumulus_heavens *heavens, const cml_space *space,
                                   double exposure, double horizon_dip,
                                   struct daylight_record *daylight,
                                   struct display_record *display);

#endif
