// Draws thin lines into the stroke image, behind the host's geometry. A texel of that has a bolt's
// radiance in its upper 16 bits, as a float, and the particles' optical depth in the lower.
#include "render/camera.glsl"

layout(r32ui) uniform uimage2D stroke_image;

// The including kernel defines this. The pixel is `offset` pixels from the line.
void paint(ivec2 pixel, float offset);

// A line on the screen, and how far from the eye each end is.
struct stroke {
    vec2 from;
    vec2 to;
    vec2 distances_m;
};

// Returns false if it is all behind the eye. `rows` give x w, y w and w in pixels.
bool project_stroke(vec4 rows[3], vec3 from, vec3 to, out stroke line) {
    vec3 a = transform(rows, vec4(from, 1.0));
    vec3 b = transform(rows, vec4(to, 1.0));
    float nearest = 0.02 * max(a.z, b.z);
    vec2 kept = vec2(a.z < nearest ? (nearest - a.z) / (b.z - a.z) : 0.0,
                     b.z < nearest ? (nearest - a.z) / (b.z - a.z) : 1.0);
    vec3 first = mix(a, b, kept.x);
    vec3 last = mix(a, b, kept.y);
    line = stroke(first.xy / first.z, last.xy / last.z,
                  vec2(length(mix(from, to, kept.x)), length(mix(from, to, kept.y))));
    return nearest > 0.0 && all(lessThan(abs(vec4(line.from, line.to)), vec4(1e7)));
}

// Paints the pixels within `radius` of it. The invocations that share it each have a `lane`.
void draw_stroke(stroke line, float radius, int lane, int lanes) {
    vec2 way = line.to - line.from;
    int major = int(abs(way.y) > abs(way.x));
    int minor = 1 - major;
    vec2 size = vec2(camera.viewport.zw);
    ivec2 low = ivec2(clamp(min(line.from, line.to) - radius, vec2(0.0), size));
    ivec2 high = ivec2(clamp(max(line.from, line.to) + radius + 1.0, vec2(0.0), size));
    float slope = way[minor] / (abs(way[major]) > 1e-6 ? way[major] : 1.0);
    float half_width = radius * length(vec2(1.0, slope));
    float near_m = near_plane_distance(ray_at(clamp(line.from, vec2(0.0), size)));
    for (int along = low[major] + lane; along < high[major]; along += lanes) {
        float middle = line.from[minor] + slope * (float(along) + 0.5 - line.from[major]);
        int last = min(int(floor(middle + half_width - 0.5)), high[minor] - 1);
        for (int across = max(int(ceil(middle - half_width - 0.5)), low[minor]); across <= last;
             across++) {
            ivec2 pixel = major == 0 ? ivec2(along, across) : ivec2(across, along);
            vec2 offset = vec2(pixel) + 0.5 - line.from;
            float share = saturate(dot(offset, way) / max(dot(way, way), 1e-9));
            float distance_m = mix(line.distances_m.x, line.distances_m.y, share);
            float depth = geometry_depth(pixel);
            if (distance_m > near_m &&
                (!is_geometry(depth) ||
                 distance_m < distance_at_depth(depth, ray_through(pixel)))) {
                paint(pixel, distance(offset, way * share));
            }
        }
    }
}
