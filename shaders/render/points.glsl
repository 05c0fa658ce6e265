// The scattering points of a ray. The march only finds cloud, and merges its steps into a list of a
// few points, which are shaded afterwards.
//
// A list goes from near to far. An entry is one of two things:
// - A point: its distance, and the opacity that it adds to the ray as a weight_with_volume.
// - The end of a layer, from layer_end. The far layer's is the last entry.
#include "render/camera.glsl"
#include "render/layout.h"

const uint VOLUME_BITS = 0x7ffu;
const float LEAST_WEIGHT = 1e-18;

float weight_with_volume(float opacity, int volume) {
    return uintBitsToFloat((floatBitsToUint(max(opacity, LEAST_WEIGHT)) & ~VOLUME_BITS) |
                           uint(volume));
}

int volume_of(float weight) {
    return int(floatBitsToUint(weight) & VOLUME_BITS);
}

// Without the index, so that the picture does not depend on the order of the volumes.
float opacity_in(float weight) {
    return uintBitsToFloat((floatBitsToUint(weight) & ~VOLUME_BITS) | (VOLUME_BITS >> 1));
}

// The distance of a layer's last cloud takes the place of a volume, as a log_distance in these
// units, rounded up. The highest stands for any further.
const float LAST_CLOUD_OCTAVES = 1.0 / 64.0;

// `stop_m` is the distance of its geometry.
vec2 layer_end(bool is_near, float stop_m, float transmittance, float last_cloud_m) {
    float last = min(ceil(log_distance(last_cloud_m) / LAST_CLOUD_OCTAVES), float(VOLUME_BITS));
    stop_m = max(stop_m, LEAST_WEIGHT);
    return vec2(is_near ? -stop_m : stop_m,
                -weight_with_volume(transmittance, int(max(last, 0.0))));
}

bool is_layer_end(vec2 entry) {
    return entry.y < 0.0;
}

bool is_list_end(vec2 entry) {
    return is_layer_end(entry) && entry.x > 0.0;
}

// These are of a layer's end.
float stop_of(vec2 entry) {
    return min(abs(entry.x), FAR_AWAY_M);
}

float transmittance_at(vec2 entry) {
    return min(opacity_in(-entry.y), 1.0);
}

float log_last_cloud(vec2 entry) {
    uint last = uint(volume_of(entry.y));
    return min(last < VOLUME_BITS ? float(last) * LAST_CLOUD_OCTAVES : LOG_FAR_AWAY,
               log_distance(stop_of(entry)));
}
