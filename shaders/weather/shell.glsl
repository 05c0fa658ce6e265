// A layer from beyond its cascades, where it is only a few pixels deep: a thin shell round the true
// sphere. The weather's function is evaluated for each ray, averaged over the ray's footprint, so
// nothing is stored and the detail is that of the pixel.
#include "render/camera.glsl"
#include "weather/cirrus.glsl"
#include "weather/heap.glsl"
#include "weather/sheet.glsl"
#include "weather/storm.glsl"

// What a ray finds in one part of its way through the shell.
struct shell_sample {
    float opacity; // that it adds to the ray
    float distance_m;
    float length_m;
    vec3 up;
    float depth;  // the optical depth of its cloud, straight up
    float bumps;  // see slab
    float relief; // see relief_at
};

// The including kernel defines this. It gets the samples in order.
void add_shell_sample(shell_sample found);

// The following are tuned, not derived.
// Seen aslant, a heap hides other ground than its own once the ray has gone this share of the
// largest clouds' spacing.
const float HEAP_WIDTH = 0.2;
// Features narrower than this share of the ray's way across a sample are left out.
const float SMEAR = 0.12;

// The heights between which the ray is followed, as shares of the thickness.
float shell_top() {
    return FORM == FORM_HEAP     ? 0.65
           : FORM == FORM_CIRRUS ? 2.0 * half_depth()
           : FORM == FORM_SHEET  ? 0.7
                                 : 0.9;
}

// No slab depends on the plans beside it.
vec4 plan_beside(column here, vec3 offset_m) {
    return vec4(0.0);
}

slab slab_at(column here, thermals found, float height) {
    if (FORM == FORM_STORM) {
        return storm_from_afar(here, found, height);
    }
    // The other slabs have no lobes or fringes to allow for.
    here.threshold = threshold_for(here.asked.coverage);
    if (FORM == FORM_HEAP) {
        return heap_from_afar(here, found);
    }
    return FORM == FORM_SHEET ? sheet_from_afar(here, found) : cirrus_from_afar(here, found);
}

// The slope of the clouds' main octave toward the sun, in its own standard deviations.
float relief_at(column here, vec3 toward_sun) {
    int shift = layer.octaves[CLOUD_OCTAVE + 2].shift;
    float kept = resolved_share(shift, here.spacing_m);
    if (kept == 0.0) {
        return 0.0;
    }
    vec3 step_m = direction_in(layer.clouds, toward_sun) * (0.2 * metres_of(shift));
    vec4 change = random_fields(point_for(moved(here.position, step_m), shift, 0)) -
                  random_fields(point_for(moved(here.position, -step_m), shift, 0));
    return 1.2 * kept * dot(change, layer.octaves[CLOUD_OCTAVE + 2].turned);
}

// A ray by its point nearest the planet's centre, which keeps its precision from any distance.
// Places on it are metres from that point.
struct chord {
    vec3 nearest; // from the centre
    vec3 direction;
    float start; // the place of the ray's origin
};

chord chord_of(ray view) {
    vec3 origin = view.origin + vec3(0.0, layer.radius_m + planet.eye_altitude_m, 0.0);
    return chord(cross(view.direction, cross(origin, view.direction)), view.direction,
                 dot(origin, view.direction));
}

// The ray is under an altitude within this far of its nearest point; 0 if it never is.
float half_chord(chord line, float altitude_m) {
    float nearest_m = length(line.nearest);
    float radius_m = layer.radius_m + altitude_m;
    return sqrt(max((radius_m - nearest_m) * (radius_m + nearest_m), 0.0));
}

float altitude_on(chord line, float place) {
    return length(line.nearest + line.direction * place) - layer.radius_m;
}

// The places between which a ray comes down through those altitudes, or with `is_rising` goes up
// through them. One that stays above the lower crosses once, and that counts as coming down.
vec2 crossing_of(chord line, vec2 altitudes_m, bool is_rising) {
    vec2 halves = vec2(half_chord(line, altitudes_m.x), half_chord(line, altitudes_m.y));
    if (halves.x == 0.0) {
        return is_rising ? vec2(0.0) : vec2(-halves.y, halves.y);
    }
    return is_rising ? halves : -halves.yx;
}

vec2 shell_altitudes(float base_m, float thickness_m) {
    return base_m + vec2(0.0, shell_top() * thickness_m);
}

