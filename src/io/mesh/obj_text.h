/* Assimp silently skips an OBJ's lines that are indented or follow a byte order mark, which changes
 * the shape, and refuses a comment after a face. So it is given the text without them. */
#ifndef CML_IO_MESH_OBJ_TEXT_H
#define CML_IO_MESH_OBJ_TEXT_H

#include "io/error.h"

/* The caller frees the text whatever the result. */
cumulus_result cml_io_read_obj_text(cml_io_location where, char **text);

#endif
