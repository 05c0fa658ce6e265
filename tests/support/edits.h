/* Disturbers and ripples. They last until the test ends. */
#ifndef TESTS_EDITS_H
#define TESTS_EDITS_H

#include "view.h"

/* With a smooth wall, no rim, and 10 s to heal. */
cumulus_disturber_desc plain_disturber(matrix transform);
cumulus_disturber_desc disturber_desc_of(const cumulus_disturber *disturber);
cumulus_disturber_desc flying(cumulus_disturber_desc desc, vector velocity);
/* With no shape yet. */
cumulus_disturber *add_disturber(cumulus_disturber_desc desc);
cumulus_disturber *add_sphere(cumulus_disturber_desc desc, double radius);
void move_disturber(cumulus_disturber *disturber, vector position);

cumulus_ripple_desc default_ripple(void);
cumulus_ripple *add_ripple(cumulus_ripple_desc desc);

/* One frame at that time, with no history. */
picture fresh_frame(view *camera, double time);

#endif
