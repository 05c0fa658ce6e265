// The quadrature over the sphere for the radiance that arrives at an entry of the precomputed
// tables, with the sun toward +X. Rows of directions are split at the horizon and are densest
// there, where the radiance is greatest and discontinuous.
#include "sky/tables.glsl"

const int INCIDENT_GROUND_ROWS = INCIDENT_ELEVATIONS / 2;

// The sine of the elevation at a row's lower edge. `row` counts from the nadir.
float incident_sine(float altitude_m, float row) {
    float horizon = horizon_sine(altitude_m);
    float side = row / float(INCIDENT_GROUND_ROWS) - 1.0;
    return horizon + side * side * (sign(side) - horizon);
}

// The solid angle of one direction in a row, plus that of its mirror image across the sun's plane.
float incident_solid_angle(float altitude_m, int row) {
    return (incident_sine(altitude_m, float(row + 1)) - incident_sine(altitude_m, float(row))) *
           2.0 * PI / float(INCIDENT_AZIMUTHS);
}

// The sine of the elevation that halves the row's solid angle.
float incident_row_sine(float altitude_m, int row) {
    return 0.5 *
           (incident_sine(altitude_m, float(row)) + incident_sine(altitude_m, float(row + 1)));
}

vec3 incident_direction(float sine, int column) {
    float azimuth = (float(column) + 0.5) * PI / float(INCIDENT_AZIMUTHS);
    float level = sqrt(1.0 - sine * sine);
    return vec3(level * cos(azimuth), sine, level * sin(azimuth));
}

ivec3 incident_texel(int sun_angle, int altitude, int row, int column) {
    return ivec3(column * TABLE_SUN_ANGLES + sun_angle, row, altitude);
}

float altitude_of_entry(int altitude) {
    return altitude_of_unit(unit_of_texel(altitude, TABLE_ALTITUDES));
}
