#include "io/metar/blend.h"

#include <math.h>

enum { STRATUS, STRATOCUMULUS, NIMBOSTRATUS, CUMULUS, TOWERS, STORMS, MIDDLE, HIGH, FOG };
_Static_assert((int)HIGH == CML_IO_HIGH_SLOT && (int)FOG == CML_IO_FOG_SLOT, "their order");

static const uint32_t SLOT_TYPES[CML_IO_SLOTS] = {
    [STRATUS] = CUMULUS_CLOUD_STRATUS,
    [STRATOCUMULUS] = CUMULUS_CLOUD_STRATOCUMULUS,
    [NIMBOSTRATUS] = CUMULUS_CLOUD_NIMBOSTRATUS,
    [CUMULUS] = CUMULUS_CLOUD_CUMULUS,
    [TOWERS] = CUMULUS_CLOUD_TOWERING_CUMULUS,
    [STORMS] = CUMULUS_CLOUD_CUMULONIMBUS,
    [MIDDLE] = CUMULUS_CLOUD_ALTOCUMULUS,
    [HIGH] = CUMULUS_CLOUD_CIRRUS,
    [FOG] = CUMULUS_CLOUD_FOG,
};

uint32_t cml_io_slot_type(int slot) {
    return SLOT_TYPES[slot];
}

static int slot_of_type(uint32_t type) {
    for (int slot = 0; slot < CML_IO_SLOTS; slot++) {
        if (SLOT_TYPES[slot] == type) {
            return slot;
        }
    }
    return type == CUMULUS_CLOUD_ALTOSTRATUS ? MIDDLE : HIGH;
}

/* A low layer whose slot is taken may be drawn as another low sheet. */
static int free_slot_for(const cml_io_column *column, int own) {
    static const int STAND_INS[] = {STRATOCUMULUS, STRATUS, NIMBOSTRATUS};
    for (size_t i = 0; own <= CUMULUS && i < sizeof STAND_INS / sizeof *STAND_INS; i++) {
        if (column->slots[STAND_INS[i]].coverage == 0.0F) {
            return STAND_INS[i];
        }
    }
    return own;
}

/* In a slot that is taken, the layer only adds its cover and its precipitation. */
static void place_layer(const cumulus_layer *layer, cml_io_slot *slot) {
    if (slot->coverage > 0.0F) {
        slot->coverage += (1.0F - slot->coverage) * layer->coverage;
        slot->precipitation += layer->precipitation;
        return;
    }
    *slot = (cml_io_slot){layer->coverage,
                          layer->base,
                          layer->base + layer->thickness,
                          {(float)layer->wind[0], (float)layer->wind[2]},
                          layer->precipitation,
                          logf(layer->density)};
}

static cml_io_column column_of(const cml_io_reported_layers *sky) {
    cml_io_column column = {0};
    bool is_placed[CUMULUS_MAX_LAYERS] = {false};
    /* The ceiling has the first claim to its own slot, and then the others from the lowest. */
    for (size_t turn = 0; turn <= sky->count; turn++) {
        const size_t i = turn == 0 ? sky->ceiling : turn - 1;
        if (i < sky->count && column.slots[slot_of_type(sky->layers[i].type)].coverage == 0.0F) {
            place_layer(&sky->layers[i], &column.slots[slot_of_type(sky->layers[i].type)]);
            is_placed[i] = true;
        }
    }
    for (size_t i = 0; i < sky->count; i++) {
        if (!is_placed[i]) {
            const int slot = free_slot_for(&column, slot_of_type(sky->layers[i].type));
            place_layer(&sky->layers[i], &column.slots[slot]);
        }
    }
    return column;
}

void cml_io_observe_column(const cml_io_reported_sky *sky, cml_io_column *column) {
    const cml_io_slot fog = column->slots[FOG];
    if (sky->cloud.is_known) {
        *column = column_of(&sky->cloud);
        column->freezing_level = (float)sky->freezing_level;
    }
    /* A report with a visibility and any precipitation has cloud too. */
    for (int slot = 0; !sky->cloud.is_known && slot < CML_IO_SLOTS; slot++) {
        column->slots[slot].precipitation = 0.0F;
    }
    column->slots[FOG] = sky->air_visibility > 0.0 ? (cml_io_slot){0} : fog;
    if (sky->has_fog) {
        place_layer(&sky->fog, &column->slots[FOG]);
    }
}

/* The share of the sky that is open, apart from cirrus and fog, if each coverage is multiplied by
 * `gain` but stops at its limit. */
