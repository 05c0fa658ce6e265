#include "model.h"

#include <math.h>

enum { STEPS = 400 };

static const double TOP_RADIUS = 6420e3;
static const double RAYLEIGH[3] = {5.8023e-6, 1.35578e-5, 3.31e-5};
static const double OZONE[3] = {6.497e-7, 1.8809e-6, 8.502e-8};
static const double MIE_SCATTERING = 3.996e-6;
static const double MIE_EXTINCTION = 4.44e-6;
static const double MIE_G = 0.8;

typedef struct matter {
    double molecules, aerosol, ozone;
} matter;

/* Points are from the planet's centre. */
static matter matter_at(vector point, double amount) {
    const double altitude = vector_length(point) - PLANET_RADIUS;
    return (matter){amount * exp(-altitude / 8000), amount * exp(-altitude / 1200),
                    amount * fmax(1 - fabs(altitude - 25e3) / 15e3, 0)};
}

static double depth_of(matter column, int channel) {
    return RAYLEIGH[channel] * column.molecules + MIE_EXTINCTION * column.aerosol +
           OZONE[channel] * column.ozone;
}

/* The part of the ray's first `distance` that is in the air. Returns its length. */
static double clip_to_air(ray *line, double distance) {
    const vector centre = {0, 0, 0};
    const double miss = ray_miss_distance(*line, centre);
    const double middle = -vector_dot(line->origin, line->direction);
    const double half_chord = sqrt(fmax(TOP_RADIUS * TOP_RADIUS - miss * miss, 0));
    const double start = fmax(middle - half_chord, 0);
    line->origin = ray_at(*line, start);
    return fmax(fmin(middle + half_chord, distance) - start, 0);
}

static colour transmittance(ray line, double distance, double density) {
    const double step = clip_to_air(&line, distance) / STEPS;
    colour passed = {{1, 1, 1}};
    for (int index = 0; index < STEPS; ++index) {
        const vector point = ray_at(line, (index + 0.5) * step);
        if (vector_length(point) < PLANET_RADIUS) {
            return (colour){{0}};
        }
        const matter column = matter_at(point, step * density);
        for (int channel = RED; channel <= BLUE; ++channel) {
            passed.at[channel] *= exp(-depth_of(column, channel));
        }
    }
    return passed;
}

static ray ray_from(double altitude, vector direction) {
    return (ray){{0, PLANET_RADIUS + altitude, 0}, direction};
}

double model_horizon(double altitude) {
    return -acos(PLANET_RADIUS / (PLANET_RADIUS + altitude)) / DEGREE;
}

colour model_transmittance(double altitude, vector direction, double distance) {
    return transmittance(ray_from(altitude, direction), distance, 1.0);
}

colour model_single_scattering(double altitude, vector direction, double distance, vector to_sun,
                               double density) {
    const double cosine = vector_dot(direction, to_sun);
    const double rayleigh_phase = 3 / (16 * PI) * (1 + cosine * cosine);
    const double mie_phase = 2 * rayleigh_phase * (1 - MIE_G * MIE_G) / (2 + MIE_G * MIE_G) /
                             pow(1 + MIE_G * MIE_G - 2 * MIE_G * cosine, 1.5);
    ray line = ray_from(altitude, direction);
    const double step = clip_to_air(&line, distance) / STEPS;
    colour radiance = {{0}};
    colour depth = {{0}};
    for (int index = 0; index < STEPS; ++index) {
        const vector point = ray_at(line, (index + 0.5) * step);
        const matter column = matter_at(point, step * density);
        const colour sunlight = transmittance((ray){point, to_sun}, TO_SPACE, density);
        for (int channel = RED; channel <= BLUE; ++channel) {
            const double scattered = RAYLEIGH[channel] * column.molecules * rayleigh_phase +
                                     MIE_SCATTERING * column.aerosol * mie_phase;
            const double own_depth = depth_of(column, channel);
            radiance.at[channel] +=
                sunlight.at[channel] * scattered * exp(-depth.at[channel] - own_depth / 2);
            depth.at[channel] += own_depth;
        }
    }
    return radiance;
}
