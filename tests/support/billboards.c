#include "billboards.h"

#include "cleanup.h"

cumulus_billboards_desc still_set(void) {
    cumulus_billboards_desc desc;
    cumulus_billboards_desc_init(&desc, sizeof desc);
    desc.curved = 0;
    desc.wind[0] = 0.0;
    return desc;
}

cumulus_billboards_desc billboards_desc_of(const cumulus_billboards *set) {
    cumulus_billboards_desc desc;
    cumulus_billboards_desc_init(&desc, sizeof desc);
    assert_ok(cumulus_billboards_get(set, &desc));
    return desc;
}

static void destroy_set(void *set) {
    cumulus_billboards_destroy(set);
}

cumulus_billboards *add_set(cumulus_billboards_desc desc) {
    cumulus_billboards *set = NULL;
    assert_ok(cumulus_billboards_create(world(), &desc, &set));
    cleanup_add(destroy_set, set);
    return set;
}

cumulus_billboard_atlas atlas_of(const void *texels, int width, int height) {
    cumulus_billboard_atlas atlas;
    cumulus_billboard_atlas_init(&atlas, sizeof atlas);
    atlas.width = (uint32_t)width;
    atlas.height = (uint32_t)height;
    atlas.texels = texels;
    return atlas;
}

cumulus_billboard_bake small_bake(void) {
    cumulus_billboard_bake bake;
    cumulus_billboard_bake_init(&bake, sizeof bake);
    bake.count = 2;
    bake.resolution = 16;
    return bake;
}

cumulus_billboard card_at(vector centre, double width) {
    cumulus_billboard card;
    cumulus_billboard_init(&card, sizeof card);
    card.position[0] = centre.x;
    card.position[1] = centre.y - width / 2;
    card.position[2] = centre.z;
    card.width = (float)width;
    return card;
}

cumulus_billboards *add_blown_card(cumulus_billboard card, int darkness, int rim, int opacity,
                                   vector wind) {
    cumulus_billboards_desc desc = still_set();
    desc.wind[0] = wind.x;
    desc.wind[1] = wind.y;
    desc.wind[2] = wind.z;
    cumulus_billboards *set = add_set(desc);
    const texel only = {(uint8_t)darkness, (uint8_t)rim, 0, (uint8_t)opacity};
    const cumulus_billboard_atlas atlas = atlas_of(only, 1, 1);
    assert_ok(cumulus_billboards_set_atlas(set, &atlas));
    card.from_time_zero = 1;
    assert_ok(cumulus_billboards_place(set, &card, 1));
    return set;
}

cumulus_billboards *add_card(cumulus_billboard card, int darkness, int rim, int opacity) {
    return add_blown_card(card, darkness, rim, opacity, (vector){0, 0, 0});
}