static float open_sky(const cml_io_column *column, float gain, const float limits[CML_IO_SLOTS]) {
    float open = 1.0F;
    for (int slot = 0; slot < HIGH; slot++) {
        const float coverage = gain * column->slots[slot].coverage;
        open *= 1.0F - (coverage < limits[slot] ? coverage : limits[slot]);
    }
    return open;
}

/* Half of one overcast and half of another, overlapping at random, would leave a quarter of the sky
 * open. So the coverages are raised together until only as much is open as the stations have. */
static void close_gaps(cml_io_column *column, float wanted, const float limits[CML_IO_SLOTS]) {
    static const float TOLERANCE = 1e-3F;
    float gains[2] = {1.0F, (float)CML_IO_SLOTS};
    if (open_sky(column, gains[0], limits) <= wanted + TOLERANCE) {
        return;
    }
    for (int step = 0; step < 10; step++) {
        const float middle = 0.5F * (gains[0] + gains[1]);
        gains[open_sky(column, middle, limits) <= wanted + TOLERANCE] = middle;
    }
    for (int slot = 0; slot < HIGH; slot++) {
        column->slots[slot].coverage = fminf(gains[1] * column->slots[slot].coverage, limits[slot]);
    }
}

cml_io_column cml_io_blend_columns(const cml_io_column *const *columns, const float *weights,
                                   int count) {
    static const float NO_LIMITS[CML_IO_SLOTS] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    cml_io_column blend = {0};
    float limits[CML_IO_SLOTS] = {0}; /* the coverage of the stations that have the slot */
    for (int slot = 0; slot < CML_IO_SLOTS; slot++) {
        cml_io_slot *sum = &blend.slots[slot];
        for (int i = 0; i < count; i++) {
            sum->coverage += weights[i] * columns[i]->slots[slot].coverage;
        }
        for (int i = 0; sum->coverage > 0.0F && i < count; i++) {
            const cml_io_slot *part = &columns[i]->slots[slot];
            const float share = weights[i] * part->coverage / sum->coverage;
            sum->base += share * part->base;
            sum->top += share * part->top;
            sum->wind[0] += share * part->wind[0];
            sum->wind[1] += share * part->wind[1];
            sum->precipitation += share * part->precipitation;
            sum->log_density += share * part->log_density;
            limits[slot] += share * part->coverage;
        }
    }
    float open = 0.0F;
    for (int i = 0; i < count; i++) {
        open += weights[i] * open_sky(columns[i], 1.0F, NO_LIMITS);
        blend.freezing_level += weights[i] * columns[i]->freezing_level;
    }
    close_gaps(&blend, open, limits);
    return blend;
}

/* Inverse distance weighting with Franke and Little's weights, (1 / d - 1 / R)^2. R is the distance
 * of the nearest station that is left out, so a station's weight is 0 where it gives way. */
cml_io_neighbours cml_io_neighbours_at(const cml_io_site *sites, size_t count,
                                       const double place[2]) {
    double squares[CML_IO_NEIGHBOURS + 2];
    uint16_t indices[CML_IO_NEIGHBOURS + 2];
    int found = 0;
    for (size_t i = 0; i < count; i++) {
        const double east = sites[i].place[0] - place[0];
        const double south = sites[i].place[1] - place[1];
        const double square = east * east + south * south + 1.0;
        int rank = found;
        for (; rank > 0 && squares[rank - 1] > square; rank--) {
            squares[rank] = squares[rank - 1];
            indices[rank] = indices[rank - 1];
        }
        squares[rank] = square;
        indices[rank] = sites[i].index;
        found += found <= CML_IO_NEIGHBOURS;
    }
    /* R is a little more, so that stations at equal distances do not all get 0. */
    const double cutoff = found > CML_IO_NEIGHBOURS ? 0.999 / sqrt(squares[found - 1]) : 0.0;
    cml_io_neighbours nearest = {.count = found > CML_IO_NEIGHBOURS ? CML_IO_NEIGHBOURS : found};
    double weights[CML_IO_NEIGHBOURS];
    double sum = 0.0;
    for (int i = 0; i < nearest.count; i++) {
        const double nearness = 1.0 / sqrt(squares[i]) - cutoff;
        weights[i] = nearness * nearness;
        sum += weights[i];
    }
    for (int i = 0; i < nearest.count; i++) {
        nearest.indices[i] = indices[i];
        nearest.weights[i] = (float)(weights[i] / sum);
    }
    return nearest;
}
