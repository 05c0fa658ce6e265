// Sums the incident radiance into the irradiance on a level surface, and its means over the
// directions above and below the horizon.
#include "sky/incident.glsl"

layout(local_size_x = 8, local_size_y = 4) in;
uniform sampler3D incident;
layout(rgba32f) writeonly uniform image3D table;

void main() {
    ivec2 entry = ivec2(gl_GlobalInvocationID.xy);
    float altitude_m = altitude_of_entry(entry.y);
    vec3 on_level = vec3(0.0);
    vec4 above = vec4(0.0);
    vec4 below = vec4(0.0);
    for (int row = 0; row < INCIDENT_ELEVATIONS; row++) {
        vec4 sum = vec4(0.0);
        for (int column = 0; column < INCIDENT_AZIMUTHS; column++) {
            sum += vec4(texelFetch(incident, incident_texel(entry.x, entry.y, row, column), 0).rgb,
                        1.0);
        }
        sum *= incident_solid_angle(altitude_m, row);
        on_level += sum.rgb * max(incident_row_sine(altitude_m, row), 0.0);
        if (row < INCIDENT_GROUND_ROWS) {
            below += sum;
        } else {
            above += sum;
        }
    }
    imageStore(table, ivec3(entry, SKYLIGHT_ON_LEVEL), table_entry(on_level));
    imageStore(table, ivec3(entry, SKYLIGHT_FROM_ABOVE), table_entry(above.rgb / above.a));
    imageStore(table, ivec3(entry, SKYLIGHT_FROM_BELOW), table_entry(below.rgb / below.a));
}
