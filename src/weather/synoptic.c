#include "weather/synoptic.h"

#include "core/scalar.h"
#include "field/layout.h"

#include <math.h>

// The next five are those of shaders/weather/random_field.glsl.
typedef struct lattice_point {
    uint32_t cube[3];
    float within[3];
    uint32_t mask, seed;
} lattice_point;

static uint32_t scrambled(uint32_t bits) {
    bits = (bits ^ (bits >> 16U)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15U)) * 0x846ca68bU;
    return bits ^ (bits >> 16U);
}

static lattice_point lattice_point_at(const uint32_t position[3], unsigned shift, uint32_t seed) {
    static const uint32_t FACTORS[3] = {1U, 0x9e3779b1U, 0x85ebca6bU};
    lattice_point at = {.mask = 0xffffffffU >> shift, .seed = scrambled(seed)};
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t moved = position[axis] + at.seed * FACTORS[axis];
        at.cube[axis] = moved >> shift;
        at.within[axis] = (float)(moved & ((1U << shift) - 1U)) / (float)(1U << shift);
    }
    return at;
}

// Also gives the corner's vector_of, and the way from it.
static uint32_t corner_bits(const lattice_point *at, unsigned corner, vec3 random, vec3 offset) {
    static const uint32_t FACTORS[3] = {0x8da6b343U, 0xd8163841U, 0xcb1ab31fU};
    uint32_t bits = at->seed;
    for (unsigned axis = 0; axis < 3; axis++) {
        bits += ((at->cube[axis] + (corner >> axis & 1U)) & at->mask) * FACTORS[axis];
    }
    bits = scrambled(bits);
    for (unsigned axis = 0; axis < 3; axis++) {
        random[axis] = (float)(bits >> (6U * axis) & 63U) / 31.5F - 1.0F;
        offset[axis] = at->within[axis] - (float)(corner >> axis & 1U);
    }
    return bits;
}

// The dot product of random_fields with `turned`. The texels are those of field/white_noise.comp.
static float random_field(lattice_point at, const float turned[4]) {
    float far[3];
    float variance = 1.0F / 12.0F;
    for (int axis = 0; axis < 3; axis++) {
        far[axis] = at.within[axis] * at.within[axis] * (3.0F - 2.0F * at.within[axis]);
        variance *= far[axis] * far[axis] + (1.0F - far[axis]) * (1.0F - far[axis]);
    }
    float sum = 0.0F;
    for (unsigned corner = 0; corner < 8; corner++) {
        uint32_t index = 0;
        float weight = 1.0F;
        for (unsigned axis = 3; axis-- > 0;) {
            const unsigned is_far = corner >> axis & 1U;
            index = index * WHITE_NOISE_SIDE + (at.cube[axis] + is_far) % WHITE_NOISE_SIDE;
            weight *= is_far ? far[axis] : 1.0F - far[axis];
        }
        const uint32_t bytes = scrambled(index + 1U);
        for (unsigned i = 0; i < 4; i++) {
            sum += weight * turned[i] * ((float)(bytes >> 8U * i & 255U) / 255.0F - 0.5F);
        }
    }
    return sum / sqrtf(variance);
}

static cml_vector in_lattice(const struct lattice_record *lattice, cml_vector vector) {
    cml_vector units;
    for (int axis = 0; axis < 3; axis++) {
        units.at[axis] = cml_vector_dot(cml_vector_of(lattice->rows[axis]), vector);
    }
    return units;
}

