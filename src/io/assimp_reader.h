/* Models through Assimp. A build without it has no_assimp_reader.c instead. */
#ifndef CUMULUS_IO_ASSIMP_READER_H
#define CUMULUS_IO_ASSIMP_READER_H

#include "error.h"

struct cumulus_mesh_file {
    cumulus_mesh mesh;
    float *positions;  /* mesh.positions, owned */
    uint32_t *indices; /* mesh.indices, owned */
};

/* Gives `model` the arrays and their counts. The caller frees them whatever the result. */
cumulus_result cml_io_read_model(cml_io_place place, cumulus_mesh_file *model);

#endif