void sample_crossing(chord line, bool is_rising, vec2 limits, vec2 footprint, inout float covered) {
    vec2 whole = vec2(layer.base_m, layer.base_m + layer.thickness_m);
    bool has_shape = layer.map.has_shape != 0;
    vec2 span = crossing_of(line, has_shape ? whole : shell_altitudes(whole.x, layer.thickness_m),
                            is_rising);
    span = vec2(max(span.x, limits.x), min(span.y, limits.y));
    if (!(span.x < span.y)) {
        return;
    }
    vec3 up = normalize(line.nearest + line.direction * (0.5 * (span.x + span.y)));
    float sine = abs(dot(up, line.direction));
    float level = sqrt(saturate(1.0 - sine * sine));
    // The mean of the footprint's two axes.
    float spacing_m = (footprint.x + footprint.y * abs(0.5 * (span.x + span.y) - line.start)) *
                      inversesqrt(max(sine, 0.03));
    conditions asked =
        conditions_at(ground_below(up), max(spacing_m, SMEAR * level * (span.y - span.x)));
    if (asked.coverage <= 0.0) {
        return;
    }
    span = crossing_of(line, shell_altitudes(asked.base_m, asked.thickness_m), is_rising);
    span = vec2(max(span.x, limits.x), min(span.y, limits.y));
    float step_m = (span.y - span.x) / float(layer.type.far_samples);
    float width_m = HEAP_WIDTH * metres_of(layer.type.cloud_shift);
    spacing_m = max(spacing_m, SMEAR * level * step_m);
    for (int i = 0; i < layer.type.far_samples && step_m > 0.0; i++) {
        float middle = span.x + (float(i) + 0.5) * step_m;
        vec3 heights = (vec3(altitude_on(line, middle - 0.5 * step_m), altitude_on(line, middle),
                             altitude_on(line, middle + 0.5 * step_m)) -
                        asked.base_m) /
                       asked.thickness_m;
        up = normalize(line.nearest + line.direction * middle);
        ground under = ground_below(up);
        // A flat world's ground has the eye's own axes.
        vec3 toward_sun = lighting.to_sun - under.up * dot(lighting.to_sun, under.up);
        column here = column_at(under, asked, spacing_m, layer.type.row_m);
        slab cloud = slab_at(here, thermals_at(here, true), heights.y);
        // The first and the last sample also stand for any cloud beyond the shell's top.
        vec2 range = vec2(min_of(heights), max(max_of(heights), min_of(heights) + 1e-3));
        float top = range.y > 0.98 * shell_top() ? cloud.top : min(cloud.top, range.y);
        float inside_m = step_m * max(top - max(cloud.base, range.x), 0.0) / (range.y - range.x);
        float extinction = layer.extinction_per_m * asked.density * cloud.fill;
        float cover = 1.0 - pow(1.0 - min(cloud.cover, 0.999999),
                                1.0 + cloud.bumps * level * inside_m / width_m);
        float opacity = cover * (1.0 - exp(-extinction * inside_m));
        // Close samples mostly find the same cloud.
        float overlap = FORM == FORM_CIRRUS ? 0.0 : exp(-level * step_m / width_m);
        float added =
            mix(opacity * (1.0 - covered), max(opacity - covered, 0.0), i > 0 ? overlap : 0.0);
        if (added > 0.0) {
            covered += added;
            add_shell_sample(shell_sample(added, middle - line.start, step_m, up,
                                          extinction * (cloud.top - cloud.base) * asked.thickness_m,
                                          cloud.bumps, relief_at(here, toward_sun)));
        }
    }
}

// `limits` are distances along the ray, and a pixel is footprint.x + footprint.y * distance wide.
// The ray also ends at sea level or, from below that, just under its origin.
void sample_shell(ray view, vec2 limits, vec2 footprint) {
    chord line = chord_of(view);
    limits += line.start;
    float ground = half_chord(line, min(altitude_on(line, line.start) - 1.0, 0.0));
    limits.y = ground > 0.0 && line.start < 0.0 ? min(limits.y, -ground) : limits.y;
    float covered = 0.0;
    for (int crossing = 0; crossing < 2; crossing++) {
        sample_crossing(line, crossing == 1, limits, footprint, covered);
    }
}
