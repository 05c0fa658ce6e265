/* An equirectangular picture of all directions, put together from the six faces of a cube. The
 * zenith is at the top. From left to right come west, north, east (in the middle) and south. */
#ifndef SHOT_PANORAMA_H
#define SHOT_PANORAMA_H

#include "picture.h"

#include <cumulus/io.h>

enum { PANORAMA_FACES = 6 };

/* The pixels along a face, for a panorama of that width. */
int panorama_face_side(int width);

/* The view of one face, from where `view` is. */
cumulus_scene_view panorama_face_view(const cumulus_context *context, cumulus_scene_view view,
                                      int width, int face);

/* Fills a picture that is twice as wide as high. Each pixel gets the mean radiance over its solid
 * angle, so a small bright thing keeps its energy. */
void panorama_stitch(const picture faces[PANORAMA_FACES], picture *whole);

#endif
