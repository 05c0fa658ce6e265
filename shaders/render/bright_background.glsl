// Finds what is bright enough to show through cloud that a ray would otherwise take for opaque: the
// discs of the sun and the moon, and pixels of the host's picture.
#include "render/camera.glsl"
#include "sky/medium.glsl"
#include "sky/point_spread.glsl"

#pragma resource_set(frame)
uniform sampler2D host_colour;

// A host's pixel is bright if it is above white, and this many times the cloud's own radiance. What
// a finished ray hides of a dimmer one is at most an eighth of that radiance, at the default
// quality.
const float BRIGHT_RATIO = 16.0;
// Above this transmittance, the march's own steps are short enough.
const float EXACT_BELOW = 0.2;

// `position` is in pixels.
float host_brightness(vec2 position) {
    position = within_written(max(position, 0.5), vec2(camera.viewport.zw));
    position +=
        target.host_colour_source == HOST_COLOUR_COPY ? vec2(0.0) : vec2(camera.viewport.xy);
    return max_of(textureLod(host_colour, position / vec2(textureSize(host_colour, 0)), 0.0).rgb);
}

// A quick look at the pixels within `reach` of one. Each filtered fetch takes in four pixels, and
// four fetches are under way at once.
bool has_host_brightness(ivec2 pixel, int reach, float least) {
    float last = max(float(reach) - 0.5, 0.0);
    float greatest = 0.0;
    for (float y = -last; y <= last; y += 3.0) {
        for (float x = -last; x <= last; x += 3.0) {
            vec4 at = vec4(pixel, pixel) + 0.5 + min(vec4(x, y, x + 2.0, y + 2.0), last);
            greatest = max(max(greatest, max(host_brightness(at.xy), host_brightness(at.zy))),
                           max(host_brightness(at.xw), host_brightness(at.zw)));
        }
    }
    return greatest > least;
}

ivec2 brightest_host_pixel(ivec2 pixel, int reach) {
    ivec2 brightest = pixel;
    float greatest = host_brightness(vec2(pixel) + 0.5);
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            float brightness = host_brightness(vec2(pixel + ivec2(x, y)) + 0.5);
            brightest = brightness > greatest ? pixel + ivec2(x, y) : brightest;
            greatest = max(brightness, greatest);
        }
    }
    return max(brightest, 0);
}

bool is_near_disc(vec3 direction, int body, float margin) {
    return distance(direction, daylight.to_body[body].xyz) < daylight.to_body[body].w + margin;
}

// Rays are `spacing` pixels apart, and each answers for all the pixels that are interpolated from
// it.
bool has_bright_host_pixel(ivec2 pixel, vec4 layer, int spacing) {
    return target.host_colour_source != HOST_COLOUR_NONE &&
           has_host_brightness(pixel, spacing - 1, max(BRIGHT_RATIO * max_of(layer.rgb), 1.0));
}

bool has_disc(ray view, int spacing) {
    // The resolve clamps a pixel's history to the 3x3 rays around it.
    float margin =
        point_spread_radius(camera.pixel_angle) + 3.0 * float(spacing - 1) * camera.pixel_angle;
    return target.shows_discs != 0 &&
           (is_near_disc(view.direction, BODY_SUN, margin) ||
            (display.moon_share > 0.0 && is_near_disc(view.direction, BODY_MOON, margin)));
}

// How far away the bright thing behind a layer is, or -1 if there is none.
float bright_background_distance(ivec2 pixel, ray view, vec4 layer, int spacing) {
    if (has_bright_host_pixel(pixel, layer, spacing)) {
        return geometry_distance(brightest_host_pixel(pixel, spacing - 1), view);
    }
    return has_disc(view, spacing) ? geometry_distance(pixel, view) : -1.0;
}
