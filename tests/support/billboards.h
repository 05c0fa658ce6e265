/* Billboards whose picture is known exactly. They last until the test ends. */
#ifndef TESTS_BILLBOARDS_H
#define TESTS_BILLBOARDS_H

#include "view.h"

/* Red, green, blue and alpha. */
typedef uint8_t texel[4];

/* In the flat world, with no wind. */
cumulus_billboards_desc still_set(void);
cumulus_billboards_desc billboards_desc_of(const cumulus_billboards *set);
/* With no pictures and no billboards. */
cumulus_billboards *add_set(cumulus_billboards_desc desc);

cumulus_billboard_atlas atlas_of(const void *texels, int width, int height);
/* Two pictures at the lowest resolution. */
cumulus_billboard_bake small_bake(void);

/* A billboard with a square picture, by its centre. */
cumulus_billboard card_at(vector centre, double width);
/* A still set of one billboard, whose picture is a single texel. */
cumulus_billboards *add_card(cumulus_billboard card, int darkness, int rim, int opacity);
/* The same in a wind, which has carried it since time 0. */
cumulus_billboards *add_blown_card(cumulus_billboard card, int darkness, int rim, int opacity,
                                   vector wind);

#endif
