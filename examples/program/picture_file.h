/* Pictures as files: an .exr or a .pfm is linear, and a .png is tone-mapped. The functions complain
 * when they fail. */
#ifndef EXAMPLE_PICTURE_FILE_H
#define EXAMPLE_PICTURE_FILE_H

#include "picture.h"

bool picture_file_is_exr(const char *path);

/* These find a wrong ending, and an unwritable place, before time is spent on rendering. */
bool picture_file_check_ending(const char *path);
bool picture_file_check(const char *path);

/* The file appears whole or not at all, even on Ctrl-C. A failure keeps the one that was there.
 * A link to a file is followed, and permissions stay. */
bool picture_file_write(const picture *image, const char *path);

#endif
