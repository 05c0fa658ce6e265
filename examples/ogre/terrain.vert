uniform mat4 clip_from_world;
layout(location = 0) in vec4 vertex;
layout(location = 2) in vec3 normal;
out vec3 world;
out vec3 world_normal;

void main() {
    world = vertex.xyz;
    world_normal = normal;
    gl_Position = clip_from_world * vertex;
}
