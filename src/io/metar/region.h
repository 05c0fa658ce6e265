/* A region: its stations, and the maps that are painted from them. */
#ifndef CML_IO_METAR_REGION_H
#define CML_IO_METAR_REGION_H

#include "io/metar/blend.h"

/* The air at a station, in terms that blend linearly. */
typedef struct cml_io_station_air {
    double log_visibility;
    double elevation;
} cml_io_station_air;

typedef struct cml_io_station_storm {
    cumulus_storm settings; /* its position is from the first origin */
    double maturity;        /* 0 if there is none, to 1 */
} cml_io_station_storm;

typedef struct cml_io_station {
    char code[8];
    double place[2]; /* metres east and south, as on a weather map */
    bool has_cloud;  /* or fog, in any report so far */
    bool has_air;
    /* It eases from an old report to the latest. */
    double elapsed, duration;
    cml_io_column old_cloud, cloud, latest_cloud;
    cml_io_station_air old_air, air, latest_air;
    cml_io_station_storm old_storm, storm, latest_storm;
    bool is_storm_shown;
    bool needs_paint; /* `cloud` has changed since the maps were painted */
} cml_io_station;

enum { CML_IO_REGION_SIDE = 128, CML_IO_REGION_TEXELS = CML_IO_REGION_SIDE * CML_IO_REGION_SIDE };

typedef struct cml_io_region_maps {
    /* What must be done again before the next painting. */
    bool needs_grid;   /* stations have come, gone or moved */
    bool needs_layers; /* the slots in use, their heights or their winds may have changed */

    double corner[2];
    double texel_size;
    cml_io_neighbours neighbours[CML_IO_REGION_TEXELS];
    cumulus_layer layers[CML_IO_SLOTS]; /* a coverage of 0 marks a slot that no station uses */
    bool has_map[CML_IO_SLOTS];         /* the weather has one for this grid and these heights */
    uint8_t texels[CML_IO_SLOTS][CML_IO_REGION_TEXELS][3]; /* coverage, base and top */
} cml_io_region_maps;

struct cumulus_region {
    const cumulus_context *context;
    cumulus_weather *weather;
    cumulus_atmosphere *atmosphere;
    bool has_updated;
    bool needs_storms; /* they have changed since the weather got them */
    double time;
    size_t station_count;
    cml_io_station stations[CUMULUS_MAX_REGION_STATIONS];
    cml_io_region_maps maps;
};

/* region_maps.c */

/* Lists the stations that have reported cloud, or else visibility. Returns their number. */
size_t cml_io_list_sites(const cumulus_region *region, bool is_for_cloud,
                         cml_io_site sites[CUMULUS_MAX_REGION_STATIONS]);
cml_io_column cml_io_cloud_among(const cumulus_region *region, const cml_io_neighbours *nearest);
/* GL. Brings the weather's layers, maps and freezing level up to date, for an eye at that place. A
 * failure is libcumulus's. */
cumulus_result cml_io_paint_region(cumulus_region *region, const double eye[2]);

/* region_storms.c */

void cml_io_take_storm(const cumulus_region *region, cml_io_station *station,
                       const cml_io_reported_sky *sky, const cumulus_place *field);
/* Puts the storm this share of the way from the old to the latest. */
void cml_io_ease_storm(cml_io_station *station, double share, double time);
/* GL. Gives the weather the storms that are nearest the eye. A failure is libcumulus's. */
cumulus_result cml_io_place_region_storms(cumulus_region *region, const double eye[2]);

#endif
