/* The skies of stations, in a form that can be blended between places and between times. The
 * weather has only so many layers, so all stations share one of each of nine types: the slots. */
#ifndef CML_IO_METAR_BLEND_H
#define CML_IO_METAR_BLEND_H

#include "io/metar/sky.h"

enum { CML_IO_HIGH_SLOT = 7, CML_IO_FOG_SLOT, CML_IO_SLOTS, CML_IO_NEIGHBOURS = 4 };

typedef struct cml_io_slot {
    float coverage;  /* 0 if it is empty */
    float base, top; /* altitudes */
    float wind[2];   /* east and south */
    float precipitation;
    float log_density;
} cml_io_slot;

typedef struct cml_io_column {
    cml_io_slot slots[CML_IO_SLOTS];
    float freezing_level;
} cml_io_column;

/* A cumulus_cloud_type. */
uint32_t cml_io_slot_type(int slot);

/* Replaces what the report observed. */
void cml_io_observe_column(const cml_io_reported_sky *sky, cml_io_column *column);

/* The weights add up to 1. */
cml_io_column cml_io_blend_columns(const cml_io_column *const *columns, const float *weights,
                                   int count);

/* The stations that count at a place, and how much. */
typedef struct cml_io_neighbours {
    int count;
    uint16_t indices[CML_IO_NEIGHBOURS];
    float weights[CML_IO_NEIGHBOURS];
} cml_io_neighbours;

typedef struct cml_io_site {
    double place[2]; /* metres east and south, as on a weather map */
    uint16_t index;
} cml_io_site;

cml_io_neighbours cml_io_neighbours_at(const cml_io_site *sites, size_t count,
                                       const double place[2]);

#endif
