// The ambient light on a cloud, by its altitude and by the elevation of the key light where it is.
// Columns are densest at the eye's own elevation, and rows at the ground. The upper half of the
// texture has the light from above, and the lower half that from below.
#include "sky/medium.glsl"

// From -1 to 1 for the sine of the key light's elevation, less that at the eye, from -2 to 2.
float ambient_column(float sine_change) {
    return sign(sine_change) * sqrt(sqrt(0.5 * abs(sine_change)));
}

float ambient_sine_change(float column) {
    return 2.0 * column * abs(column) * column * column;
}

// Of the light from below. That from above is 0.5 further up.
vec2 ambient_uv(float sine_change, float altitude_m) {
    return (vec2(0.5 + 0.5 * ambient_column(sine_change), sqrt(altitude_m / air.height_m)) *
                vec2(AMBIENT_COLUMNS - 1, AMBIENT_ROWS - 1) +
            0.5) /
           vec2(AMBIENT_COLUMNS, 2 * AMBIENT_ROWS);
}
