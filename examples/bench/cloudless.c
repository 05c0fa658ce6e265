#include "cloudless.h"

bool remove_clouds(const stage *set) {
    cumulus_volume *volume = NULL;
    for (size_t index = 0; (volume = cumulus_scene_volume(set->scene, index)); ++index) {
        cumulus_volume_desc desc;
        cumulus_volume_desc_init(&desc, sizeof desc);
        desc.visible = 0;
        if (!stage_check(set, cumulus_volume_set(volume, &desc))) {
            return false;
        }
    }
    cumulus_billboards *billboards = NULL;
    for (size_t index = 0; (billboards = cumulus_scene_billboards(set->scene, index)); ++index) {
        if (!stage_check(set, cumulus_billboards_place(billboards, NULL, 0))) {
            return false;
        }
    }
    cumulus_weather *weather = cumulus_scene_weather(set->scene);
    return !weather ||
           stage_check(set, cumulus_weather_set_preset(weather, CUMULUS_PRESET_CLEAR, 0.0));
}

bool cloudless_open(cloudless *sky, const char *scene_path, const stage_options *options,
                    const flight *model) {
    const bool opened = stage_open(&sky->set, scene_path, options) && remove_clouds(&sky->set) &&
                        flight_plan(&sky->route, &sky->set, 0, model->sun || model->atmosphere);
    sky->route.style = model->style;
    sky->route.start = model->start;
    sky->route.scenery = model->scenery;
    return opened;
}

void cloudless_close(cloudless *sky) {
    stage_close(&sky->set);
}

bool cloudless_draw(const cloudless *sky, int index, picture *image) {
    const stage *set = &sky->set;
    cumulus_pass_desc desc = set->pass_desc;
    desc.quality = CUMULUS_QUALITY_REFERENCE;
    cumulus_pass *pass = NULL;
    const bool drawn = stage_check(set, cumulus_pass_create(set->context, &desc, &pass)) &&
                       flight_draw(&sky->route, pass, index, index) &&
                       picture_read(image, &set->canvas);
    cumulus_pass_destroy(pass);
    return drawn;
}
