/* Zip and Blosc, for NanoVDB. They come with OpenVDB, so a build without it has no_codec.c. */
#ifndef CML_IO_VOLUME_CODEC_H
#define CML_IO_VOLUME_CODEC_H

#include "io/error.h"

typedef enum cml_io_codec { CML_IO_ZIP, CML_IO_BLOSC } cml_io_codec;

/* Fails unless `packed` holds exactly `size` bytes. With NULL `bytes` it only checks
 * that size, so that a false one is refused before memory is allocated for it. */
cumulus_result cml_io_decompress(cml_io_location where, cml_io_codec codec, const void *packed,
                                 size_t packed_size, void *bytes, size_t size);

#endif
