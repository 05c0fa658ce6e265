// The directions over which the light at an entry of the tables is summed, with the sun toward +X.
// They are split at the horizon and crowd toward it, where the radiance jumps and is greatest.
#include "sky/tables.glsl"

const int INCIDENT_GROUND_ROWS = INCIDENT_ELEVATIONS / 2;

// `row` counts from the nadir, and need not be whole.
float incident_sine(float altitude_m, float row) {
    float horizon = horizon_sine(altitude_m);
    float side = row / float(INCIDENT_GROUND_ROWS) - 1.0;
    return horizon + side * side * (sign(side) - horizon);
}

// Of one direction in a row, together with its mirror image on the other side of the sun.
float incident_solid_angle(float altitude_m, int row) {
    return (incident_sine(altitude_m, float(row + 1)) - incident_sine(altitude_m, float(row))) *
           2.0 * PI / float(INCIDENT_AZIMUTHS);
}

// The middle of the row's solid angle.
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
