/* What must hold before stb_image may see a file. It takes the memory that a header claims, finds
 * out only afterwards that the file is short, and trusts a JPEG's tables. */
#ifndef CML_IO_IMAGE_IMAGE_CHECK_H
#define CML_IO_IMAGE_IMAGE_CHECK_H

#include "io/file.h"

/* Follows a PNG, JPEG, BMP or TGA to its end without decoding it. Any other file passes. */
cumulus_result cml_io_check_image(const cml_io_file *file);

#endif
