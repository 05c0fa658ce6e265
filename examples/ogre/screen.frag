// The host's own tone curve (Reinhard's), and a display's gamma.
uniform sampler2D picture;
in vec2 uv;
out vec4 colour;

void main() {
    vec3 exposed = pow(2.5 * texture(picture, uv).rgb, vec3(1.4));
    colour = vec4(pow(exposed / (1.0 + exposed), vec3(1.0 / 2.2)), 1.0);
}
