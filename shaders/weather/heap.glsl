// Cumulus: cloud stands on a level base where the thermals exceed the threshold. Broad ones heap it
// up into an envelope, which leans with the shear and is swollen by bubbles. Where they are waning
// it is torn and thin. Its plan is the four fields of `thermals`. The constants are set by eye,
// against photographs, unless they say otherwise.
#include "weather/bubbles.glsl"
#include "weather/thermals.glsl"

// Of the thickness.
const float HIGHEST_TOP = 0.9;
// Rising air goes on condensing water, so extinction rises to the layer's over this height.
const float CONDENSING_M = 600.0;

// These stay the same all the way up a column.
struct heap_setting {
    float threshold;
    vec2 gradients; // see thermal_gradients
    float dome_m;   // the height of a cloud whose thermal exceeds the threshold by 1
};
heap_setting heap = heap_setting(0.0, vec2(0.0), 0.0);

float dome_height_m(column here) {
    // A thin layer's clouds all reach its top, or they would not hide the ground.
    return max(layer.type.growth * here.asked.thickness_m,
               min(300.0, 1.2 * here.asked.thickness_m));
}

void prepare_heap(column here, float threshold) {
    heap = heap_setting(threshold, thermal_gradients(here.spacing_m), dome_height_m(here));
}

// As clouds merge they stop growing, or a full sky would be one block.
float growth_threshold(float threshold) {
    return max(threshold, 0.25 * threshold - 0.1);
}

vec3 lean_m(column here, float height_m) {
    return here.downwind * (layer.shear * min(height_m, (FORM == FORM_SHEET ? 0.3 : 1.0) *
                                                            MOST_LEAN_CELLS * layer.type.cell_m));
}

// The depth in metres, and the ramps in each of those.
vec2 depth_in_envelope(column here, vec4 plan, float height_m) {
    float dome_m = heap.dome_m * (FORM == FORM_HEAP ? exp(0.28 * plan.w) : 1.0);
    float rise = max(height_m, 0.0) / dome_m;
    float aloft = smoothstep(0.0, min(0.4 * dome_m, 750.0), height_m);
    float excess =
        mix(plan.x - heap.threshold, plan.y - growth_threshold(heap.threshold), 0.85 * aloft) -
        rise * (0.55 + 0.45 * rise);
    vec2 slopes =
        vec2(mix(heap.gradients.x, heap.gradients.y, 0.85 * aloft), (0.55 + 0.9 * rise) / dome_m);
    // A storm's tower has steeper sides.
    slopes.x *= FORM == FORM_STORM ? clamp(0.55 * plan.y, 1.0, 2.8) : 1.0;
    vec2 ramps = ramps_m(here);
    float slope = length(slopes);
    return vec2(min(excess / slope, 0.8 * (HIGHEST_TOP * here.asked.thickness_m - height_m)),
                slope / length(vec2(min(slopes.x * ramps.x, 1.25), slopes.y * ramps.y)));
}

// The envelope is this much larger aloft, since the surface sinks between the bubbles.
float swelling_m(column here, float height_m) {
    float bubble_m = metres_of(layer.type.bubble_shift);
    return min(0.5 * max(height_m, 0.0), 0.1 * bubble_m) *
           resolved_share(layer.type.bubble_shift - 1, here.spacing_m);
}

float envelope_depth(column here, vec3 offset_m, float height_m) {
    vec4 plan = plan_beside(here, offset_m - lean_m(here, height_m));
    // No bubble swells before it has left the base.
    return min(depth_in_envelope(here, plan, height_m).x + swelling_m(here, height_m), height_m);
}

// Eddies that are about as wide as a bubble. The first three move a point, and the last ages it.
vec4 eddies_at(column here, float height_m) {
    uvec3 position = risen_position(here, height_m);
    int shift = layer.type.bubble_shift - 1;
    return 0.8 * resolved_share(shift - 1, here.spacing_m) *
               random_fields(point_for(position, shift, 3)) +
           0.5 * resolved_share(shift - 2, here.spacing_m) *
               random_fields(point_for(position, shift - 1, 3));
}

// How far they move a point along the ground.
vec3 stir_m(column here, vec4 eddies) {
    return 0.04 * metres_of(layer.type.bubble_shift) *
           (eddies.xyz - here.up * dot(eddies.xyz, here.up));
}

// `age` is from about -1 for a cloud that is growing fast to 1 for one that is evaporating.
cloud_point heap_at(column here, float height_m, vec4 plan, vec4 eddies, float age) {
    float bubble_m = metres_of(layer.type.bubble_shift);
    vec2 envelope = depth_in_envelope(here, plan, height_m);
    vec2 ramps = ramps_m(here);
    float vigour = plan.y - growth_threshold(heap.threshold);
    // Small clouds are torn all over, and any is along its lower flanks.
    float is_low = 1.0 - smoothstep(0.0, 0.5 * bubble_m, height_m);
    float decay = smoothstep(-0.3, 1.0,
                             age + 0.3 * eddies.w + 1.0 * is_low +
                                 0.8 * (1.0 - smoothstep(-0.2, 0.7, vigour)) +
                                 2.4 * (layer.raggedness - 0.5) - 0.45);
    float density = mix(layer.type.least_depth, 1.0, saturate(height_m / CONDENSING_M));
    if (envelope.x < -0.7 * bubble_m - 1.0 / envelope.y) {
        return cloud_point(-1.0, decay, density);
    }
    float depth_m = depth_in_bubbles(here, height_m, 0.025 * bubble_m * eddies.xyz,
                                     envelope.x + swelling_m(here, height_m));
    // Torn cloud has lost its lobes.
    depth_m = mix(depth_m, envelope.x, max(0.8 * decay * decay, is_low * is_low));
    vec2 billows =
        billows_at(risen_position(here, height_m), layer.type.bubble_shift + 1, here.spacing_m);
    float depth = depth_m * envelope.y + layer.type.billow_m / ramps.x *
                                             mix(0.55 * billows.x, 1.3 * billows.y, decay * decay);

    float sag_m = min(layer.type.sag_m, 0.03 * here.asked.thickness_m) *
                  clamp(0.4 + vigour, 0.4, 1.0) *
                  clamp(0.7 * billows.y + 0.7 * eddies.y + 0.4 * billows.x, -3.0, 2.0);
    float over_base = (height_m + sag_m) / max(0.6 * ramps.y, 1.5 * here.row_m);
    float thinning = decay * (1.0 - smoothstep(0.0, 1.6, depth));
    depth *= 1.0 - 0.45 * thinning;
    return cloud_point(profile_at_depth(smooth_min(depth, over_base, 0.4), decay), decay,
                       density * (1.0 - (FORM == FORM_HEAP ? 0.45 : 0.2) * decay));
}

slab heap_from_afar(column here, thermals found) {
    float excess = mean_excess(found, found.broad - growth_threshold(here.threshold));
    float top =
        dome_height_m(here) * (sqrt(0.37 + 2.2 * (excess + 0.1)) - 0.61) / here.asked.thickness_m;
    return slab(thermal_cover(found, here.threshold), 0.0, min(top, HIGHEST_TOP),
                0.15 + 0.3 * saturate(excess), 1.0 - 0.6 * here.asked.coverage);
}
