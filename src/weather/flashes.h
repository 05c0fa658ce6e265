// The strikes that shine in a frame, as its kernels see them.
#ifndef CML_WEATHER_FLASHES_H
#define CML_WEATHER_FLASHES_H

#include "field/table.h"
#include "weather/bolt.h"

// The brightest at an eye.
typedef struct cml_flashes {
    cml_bolt bolts[MAX_SHOWN_STRIKES]; // in the eye's frame, and exposed
    bool is_ground[MAX_SHOWN_STRIKES];
    int count;
} cml_flashes;

// `scale` multiplies their light.
cml_flashes cml_flashes_at(const cml_lightning_scene *scene, const cml_site *eye, double time,
                           double scale);
double cml_flashes_nearest_m(const cml_flashes *flashes);
// At the eye, if no cloud were in the way.
double cml_flashes_irradiance(const cml_flashes *flashes);

// Fills in the record's flashes and their count.
void cml_flashes_describe(const cml_flashes *flashes, const cml_volume_table *table,
                          struct lightning_record *record);

#endif
