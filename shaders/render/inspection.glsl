// Ends a ray of the general march: adds its counts to the statistics, and draws the debug view of
// the distance field.

layout(std430) buffer counter_block {
    uint counters[COUNTER_WORDS];
};

void count(int counter, uint amount) {
    if (amount > 0u && atomicAdd(counters[counter], amount) + amount < amount) {
        atomicAdd(counters[counter + 1], 1u);
    }
}

void finish_inspection(inout shaded_ray whole) {
    if (settings.is_counting != 0) {
        count(COUNTER_RAYS, uint(has_own_ray()));
        count(COUNTER_SAMPLES, work.x);
        count(COUNTER_LIT_SAMPLES, work.y);
        count(COUNTER_FETCHES, fetches);
    }
    if (settings.debug_view == VIEW_DISTANCE && least_distance.x < FAR_AWAY_M) {
        vec3 colour =
            vec3(max(least_distance.x, 0.0) / 48.0, 0.0, max(-least_distance.x, 0.0) / 16.0);
        whole.radiance = colour;
        whole.weighted_distance_m = least_distance.y;
        whole.transmittance = 0.0;
        whole.spans.z = log_distance(least_distance.y);
    }
}
