// Merges the steps of a ray into its points.
#include "render/frame.glsl"
#include "render/points.glsl"

// The following are tuned, not derived, and are times settings.step_scale.
// A point takes in steps until it has this opacity.
const float POINT_OPACITY = 0.6;
// In a ray that faces the key light, until it has this share of what was left of the ray.
const float FACING_SHARE = 0.7;
// Or until the steps are too far on. It is then closed if it has this opacity for itself and for
// each point before it, so that wisps cannot fill the list.
const float FAINT_OPACITY = 0.04;
// That is less in proportion where a whole stretch cannot reach this optical depth.
const float THIN_DEPTH = 1.0;
// The last of a stretch, from this transmittance, is not worth a point of its own.
const float LEAST_REST = 0.03;
// A rare choice of a faint step for a heavy point would be a firefly. So a step with this share of
// the two is always chosen, and one with under the second is never chosen over a point of the
// third.
const float SURE_SHARE = 0.85;
const float SLIGHT_SHARE = 0.04;
const float HEAVY_OPACITY = 0.5;

// What the march keeps of a ray.
struct path {
    float transmittance;
    float last_cloud_m;
    // The point that is still taking in steps: the transmittance before it, and the sum of their
    // distances weighted by opacity.
    float opened_at;
    float weighted_m;
    // It is full below this transmittance, and steps beyond this distance are too far on.
    float full_at;
    float reach_m;
    float dice; // for the choice among steps that are far apart
    int volume;
    int listed;
    int places; // that points may fill; the rest are kept for the ends of layers
};

// The kernel defines these. Only reference quality ever runs out of room: it shades a full list and
// goes on. Otherwise the last point takes in the rest of the ray.
void store_entry(int index, vec2 entry);
bool has_room(int listed);

path empty_path(int places, float jitter) {
    return path(1.0, 0.0, 1.0, 0.0, 0.0, -1.0, fract(7.0 * jitter), 0, 0, places);
}

void close_point(inout path so_far) {
    float opacity = so_far.opened_at - so_far.transmittance;
    store_entry(so_far.listed++,
                vec2(so_far.weighted_m / opacity, weight_with_volume(opacity, so_far.volume)));
    so_far.opened_at = so_far.transmittance;
    so_far.weighted_m = 0.0;
}

void end_layer(inout path so_far, bool is_near, float stop_m) {
    if (so_far.opened_at > so_far.transmittance) {
        close_point(so_far);
    }
    store_entry(so_far.listed++,
                layer_end(is_near, stop_m, so_far.transmittance, so_far.last_cloud_m));
}

// What stays the same for all the steps of a stretch.
struct step_setting {
    float edge_sharpening;
    float point_m; // the longest point
    float faint;   // see FAINT_OPACITY
    bool faces_key_light;
    bool has_more_volumes; // so the last place in the list is kept for them
};

// For a step that is too far on, or after a full point. It starts a new point if it can. Returns
// the distance at which the step is to count.
float turn_point(inout path so_far, int volume, float opacity, float distance_m,
                 step_setting setting) {
    float held = so_far.opened_at - so_far.transmittance;
    int kept = int(setting.has_more_volumes && so_far.reach_m >= 0.0);
    // Another placed volume may have another material.
    bool is_other = volume != so_far.volume && volume < field.placed_count;
    if (so_far.listed + 1 + kept < so_far.places &&
        held > setting.faint * (is_other ? 0.25 : float(so_far.listed + 1)) &&
        (setting.faces_key_light || so_far.reach_m < 0.0 ||
         so_far.transmittance > LEAST_REST * settings.step_scale)) {
        close_point(so_far);
        held = 0.0;
    } else if (distance_m <= so_far.reach_m) {
        so_far.full_at = 0.0;
        return distance_m;
    }
    // Their mean could be in a gap, so the point goes to one of the two at random (reservoir
    // sampling). What the choice leaves of the dice is stretched for the next.
    float share = held > 0.0 ? opacity / (held + opacity) : 1.0;
    share = share > SURE_SHARE                                      ? 1.0
            : opacity < SLIGHT_SHARE * held && held > HEAVY_OPACITY ? 0.0
                                                                    : share;
    bool stays = so_far.dice >= share;
    so_far.dice = min(stays ? (so_far.dice - share) / (1.0 - share) : so_far.dice / share, 0.9999);
    if (stays) {
        return so_far.weighted_m / held;
    }
    so_far.weighted_m = held * distance_m;
    so_far.full_at =
        so_far.opened_at -
        min(settings.step_scale, 1.0) *
            (setting.faces_key_light ? FACING_SHARE * so_far.opened_at : POINT_OPACITY);
    so_far.reach_m = distance_m + setting.point_m;
    so_far.volume = volume;
    return distance_m;
}

// Adds a step of the march, whose light comes from `distance_m`. To keep a step of another volume
// apart from the point, the caller first sets reach_m below 0.
void absorb(inout path so_far, int volume, float optical_depth, float distance_m,
            step_setting setting) {
    // Precise, so that the steps add up to the point however faint they are.
    precise float left = so_far.transmittance * exp(-optical_depth);
    precise float opacity = so_far.transmittance - left;
    so_far.last_cloud_m = distance_m;
    if (distance_m > so_far.reach_m || so_far.transmittance < so_far.full_at) {
        distance_m = turn_point(so_far, volume, opacity, distance_m, setting);
    }
    so_far.weighted_m += opacity * distance_m;
    so_far.transmittance = left;
}
