/* Models through Assimp. A build without it has no_assimp_reader.c instead. */
#ifndef CML_IO_MESH_ASSIMP_READER_H
#define CML_IO_MESH_ASSIMP_READER_H

#include "io/file.h"

struct cumulus_mesh_file {
    cumulus_mesh mesh;
    float *positions;  /* mesh.positions, owned */
    uint32_t *indices; /* mesh.indices, owned */
};

/* Fills a zeroed `model`. The caller frees its arrays whatever the result. */
cumulus_result cml_io_read_model(cml_io_file *file, cumulus_mesh_file *model);

/* Assimp silently skips an OBJ's lines that are indented or follow a byte order mark, and refuses a
 * comment after a face. This gives the text without them; free it whatever the result. */
cumulus_result cml_io_read_obj_text(cml_io_file *file, char **text);

#endif
