// The lattices are fixed. A change of `size` moves the weights from one to the next, so clouds
// merge or break up where they are, and do not slide.
#include "weather/spectrum.h"

#include "core/scalar.h"
#include "weather/stage.h"

#include <math.h>

// The weights in `fine`, `broad` and `vigour`, from 8 times the spacing of the largest clouds down
// to a sixteenth. They fall slowly, which gives many small clouds for each large one.
static const float WEIGHTS[THERMAL_OCTAVES - 1][3] = {
    {0.18F, 0.15F, 0.6F}, {0.19F, 0.17F, 0.6F}, {0.2F, 0.2F, 0.5F},   {0.37F, 0.48F, 0.0F},
    {0.5F, 0.64F, 0.0F},  {0.5F, 0.48F, 0.0F},  {0.44F, 0.15F, 0.0F}, {0.36F, 0.0F, 0.0F},
};
static const float STREET_WEIGHT = 0.19F;
// The octave of this shift turns so many times in the cycle of life, and each finer one more often
// by the third. A cumulus lives some twenty minutes, and a fragment a few.
enum { PACED_SHIFT = 13 };
static const double PACE = 6.0;
static const double PACE_RATIO = 1.55;
// The same for the largest octave of the synoptic field.
static const double SYNOPTIC_PACE = 10.0;

// A unit vector whose two halves turn at different rates, so that a field seldom repeats.
static void turn(double pace, double phase, float turned[4]) {
    for (size_t half = 0; half < 2; half++) {
        const double turns = (double)half + fmax(round(pace * (half ? 1.15 : 0.75)), 1.0);
        turned[2 * half] = (float)(sqrt(0.5) * cos(2.0 * CML_HALF_TURN * turns * phase));
        turned[2 * half + 1] = (float)(sqrt(0.5) * sin(2.0 * CML_HALF_TURN * turns * phase));
    }
}

// A row of WEIGHTS, or 0 beyond them. The first three gather the clouds into clusters.
static float squared_weight(int row, int column, float clustering) {
    if (row < 0 || row >= THERMAL_OCTAVES - 1) {
        return 0.0F;
    }
    const float weight =
        WEIGHTS[row][column] * (row < CLOUD_OCTAVE && column < 2 ? clustering : 1.0F);
    return weight * weight;
}

void cml_spectrum_describe(struct layer_record *record) {
    const float clustering = 0.2F * powf(25.0F, record->clustering);
    const float whole = floorf(record->size);
    const float share = record->size - whole;
    float squares[THERMAL_OCTAVES][3];
    const float street = STREET_WEIGHT * clustering;
    float sums[3] = {street * street, street * street, 0.0F};
    for (int i = 0; i < THERMAL_OCTAVES; i++) {
        for (int column = 0; column < 3; column++) {
            squares[i][column] = share * squared_weight(i, column, clustering) +
                                 (1.0F - share) * squared_weight(i - 1, column, clustering);
            sums[column] += squares[i][column];
        }
    }
    record->street_weight = street / sqrtf(sums[0]);
    for (int i = 0; i < THERMAL_OCTAVES; i++) {
        struct octave_record *octave = &record->octaves[i];
        octave->shift = record->type.cloud_shift + (int)whole + CLOUD_OCTAVE + 1 - i;
        octave->weights[0] = sqrtf(squares[i][0] / sums[0]);
        octave->weights[1] = sqrtf(squares[i][1] / sums[1]);
        octave->vigour_weight = sqrtf(squares[i][2] / sums[2]);
        turn(PACE * pow(PACE_RATIO, PACED_SHIFT - octave->shift), record->life_phase,
             octave->turned);
    }
    for (int i = 0; i < SYNOPTIC_OCTAVES; i++) {
        turn(SYNOPTIC_PACE * (i + 1), record->synoptic_phase, record->synoptic_turned[i]);
    }
}
