/* Turns a report's cloud, wind and present weather into layers. */
#ifndef CML_IO_METAR_CLOUDS_H
#define CML_IO_METAR_CLOUDS_H

#include <cumulus/io.h>

#include <stdbool.h>

typedef struct cml_io_reported_layers {
    bool is_known; /* false if the report says nothing of the cloud */
    size_t count;
    cumulus_layer layers[CUMULUS_MAX_LAYERS]; /* by group from the lowest; Y is up */
    size_t ceiling;                           /* the lowest that is broken or more; else `count` */
    double storm_base;                        /* the altitude that a placed storm's would have */
} cml_io_reported_layers;

cml_io_reported_layers cml_io_layers_of_metar(const cumulus_metar *metar, double elevation);
/* East, up and south, at a height over the field. */
void cml_io_wind_of_metar(const cumulus_metar *metar, double height_m, double wind[3]);

#endif
