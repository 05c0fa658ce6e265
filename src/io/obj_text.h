/* Assimp silently skips an OBJ's lines that are indented or follow a byte order mark, which changes
 * the shape, and refuses a comment after a face. So it is given the text without them. */
#ifndef CUMULUS_IO_OBJ_TEXT_H
#define CUMULUS_IO_OBJ_TEXT_H

#include "error.h"

/* The caller frees the text whatever the result. */
cumulus_result cml_io_read_obj_text(cml_io_place place, char **text);

#endif
