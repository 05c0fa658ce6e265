// Integrates the radiance that arrives at each table entry from each direction, leaving out the
// sun's disc. It reads the tables of the previous order of scattering, so each run adds one order.
#include "sky/incident.glsl"
#include "sky/scattering_table.glsl"

layout(local_size_x = 16, local_size_y = 4) in;
layout(rgba32f) writeonly uniform image3D incident;
layout(std140) uniform parameters {
    int first_altitude;
    int order;
};

const int STEPS = 28;
// The real sun's angular radius. The tables are too coarse for another size to matter.
const float SUN_RADIUS = 0.004675;

vec3 sunlight(float altitude_m, float sine) {
    return exp(-depth_to_space(altitude_m, sine).rgb) * risen_share(altitude_m, sine, SUN_RADIUS);
}

vec3 ground_radiance(float sun_sine) {
    vec3 irradiance = sunlight(0.0, sun_sine) * max(sun_sine, 0.0);
    if (order > 1) {
        irradiance += skylight(0.0, sun_sine, SKYLIGHT_ON_LEVEL);
    }
    return air.ground_albedo / PI * irradiance;
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID) + ivec3(0, 0, first_altitude);
    float altitude_m = min(altitude_of_entry(texel.z), air.height_m);
    float sun_sine = sun_of_unit(unit_of_texel(texel.x % TABLE_SUN_ANGLES, TABLE_SUN_ANGLES));
    vec3 to_sun = vec3(sqrt(1.0 - sun_sine * sun_sine), sun_sine, 0.0);
    vec3 direction =
        incident_direction(incident_row_sine(altitude_m, texel.y), texel.x / TABLE_SUN_ANGLES);
    bool meets_ground = texel.y < INCIDENT_GROUND_ROWS;
    float length_m = length_in_air(altitude_m, direction.y, meets_ground);
    vec2 phases = vec2(rayleigh_phase(dot(direction, to_sun)), mie_phase(dot(direction, to_sun)));
    mat2x3 scattering = mat2x3(air.rayleigh_scattering, air.mie_scattering);

    vec3 radiance = vec3(0.0);
    vec3 transmittance = vec3(1.0);
    for (int i = 0; i < STEPS; i++) {
        float from_m = length_m * path_share(float(i) / float(STEPS), meets_ground);
        float to_m = length_m * path_share(float(i + 1) / float(STEPS), meets_ground);
        air_point here = air_point_at(altitude_m, direction * (0.5 * (from_m + to_m)));
        vec3 columns_m = densities_at(here.altitude_m) * (to_m - from_m);
        vec3 source =
            scattering * (columns_m.xy * phases) * sunlight(here.altitude_m, dot(here.up, to_sun));
        if (order > 1) {
            source += scattering * columns_m.xy * multiple_scattering(here, direction, to_sun);
        }
        vec3 depth = extinction_of(columns_m);
        radiance += transmittance * source * mean_transmittance(depth);
        transmittance *= exp(-depth);
    }
    if (meets_ground) {
        radiance += transmittance *
                    ground_radiance(dot(air_point_at(altitude_m, direction * length_m).up, to_sun));
    }
    imageStore(incident, texel, vec4(radiance, 0.0));
}
