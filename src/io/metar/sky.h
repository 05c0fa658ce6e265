/* All that a report asks of the weather and the air. */
#ifndef CML_IO_METAR_SKY_H
#define CML_IO_METAR_SKY_H

#include "io/metar/clouds.h"

#define CML_IO_LOWEST_FREEZING_LEVEL (-10000.0) /* that a weather takes */

/* Y is up, and the field is over the origin. */
typedef struct cml_io_reported_sky {
    /* The freezing level and the storm count only if cml_io_sets_storms says so. */
    cml_io_reported_layers cloud;
    double freezing_level;
    bool has_storm;
    cumulus_storm storm;

    /* The metres at the field through the air alone. With 0, nothing is known of fog either. */
    double air_visibility;
    bool has_fog;
    cumulus_layer fog;
} cml_io_reported_sky;

cml_io_reported_sky cml_io_sky_of_metar(const cumulus_metar *metar, double elevation);

/* The cloud and then the fog, for which the highest cloud makes way if it must. Returns their
 * number. */
size_t cml_io_list_layers(const cml_io_reported_sky *sky, cumulus_layer layers[CUMULUS_MAX_LAYERS]);

/* The sky's storm in the host's axes and unit. */
cumulus_storm cml_io_storm_at(const cumulus_context *context, const cml_io_reported_sky *sky,
                              const cumulus_place *field);

/* precipitation.c: sets the freezing level, the storm and the layers' rates, for a visibility that
 * they may take `most_extinction` of. Returns their mean extinction at the field, per metre. */
double cml_io_add_precipitation(const cumulus_metar *metar, double elevation, double visibility,
                                double most_extinction, cml_io_reported_sky *sky);

/* Whether the report sets the storms and the freezing level. Thunder does, even if the cloud was
 * not observed. */
static inline bool cml_io_sets_storms(const cml_io_reported_sky *sky) {
    return sky->cloud.is_known || sky->has_storm;
}

#endif
