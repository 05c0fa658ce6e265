// The transmittance table, kept as optical depth, which interpolates better.
#include "sky/tables.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba32f) writeonly uniform image2D table;

const int STEPS = 128;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    float altitude_m = min(altitude_of_unit(unit_of_texel(texel.y, DEPTH_ALTITUDES)), air.height_m);
    vec2 exits = exit_distances(altitude_m);
    float length_m = max(mix(exits.x, exits.y, unit_of_texel(texel.x, DEPTH_ANGLES)), 1e-3);
    // The law of cosines, in the triangle of the planet's centre and the ray's two ends.
    float rise =
        air.top_tangent_m * air.top_tangent_m - horizon_squared(altitude_m) - length_m * length_m;
    float sine = clamp(rise / (2.0 * (air.radius_m + altitude_m) * length_m), -1.0, 1.0);
    vec3 direction = vec3(sqrt(1.0 - sine * sine), sine, 0.0);

    vec3 columns_m = vec3(0.0);
    for (int i = 0; i < STEPS; i++) {
        float from_m = length_m * path_share(float(i) / float(STEPS), false);
        float to_m = length_m * path_share(float(i + 1) / float(STEPS), false);
        air_point here = air_point_at(altitude_m, direction * (0.5 * (from_m + to_m)));
        columns_m += densities_at(here.altitude_m) * (to_m - from_m);
    }
    imageStore(table, texel, vec4(extinction_of(columns_m), columns_m.y));
}
