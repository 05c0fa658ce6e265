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

cumulus_scene *scenes_create(void) {
    cumulus_scene *scene = NULL;
    assert_ok(cumulus_scene_create(world(), &scene, NULL));
    cleanup_add(destroy_scene, scene);
    return scene;
}

void scenes_add(cumulus_scene *scene, const char *kind, const char *name, const char *const *keys) {
    cumulus_io_error error = {""};
    const cumulus_result result = cumulus_scene_add(scene, kind, name, keys, NULL, &error);
    ck_assert_msg(result == CUMULUS_OK, "%s", error.message);
}

const char *scenes_save(const cumulus_scene *scene, const char *name) {
    const char *path = files_reserve(name);
    cumulus_io_error error = {""};
    const cumulus_result result = cumulus_scene_save(scene, path, &error);
    ck_assert_msg(result == CUMULUS_OK, "%s", error.message);
    return files_read_text(path);
}

enum { MOST_OF_A_KIND = 8 };

typedef struct snapshot {
    cumulus_scene_view view;
    cumulus_pass_desc pass;
    cumulus_ambient ambient;
    cumulus_gains gains;
    cumulus_atmosphere_desc air;
    cumulus_heavens heavens;
    cumulus_layer layers[MOST_OF_A_KIND];
    cumulus_volume_desc volumes[MOST_OF_A_KIND];
    cumulus_light_desc lights[MOST_OF_A_KIND];
    cumulus_disturber_desc disturbers[MOST_OF_A_KIND];
    cumulus_ripple_desc ripples[MOST_OF_A_KIND];
    cumulus_billboards_desc sets[MOST_OF_A_KIND];
} snapshot;

/* An object that the scene lacks leaves its struct zeroed. */
static const snapshot *take_snapshot(const cumulus_scene *scene) {
    snapshot *all = scratch(1, sizeof *all);
#define SIZED(member) (all->member.struct_size = sizeof all->member, &all->member)
    cumulus_scene_get_view(scene, SIZED(view), NULL);
    cumulus_scene_get_pass(scene, SIZED(pass), NULL);
    cumulus_context_get_ambient(world(), SIZED(ambient));
    cumulus_context_get_gains(world(), SIZED(gains));
    cumulus_atmosphere_get(cumulus_scene_atmosphere(scene), SIZED(air));
    cumulus_atmosphere_get_heavens(cumulus_scene_atmosphere(scene), SIZED(heavens));
    for (size_t i = 0; i < MOST_OF_A_KIND; i++) {
        cumulus_weather_get_layer(cumulus_scene_weather(scene), i, SIZED(layers[i]));
        cumulus_volume_get(cumulus_scene_volume(scene, i), SIZED(volumes[i]));
        cumulus_light_get(cumulus_scene_light(scene, i), SIZED(lights[i]));
        cumulus_disturber_get(cumulus_scene_disturber(scene, i), SIZED(disturbers[i]));
        cumulus_ripple_get(cumulus_scene_ripple(scene, i), SIZED(ripples[i]));
        cumulus_billboards_get(cumulus_scene_billboards(scene, i), SIZED(sets[i]));
    }
#undef SIZED
    return all;
}

const char *scenes_reload(cumulus_scene **scene) {
    const unsigned char *before = (const void *)take_snapshot(*scene);
    const char *text = scenes_save(*scene, "saved.ini");
    ck_assert_str_eq(scenes_save(*scene, "again.ini"), text);
    cleanup_now(*scene);
    *scene = scenes_load_text(text);
    const unsigned char *after = (const void *)take_snapshot(*scene);
    size_t same = 0;
    while (same < sizeof(snapshot) && before[same] == after[same]) {
        same++;
    }
    ck_assert_msg(same == sizeof(snapshot), "byte %zu of the snapshot differs after\n%s", same,
                  text);
    ck_assert_str_eq(scenes_save(*scene, "again.ini"), text);
    return text;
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
