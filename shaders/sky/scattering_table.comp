// Scatters the incident radiance once more, into the multiple-scattering table.
#include "sky/incident.glsl"
#include "sky/scattering_table.glsl"

layout(local_size_x = 16, local_size_y = 4) in;
uniform sampler3D incident;
layout(rgba32f) writeonly uniform image3D table;
layout(std140) uniform parameters {
    int first_altitude;
};

vec2 phases_of(float cosine) {
    return vec2(rayleigh_phase(cosine), mie_phase(cosine));
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID) + ivec3(0, 0, first_altitude);
    float altitude_m = altitude_of_entry(texel.z);
    vec3 view = scattered_direction(texel.y, texel.x / TABLE_SUN_ANGLES);

    vec3 by_molecules = vec3(0.0);
    vec3 by_aerosol = vec3(0.0);
    // Dividing by the sums of the weights keeps the energy that so few directions would miss.
    vec2 totals = vec2(0.0);
    for (int column = 0; column < INCIDENT_AZIMUTHS; column++) {
        vec2 bearing = incident_direction(0.0, column).xz * view.xz;
        for (int row = 0; row < INCIDENT_ELEVATIONS; row++) {
            float sine = incident_row_sine(altitude_m, row);
            vec2 cosines =
                sine * view.y + sqrt(1.0 - sine * sine) * (bearing.x + vec2(bearing.y, -bearing.y));
            vec2 weights = incident_solid_angle(altitude_m, row) *
                           (phases_of(cosines.x) + phases_of(cosines.y));
            vec3 radiance =
                texelFetch(incident,
                           incident_texel(texel.x % TABLE_SUN_ANGLES, texel.z, row, column), 0)
                    .rgb;
            by_molecules += weights.x * radiance;
            by_aerosol += weights.y * radiance;
            totals += weights;
        }
    }
    vec3 densities = densities_at(altitude_m);
    vec3 aerosol = air.mie_scattering * densities.y;
    vec3 aerosol_share = aerosol / (aerosol + air.rayleigh_scattering * densities.x + 1e-30);
    imageStore(table, texel,
               table_entry(mix(by_molecules / totals.x, by_aerosol / totals.y, aerosol_share)));
}