static void wind_up(const struct layer_record *layer, cml_ground here, uint32_t position[3]) {
    const lattice_point at =
        lattice_point_at(position, CYCLONE_SHIFT, (uint32_t)layer->synoptic.seed);
    const cml_vector up = cml_vector_unit(in_lattice(&layer->synoptic, here.up));
    const double sense =
        layer->is_on_globe
            ? cml_clamp(4.0 * cml_vector_dot(here.up, cml_vector_of(layer->north)), -1.0, 1.0)
            : 1.0;
    cml_vector moved = {{0}};
    for (unsigned corner = 0; corner < 8; corner++) {
        vec3 random;
        vec3 from_corner;
        corner_bits(&at, corner, random, from_corner);
        const cml_vector offset =
            cml_vector_moved(cml_vector_of(from_corner), cml_vector_of(random), -0.25);
        const double height = cml_vector_dot(offset, up);
        const cml_vector level = cml_vector_moved(offset, up, -height);
        const double nearness = cml_clamp(1.0 - cml_vector_length(level) / 0.6, 0.0, 1.0) *
                                cml_clamp(2.0 - 4.5 * fabs(height), 0.0, 1.0);
        const double angle = -sense * CYCLONE_TWIST * nearness * nearness;
        moved = cml_vector_moved(cml_vector_moved(moved, level, cos(angle) - 1.0),
                                 cml_vector_cross(up, level), sin(angle));
    }
    for (int axis = 0; axis < 3; axis++) {
        position[axis] += (uint32_t)(int32_t)ldexp(moved.at[axis], CYCLONE_SHIFT);
    }
}

void cml_synoptic_at(const struct layer_record *layer, cml_ground here, double spacing_m,
                     float field[CML_SYNOPTIC_VALUES]) {
    const cml_vector units = in_lattice(&layer->synoptic, here.point);
    uint32_t position[3];
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = (uint32_t)layer->synoptic.origin[axis] + (uint32_t)llround(units.at[axis]);
    }
    wind_up(layer, here, position);
    float weight =
        sqrtf((1.0F - FRONT_WEIGHT * FRONT_WEIGHT) * (1.0F - SYNOPTIC_FALLOFF * SYNOPTIC_FALLOFF));
    field[0] = 0.0F;
    field[1] = 1.0F;
    field[2] = 0.0F;
    for (unsigned i = 0; i < SYNOPTIC_OCTAVES; i++) {
        const unsigned shift = SYNOPTIC_SHIFT - i;
        const float kept =
            (float)cml_clamp(shift - log2(LATTICE_UNITS_PER_M * spacing_m) + 0.285, 0.0, 1.0);
        const float value =
            random_field(lattice_point_at(position, shift, (uint32_t)layer->synoptic.seed + 1U + i),
                         layer->synoptic_turned[i]);
        if (i == 0) {
            const float front =
                (expf(-value * value / (FRONT_WIDTH * FRONT_WIDTH)) - 0.27F) / 0.35F;
            field[0] += front * FRONT_WEIGHT * kept;
            field[1] -= FRONT_WEIGHT * kept * FRONT_WEIGHT * kept;
        }
        field[0] += value * weight * kept;
        field[1] -= weight * kept * weight * kept;
        field[2] = i == FRINGE_OCTAVE ? value * kept : field[2];
        weight *= SYNOPTIC_FALLOFF;
    }
}

float cml_varied_coverage(const struct layer_record *layer, cml_ground here,
                          const float field[CML_SYNOPTIC_VALUES]) {
    const double beyond_m =
        cml_vector_distance(here.point, cml_vector_of(layer->anchor)) - AS_ASKED_M;
    const float strength =
        SYNOPTIC_STRENGTH * layer->variety *
        (float)cml_smoothstep(0.0, FRINGE_M, beyond_m * expf(FRINGE_UNEVENNESS * field[2]));
    if (strength == 0.0F || layer->coverage <= 0.0F || layer->coverage >= 1.0F) {
        return layer->coverage;
    }
    const float asked = logf(layer->coverage / (1.0F - layer->coverage));
    const float odds = (asked * sqrtf(1.0F + strength * strength) + 1.7F * strength * field[0]) /
                       sqrtf(1.0F + strength * strength * fmaxf(field[1], 0.0F));
    return 1.0F / (1.0F + expf(fminf(-odds, 30.0F)));
}
