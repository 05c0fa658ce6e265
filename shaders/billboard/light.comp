// Gives each quad the colours of the sun, the sky and the ground where it is.
#include "billboard/quad_record.h"
#include "sky/air.glsl"

layout(local_size_x = 32) in;
layout(std430) buffer quad_block {
    quad_header header;
    quad_record quads[];
};

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index >= header.quad_count) {
        return;
    }
    vec3 centre = quads[index].centre;
    // The sunlight is taken inside the box, which has empty space above and below its cloud.
    vec3 rise = vec3(0.0, 0.4 * quads[index].height_m, 0.0);
    mat3 ambient = light_on_cloud(centre);
    vec3 sky = ambient[1];
    vec3 ground = ambient[2];
    vec3 at_base = key_light_at(centre - rise);
    vec3 at_top = key_light_at(centre + rise);

    // Weather above the quad hides the sun and the sky, and gives its own diffuse light instead.
    vec4 overcast = header.overcast;
    float drop_m =
        quads[index].is_curved != 0 ? dot(centre.xz, centre.xz) / (2.0 * planet.radius_m) : 0.0;
    float altitude_m = planet.eye_altitude_m + centre.y + drop_m;
    float cover =
        overcast.x * saturate((overcast.z - altitude_m) / max(overcast.z - overcast.y, 1.0));
    vec3 diffused = overcast.w * (sky + at_top * (max(lighting.to_sun.y, 0.0) / PI));
    sky = mix(sky, diffused, cover);

    quads[index].sun_at_base = lighting.lit_tint.rgb * at_base * (1.0 - cover);
    quads[index].sun_at_top = lighting.lit_tint.rgb * at_top * (1.0 - cover);
    quads[index].sky = vec4(sky * lighting.ambient_gain, 0.0) * lighting.shade_tint;
    quads[index].ground = vec4(ground * lighting.ambient_gain, 0.0) * lighting.shade_tint;
}
