#include "scenes.h"

#include "support/cleanup.h"
#include "support/world.h"

#include <stdio.h>

static void destroy_scene(void *scene) {
    cumulus_scene_destroy(scene);
}

cumulus_scene *scenes_load(const char *path) {
    cumulus_io_error error = {""};
    cumulus_scene *scene = NULL;
    const cumulus_result result = cumulus_scene_load(world(), path, &scene, &error);
    ck_assert_msg(result == CUMULUS_OK, "%s", error.message);
    cleanup_add(destroy_scene, scene);
    return scene;
}

cumulus_scene *scenes_load_text(const char *text) {
    return scenes_load(files_write_text("scene.ini", text));
}

void scenes_assert_refused(const char *text, cumulus_result result, int line, const char *cause) {
    const char *path = files_write_text("scene.ini", text);
    cumulus_io_error error = {""};
    cumulus_scene *scene = NULL;
    const cumulus_result got = cumulus_scene_load(world(), path, &scene, &error);
    cumulus_scene_destroy(scene);
    ck_assert_msg(got == result, "result %d, not %d: %s", got, result, error.message);

    char start[sizeof error.message];
    if (line > 0) {
        snprintf(start, sizeof start, "%s:%d: ", path, line);
    } else {
        snprintf(start, sizeof start, "%s: ", path);
    }
    assert_mentions(error.message, start);
    assert_mentions(error.message, cause);
}

cumulus_scene_view scenes_view(const cumulus_scene *scene) {
    cumulus_scene_view view;
    cumulus_scene_view_init(&view, sizeof view);
    assert_ok(cumulus_scene_get_view(scene, &view, NULL));
    return view;
}

cumulus_pass_desc scenes_pass(const cumulus_scene *scene) {
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    assert_ok(cumulus_scene_get_pass(scene, &desc, NULL));
    return desc;
}

cumulus_volume_desc scenes_volume(const cumulus_scene *scene, size_t index) {
    cumulus_volume_desc desc;
    cumulus_volume_desc_init(&desc, sizeof desc);
    assert_ok(cumulus_volume_get(cumulus_scene_volume(scene, index), &desc));
    return desc;
}

cumulus_light_desc scenes_light(const cumulus_scene *scene, size_t index) {
    cumulus_light_desc desc;
    cumulus_light_desc_init(&desc, sizeof desc);
    assert_ok(cumulus_light_get(cumulus_scene_light(scene, index), &desc));
    return desc;
}

cumulus_ambient scenes_ambient(void) {
    cumulus_ambient ambient;
    cumulus_ambient_init(&ambient, sizeof ambient);
    assert_ok(cumulus_context_get_ambient(world(), &ambient));
    return ambient;
}
