#include "refusal.h"

#include "scenes.h"

#include <stdio.h>
#include <string.h>

fixture fixture_create(void) {
    fixture set = {.sun = add_daylight()};
    set.volume = add_grid(grid_ball(150, 25), plain_medium(0.005, matrix_identity()));
    set.camera = view_create(12, 8, CUMULUS_QUALITY_REFERENCE);
    set.image = view_render(set.camera, 1);
    return set;
}

void assert_fixture_unchanged(const fixture *set) {
    ck_assert(picture_equals(picture_read(set->camera->canvas), set->image));
    ck_assert_uint_eq(world_memory().volume_count, 1);
    ck_assert_uint_eq(view_pass_desc(set->camera).quality, CUMULUS_QUALITY_REFERENCE);
    assert_alike(view_reference(set->camera), set->image, ROUNDING);
    assert_ok(cumulus_render(set->camera->pass, &set->camera->frame));
}

const char *refusal_fault(cumulus_result result, cumulus_result wanted, const char *cause) {
    static char fault[1400];
    const char *message = cumulus_context_error(world());
    if (result != wanted || strstr(message, cause) == NULL) {
        snprintf(fault, sizeof fault, "gave %d and \"%s\", not %d and \"%s\"", result, message,
                 wanted, cause);
        return fault;
    }
    return strcmp(message, world_latest_message()) == 0 ? NULL : "did not log its message";
}

void assert_creation_refused(const cumulus_context_desc *desc, cumulus_result wanted,
                             const char *cause) {
    cumulus_context *context = NULL;
    const cumulus_result result = cumulus_context_create(desc, &context);
    const char *message = world_latest_message();
    ck_assert_msg(result == wanted && strstr(message, cause) != NULL,
                  "creation gave %d and \"%s\", not %d and \"%s\"", result, message, wanted, cause);
    ck_assert_ptr_null(context);
}
