// One triangle that covers the viewport, in front of the near plane under either clip convention.
void main() {
    gl_Position =
        vec4(float(gl_VertexID & 1) * 4.0 - 1.0, float(gl_VertexID & 2) * 2.0 - 1.0, 0.5, 1.0);
}
