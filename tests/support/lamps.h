/* Point, spot and area lights, and the light that physics says they give. */
#ifndef TESTS_LAMPS_H
#define TESTS_LAMPS_H

#include "optics.h"

/* These lamps are red, so that their light shows in the channel SUNLIGHT. */
cumulus_light_desc point_lamp(vector position, double intensity);
/* It fades over the outer quarter of its cone. */
cumulus_light_desc spot_lamp(vector position, double intensity, vector direction, double angle);
/* Its width runs as nearly east as it can. */
cumulus_light_desc area_lamp(vector position, double intensity, vector direction, double width,
                             double height);

cumulus_light_desc lamp_at(cumulus_light_desc lamp, vector position);
cumulus_light *add_lamp(cumulus_light_desc lamp);
void set_lamp(cumulus_light *light, cumulus_light_desc lamp);

/* Transmittance, and in red and green the lamps' light that the ball scatters once. */
picture expected_lamplit_ball(const view *camera, ball cloud, double anisotropy,
                              const cumulus_light_desc *lamps, int count);

#endif
