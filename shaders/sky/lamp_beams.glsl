// The light of the lamps that the air scatters to the eye.
#include "light/lamp_set.glsl"
#include "light/shadow_ray.glsl"
#include "render/camera.glsl"
#include "sky/view_tables.glsl"

// Only a cone whose outer chord (see lamp_record) is below this, 74 degrees, is clipped to.
const float WIDEST_CLIPPED_CHORD = 1.2;
// For the shadow ray from the air to a lamp, all empirical: the share of the cloud's optical depth
// that dims the beam, the growth of the steps, and the depth at which the ray stops.
const float LAMP_BEAM_DEPTH_SHARE = 0.4;
const float LAMP_BEAM_STEP_GROWTH = 0.7;
const float LAMP_BEAM_DARK_DEPTH = 20.0;

// Clips a span of a ray to a lamp's range and, for a narrow spot, to its cone, which `blur_m`
// widens.
vec2 lit_span(lamp_record lamp, ray view, vec2 span, float blur_m) {
    vec3 offset = lamp.position - view.origin;
    float along = dot(offset, view.direction);
    float miss_m = distance(offset, view.direction * along);
    float half_chord_m = sqrt(max((lamp.range_m - miss_m) * (lamp.range_m + miss_m), 0.0));
    span = vec2(max(span.x, along - half_chord_m), min(span.y, along + half_chord_m));
    float chord = max(lamp.chords.y, 0.01);
    if (lamp.type != LAMP_SPOT || chord > WIDEST_CLIPPED_CHORD) {
        return span;
    }
    float cosine = 1.0 - 0.5 * chord * chord;
    vec3 from_apex = view.direction * along - offset + lamp.axis * (2.0 * blur_m / chord);
    float climb = dot(view.direction, lamp.axis);
    float height_m = dot(from_apex, lamp.axis);
    // The cone is where a t^2 + 2 b t + c is positive, on the side that the lamp faces.
    float a = climb * climb - cosine * cosine;
    float b = climb * height_m - cosine * cosine * dot(from_apex, view.direction);
    float c = height_m * height_m - cosine * cosine * dot(from_apex, from_apex);
    a = abs(a) < 1e-7 ? -1e-7 : a;
    float root = sqrt(max(b * b - a * c, 0.0)) / abs(a);
    vec2 ends = vec2(-root, root) - b / a;
    if (a > 0.0) {
        ends = climb > 0.0 ? vec2(ends.y, FAR_AWAY_M) : vec2(-FAR_AWAY_M, ends.x);
    } else if (height_m - climb * b / a < 0.0) {
        ends = vec2(0.0);
    }
    return vec2(max(span.x, along + ends.x), min(span.y, along + ends.y));
}

struct lamp_glow {
    vec3 radiance; // before any cloud's shadow
    vec3 world;    // where most of it is scattered
    int lamp;
};

