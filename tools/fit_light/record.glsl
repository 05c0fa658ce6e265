// Follows the text of render/shade.comp, whose main is then library_main. It appends a record for
// each point that is shaded. recording.py and model.py know the order of the numbers.
layout(std430, binding = 8) buffer record_block {
    uint recorded;
    float records[];
};

const int RECORD_LENGTH = 4 * (3 + SUN_INPUT_VECTORS + SKY_INPUT_VECTORS);

void append(inout uint at, vec4 values) {
    for (int i = 0; i < 4; i++) {
        records[at++] = values[i];
    }
}

void record(queued_point point) {
    volume_record volume = volumes[point.volume];
    vec3 local_depths = local_depths_of(point);
    shading_terms terms = terms_of(point, local_depths);
    ivec2 pixel = ivec2(own_ray_position());
    float kept = cascades_share(volume.handover_m, point.distance_m, volume.is_ice != 0);
    uint at = atomicAdd(recorded, uint(RECORD_LENGTH));
    append(at, vec4(RECORD_LENGTH, pixel.y * camera.viewport.z + pixel.x, kept * point.opacity,
                    volume.albedo * terms.direct));
    append(at, volume.albedo * terms.in_scattered);
    append(at, vec4(terms.ambient, volume.shade.floor_reflectance,
                    volume.albedo * unsheltered_share(volume)));
    for (int i = 0; i < SUN_INPUT_VECTORS; i++) {
        append(at, terms.sun_inputs[i]);
    }
    for (int i = 0; i < SKY_INPUT_VECTORS; i++) {
        append(at, terms.sky_inputs[i]);
    }
}

void main() {
    library_main();
    for (int i = 0; has_own_ray() && i < LIST_LENGTH && !is_layer_end(listed_entry(i)); i++) {
        record(point_named(uint(i * GROUP_RAYS) + gl_LocalInvocationIndex));
    }
}
