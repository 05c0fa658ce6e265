// Chooses the quads that get coarse rays: those that were smooth in the previous frame.
#include "render/tile.glsl"

// For each block; render/resolve.comp measures it.
layout(r8) readonly uniform image2D contrast_image;

// Each tile is marched in full once in this many frames, to find what lies between coarse rays. It
// is prime, so that each time is the turn of another pixel of the blocks.
const uint COARSE_FRAMES = 13u;

shared uint fine_quads;

bool may_be_coarse(ivec2 tile) {
    // Every pixel first has a ray of its own.
    return settings.coarse_contrast > 0.0 &&
           ray_grid.frame >= ray_grid.block_side * ray_grid.block_side &&
           reprojection.history_scale > 0.0 && reprojection.has_light_jumped == 0 &&
           (uint(5 * tile.x + 3 * tile.y) + uint(ray_grid.frame)) % COARSE_FRAMES != 0u;
}

// `middle` is the quad's, in pixels.
bool was_smooth(vec2 middle) {
    // Where its direction was, in blocks. Parallax is left to the next frame.
    vec4 device = vec4(middle * 2.0 / vec2(camera.viewport.zw) - 1.0, 1.0, 0.0);
    vec3 projected =
        transform(reprojection.previous_rows,
                  camera.is_orthographic != 0 ? vec4(transform(camera.ray_origin, device), 1.0)
                                              : vec4(transform(camera.ray_direction, device), 0.0));
    float side = float(ray_grid.block_side);
    vec2 before = projected.xy / (projected.z * side);
    vec2 last = floor((vec2(reprojection.previous_size) - 0.5) / side);
    // Each block's contrast is that of the 3x3 around it, so these four cover the quad and more.
    ivec4 blocks = ivec4(clamp(before.xyxy + vec4(-1.0, -1.0, 0.99, 0.99), vec4(0.0), last.xyxy));
    float contrast =
        max(max(imageLoad(contrast_image, blocks.xy).r, imageLoad(contrast_image, blocks.zy).r),
            max(imageLoad(contrast_image, blocks.xw).r, imageLoad(contrast_image, blocks.zw).r));
    return projected.z > 0.0 && before == clamp(before, vec2(0.0), last + 2.0) &&
           contrast < settings.coarse_contrast;
}

// Every invocation calls this. It returns a bit for each fine quad of the tile.
uint choose_fine_quads() {
    if (!may_be_coarse(own_tile())) {
        return ~0u;
    }
    ivec2 corner = tile_corner() + 2 * ray_grid.block_side * ivec2(own_quad());
    // At the border there is no coarse ray beyond to interpolate toward.
    bool is_on_border = any(equal(corner, ivec2(0))) ||
                        any(greaterThanEqual(corner + 2 * ray_grid.block_side, camera.viewport.zw));
    bool is_fine = all(lessThan(corner, camera.viewport.zw)) &&
                   (is_on_border || !was_smooth(vec2(corner + ray_grid.block_side)));
    fine_quads = 0u;
    memoryBarrierShared();
    barrier();
    atomicOr(fine_quads, uint(is_fine) << gl_LocalInvocationIndex);
    memoryBarrierShared();
    barrier();
    return fine_quads;
}