// One lamp's single scattering along a span of air, by equiangular sampling, which cancels the
// inverse-square falloff (Kulla and Fajardo 2012). The air is taken to have `densities` everywhere.
// `ray_width` is in pixels.
lamp_glow glow_of(int index, ray view, vec2 span, vec3 densities, float ray_width) {
    lamp_record lamp = lamps[index];
    // A spot needs more samples: three would all miss its cone's soft edge, and make it a fifth too
    // bright.
    int samples = lamp.type == LAMP_SPOT ? 6 : 3;
    vec3 offset = lamp.position - view.origin;
    float along = dot(offset, view.direction);
    float blur_m = ray_width * (camera.pixel_m + camera.pixel_angle * clamp(along, span.x, span.y));
    lamp_glow glow = lamp_glow(vec3(0.0), vec3(0.0), index);
    vec2 lit = lit_span(lamp, view, span, blur_m);
    if (lit.x >= lit.y) {
        return glow;
    }
    float miss_m =
        max(distance(offset, view.direction * along), max(blur_m, 1e-3 * abs(along - lit.x)));
    vec2 angles = atan((lit - along) / miss_m);
    vec3 molecules = air.rayleigh_scattering * densities.x;
    vec3 aerosol = (air.mie_scattering + daylight.haze_per_m) * densities.y;
    float total = 1e-30;
    float weighted_m = 0.0;
    for (int i = 0; i < samples; i++) {
        float slope = tan(mix(angles.x, angles.y, (float(i) + 0.5) / float(samples)));
        float at = clamp(along + miss_m * slope, lit.x, lit.y);
        arrival light = arrival_at(lamp, view.origin + view.direction * at, blur_m, vec2(0.5));
        float cosine = dot(view.direction, light.to_lamp);
        float weight = light.share * miss_m * (1.0 + slope * slope);
        glow.radiance += weight *
                         (molecules * rayleigh_phase(cosine) + aerosol * mie_phase(cosine)) *
                         exp(-extinction_with_haze(densities) * (light.distance_m + at - span.x));
        weighted_m += weight * at;
        total += weight;
    }
    glow.radiance *= lamp.colour * lighting.exposure * ((angles.y - angles.x) / float(samples));
    glow.world = view.origin + view.direction * (weighted_m / total);
    return glow;
}

// The clouds' transmittance between a glow and its lamp. A glow below `faint` is lost in the haze,
// so it gets no shadow ray and is taken to be half lit.
float visibility_of(lamp_glow glow, float faint) {
    float ray_weight = smoothstep(faint, 2.0 * faint + 1e-30, max_of(glow.radiance));
    if (ray_weight == 0.0) {
        return 0.5;
    }
    arrival light = arrival_at(lamps[glow.lamp], glow.world, 1.0, vec2(0.5));
    shadow_ray to_lamp = shadow_ray(glow.world, light.to_lamp, light.distance_m,
                                    LAMP_BEAM_STEP_GROWTH, LAMP_BEAM_DARK_DEPTH);
    return mix(0.5, exp(-LAMP_BEAM_DEPTH_SHARE * marched_depth(to_lamp, -1)), ray_weight);
}

// The first chosen lamp at or after `index` whose range touches the span, or MAX_LAMPS.
int next_lamp_near(ray view, vec2 span, int index) {
    for (index = next_lamp(index); index < MAX_LAMPS; index = next_lamp(index + 1)) {
        vec3 offset = lamps[index].position - view.origin;
        offset -= view.direction * clamp(dot(offset, view.direction), span.x, span.y);
        if (lamps[index].type != LAMP_DIRECTIONAL && length(offset) < lamps[index].range_m) {
            break;
        }
    }
    return index;
}

// The sum of all the lamps' glows in a span. Only the two brightest get a shadow ray; the rest take
// the greater of those two transmittances.
vec3 lamps_glow(int first, ray view, vec2 span, vec3 densities, float ray_width, float faint) {
    lamp_glow brightest[2] =
        lamp_glow[](lamp_glow(vec3(0.0), vec3(0.0), 0), lamp_glow(vec3(0.0), vec3(0.0), 0));
    vec3 rest = vec3(0.0);
    for (int i = first; i < MAX_LAMPS; i = next_lamp_near(view, span, i + 1)) {
        lamp_glow glow = glow_of(i, view, span, densities, ray_width);
        for (int place = 0; place < 2; place++) {
            if (max_of(glow.radiance) > max_of(brightest[place].radiance)) {
                lamp_glow held = brightest[place];
                brightest[place] = glow;
                glow = held;
            }
        }
        rest += glow.radiance;
    }
    vec3 radiance = vec3(0.0);
    float most_open = 0.0;
    for (int place = 0; place < 2 && max_of(brightest[0].radiance) > 0.0; place++) {
        float open = visibility_of(brightest[0], faint);
        radiance += brightest[0].radiance * open;
        most_open = max(most_open, open);
        brightest[0] = brightest[1];
    }
    return radiance + rest * most_open;
}
