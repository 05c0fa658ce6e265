#include "edits.h"

#include "cleanup.h"

cumulus_disturber_desc plain_disturber(matrix transform) {
    cumulus_disturber_desc desc;
    cumulus_disturber_desc_init(&desc, sizeof desc);
    desc.raggedness = desc.rim = 0.0f;
    desc.heal_time = 10.0f;
    matrix_store(transform, desc.transform);
    return desc;
}

cumulus_disturber_desc disturber_desc_of(const cumulus_disturber *disturber) {
    cumulus_disturber_desc desc;
    cumulus_disturber_desc_init(&desc, sizeof desc);
    assert_ok(cumulus_disturber_get(disturber, &desc));
    return desc;
}

cumulus_disturber_desc flying(cumulus_disturber_desc desc, vector velocity) {
    desc.velocity[0] = velocity.x;
    desc.velocity[1] = velocity.y;
    desc.velocity[2] = velocity.z;
    return desc;
}

static void destroy_disturber(void *disturber) {
    cumulus_disturber_destroy(disturber);
}

cumulus_disturber *add_disturber(cumulus_disturber_desc desc) {
    cumulus_disturber *disturber = NULL;
    assert_ok(cumulus_disturber_create(world(), &desc, &disturber));
    cleanup_add(destroy_disturber, disturber);
    return disturber;
}

cumulus_disturber *add_sphere(cumulus_disturber_desc desc, double radius) {
    cumulus_disturber *disturber = add_disturber(desc);
    assert_ok(cumulus_disturber_set_sphere(disturber, radius));
    return disturber;
}

void move_disturber(cumulus_disturber *disturber, vector position) {
    cumulus_disturber_desc desc = disturber_desc_of(disturber);
    matrix_store(matrix_translation(position), desc.transform);
    assert_ok(cumulus_disturber_set(disturber, &desc));
}

cumulus_ripple_desc default_ripple(void) {
    cumulus_ripple_desc desc;
    cumulus_ripple_desc_init(&desc, sizeof desc);
    return desc;
}

static void destroy_ripple(void *ripple) {
    cumulus_ripple_destroy(ripple);
}

cumulus_ripple *add_ripple(cumulus_ripple_desc desc) {
    cumulus_ripple *ripple = NULL;
    assert_ok(cumulus_ripple_create(world(), &desc, &ripple));
    cleanup_add(destroy_ripple, ripple);
    return ripple;
}

picture fresh_frame(view *camera, double time) {
    camera->frame.time = time;
    camera->frame.camera_cut = 1;
    return view_render(camera, 1);
}
