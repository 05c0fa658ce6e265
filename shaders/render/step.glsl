// Adds one step of a march to its ray. Extinction is integrated by the trapezium rule, and a
// surface is found between two samples, so dense cloud needs no short steps.
#include "field/volume_set.glsl"
#include "render/camera.glsl"
#include "render/counting.glsl"
#include "render/path.glsl"

// The following are tuned, not derived.
// A step into cloud is cut at the surface by this share for each unit of optical depth, less the
// second. A thin step stays whole: it is a fair sample of wisps, which the march does not resolve.
const float CUT_PER_DEPTH = 0.7;
const float CUT_FROM = 0.2;
// Where the profile is too low for cloud no erosion is known, and this is about the shortfall.
const float UNKNOWN_SHORTFALL = 0.35;

// The greatest optical depth to which a point is lengthened.
const float THIN_POINT_DEPTH = 0.15;

// Where the latest stretch ended, or stopped for lack of room in its list.
float last_sample_m = 0.0;

// Whether a ray looks into the forward peak of the key light's phase function: within 4 to 7
// degrees of it, dithered so that no ring shows. There the beam grows along the ray as fast as the
// view fades, so the last of the ray gathers as much light as the first.
bool faces_key_light(ray view, float jitter) {
    return dot(view.direction, lighting.to_sun) > mix(0.9925, 0.9976, fract(13.0 * jitter));
}

// The share of a step before the median of the light that it sends to the eye. The optical depth
// there is half of a thin step's, and tends to 0.8 in a thick one. From a surface, the optical
// depth grows as the square of the distance.
float median_share(float first_extinction, float optical_depth) {
    float share = inversesqrt(4.0 + optical_depth * optical_depth * (1.0 / 0.64));
    return first_extinction > 0.0 ? share : sqrt(share);
}

// `last` is the stretch's last volume.
step_setting setting_of(volume_record volume, int last, ray view, float length_m,
                        float edge_sharpening, float point_m, float jitter) {
    // In thin cloud, points are long enough for the list to span the stretch.
    float spanning_m =
        min(length_m / float(LIST_LENGTH - 1), THIN_POINT_DEPTH / volume.extinction_per_m);
    return step_setting(edge_sharpening,
                        settings.is_exact != 0 ? point_m : max(point_m, spanning_m),
                        FAINT_OPACITY * settings.step_scale *
                            min(volume.extinction_per_m * length_m / THIN_DEPTH, 1.0),
                        faces_key_light(view, jitter),
                        settings.is_exact == 0 && next_volume(last + 1) < MAX_VOLUMES);
}

// `first` and `last` are the extinction and the shortfall at its ends, of which one is in cloud.
// Returns whether the march must stop.
bool take_step(inout path so_far, int volume, vec2 first, vec2 last, float end_m, float step_m,
               step_setting setting) {
    COUNT_WORK(0u, 1u);
    float mean = 0.5 * (first.x + last.x);
    // The surface of carved cloud is where the shortfall is 0.
    float before = saturate(first.y);
    step_m -= step_m * setting.edge_sharpening *
              saturate(CUT_PER_DEPTH * mean * step_m - CUT_FROM) * before /
              (before + abs(last.y) + 1e-6);
    float depth = mean * step_m;
    absorb(so_far, volume, depth, end_m - step_m * (1.0 - median_share(first.x, depth)), setting);
    bool is_full = !has_room(so_far.listed);
    last_sample_m = is_full ? end_m : last_sample_m;
    return is_full || so_far.transmittance <= settings.opaque_below;
}
