// How much a cascade would change if it were built again.
#ifndef CML_WEATHER_STALENESS_H
#define CML_WEATHER_STALENESS_H

#include "weather/focus.h"

// However far off the clouds are, the sky as a whole shows a change of coverage by more than this.
#define CML_UNSEEN_COVERAGE 0.005

// In units of the least change that can be seen. 0 for a cascade that is not built.
double cml_cascade_staleness(const cml_clipmap *clipmap, const cml_cascade *cascade,
                             const cml_mapped_layer *mapped, const cml_focus *focus);

#endif
