layout(location = 0) in vec4 vertex;
out vec2 uv;

void main() {
    // Ogre keeps a render texture's top row first.
    uv = vec2(0.5, -0.5) * vertex.xy + 0.5;
    gl_Position = vec4(vertex.xy, 0.0, 1.0);
}
