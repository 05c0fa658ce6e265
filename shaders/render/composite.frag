// The composite for a linear framebuffer.
#include "render/composite.glsl"

void main() {
    colour = cloud_here();
    if (colour.a >= 1.0) {
        discard;
    }
}
