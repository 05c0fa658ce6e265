// The multiple-scattering table. It holds the radiance that air scatters along a ray, per unit of
// scattering optical depth, from light that has already been scattered or reflected at least once.
// This is Bruneton's scattering density. It is smooth, so the table is small; rays integrate it as
// they march.
#include "sky/tables.glsl"

#pragma resource_set(sky)
// A 4D table in a 3D texture: X has all the sun angles for each azimuth in turn, Y the view
// elevations and Z the altitudes. The azimuth is interpolated by hand.
uniform sampler3D air_scattering_table;

// An entry's view direction, with the sun toward +X. Entries are densest near the horizontal.
vec3 scattered_direction(int elevation, int azimuth) {
    float root = 2.0 * unit_of_texel(elevation, SCATTERED_ELEVATIONS) - 1.0;
    float sine = root * abs(root);
    float half_sine = unit_of_texel(azimuth, SCATTERED_AZIMUTHS);
    float along = 1.0 - 2.0 * half_sine * half_sine;
    float level = sqrt(saturate(1.0 - sine * sine));
    return vec3(level * along, sine, level * sqrt(saturate(1.0 - along * along)));
}

vec3 multiple_scattering(air_point here, vec3 direction, vec3 to_sun) {
    float sine = dot(direction, here.up);
    float sun_sine = dot(to_sun, here.up);
    float along = (dot(direction, to_sun) - sine * sun_sine) *
                  inversesqrt(max((1.0 - sine * sine) * (1.0 - sun_sine * sun_sine), 1e-8));
    float azimuth = sqrt(saturate(0.5 - 0.5 * along)) * float(SCATTERED_AZIMUTHS - 1);
    float run = min(floor(azimuth), float(SCATTERED_AZIMUTHS - 2));
    vec3 at =
        vec3((run + texel_centre(sun_unit(sun_sine), TABLE_SUN_ANGLES)) / float(SCATTERED_AZIMUTHS),
             texel_centre(0.5 + 0.5 * sign(sine) * sqrt(abs(sine)), SCATTERED_ELEVATIONS),
             texel_centre(altitude_unit(here.altitude_m), TABLE_ALTITUDES));
    vec3 next = at + vec3(1.0 / float(SCATTERED_AZIMUTHS), 0.0, 0.0);
    return exp2(mix(textureLod(air_scattering_table, at, 0.0).rgb,
                    textureLod(air_scattering_table, next, 0.0).rgb, azimuth - run));
}
