// Reading the optical depth toward the sun, through every volume.
#include "field/pages.glsl"
#include "light/shadow_pass.glsl"

#pragma resource_set(light)
uniform sampler3D sun_depth_atlas;

float sun_depth_at(volume_record volume, vec3 p) {
    p = clamp(p, volume.box_min, volume.box_max);
    stored_point found = find_point(volume, p);
#if HAS_CUTS
    // An empty page has the depth of the next stored one toward the sun.
    while (is_empty(found)) {
        p -= normalize(shift_per_slice(volume)) * found.clearance * atlas.cell_size;
        if (p != clamp(p, volume.box_min, volume.box_max)) {
            return 0.0;
        }
        found = find_point(volume, p);
    }
#endif
    return textureLod(sun_depth_atlas, found.p, 0.0).r;
}
