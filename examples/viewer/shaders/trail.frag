// Smoke, as a tube that thins toward its outline.
#include "examples/viewer/shaders/model.glsl"
#include "examples/viewer/shaders/veil.glsl"

uniform vec3 heading;

void main() {
    vec3 across_view = normalize(point - 0.999 * heading * dot(point, heading));
    float thickness = dot(normalize(rough_normal), across_view);
    vec3 lit = matte(paint.rgb, point, normalize(to_key + vec3(0.0, 1.001, 0.0)),
                     0.8 * key_light_at(point), 1.0);
    colour = veiled(vec4(lit, paint.a * thickness * thickness), point);
}
