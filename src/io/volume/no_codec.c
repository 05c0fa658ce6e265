#include "io/volume/codec.h"

cumulus_result cml_io_decompress(cml_io_location where, cml_io_codec codec, const void *packed,
                                 size_t packed_size, void *bytes, size_t size) {
    (void)packed;
    (void)packed_size;
    (void)bytes;
    (void)size;
    return CML_IO_FAIL(where, CUMULUS_ERROR_UNSUPPORTED,
                       "the file is compressed with %s, which this build of libcumulus-io lacks; "
                       "write it uncompressed, or build again with -Dopenvdb=enabled",
                       codec == CML_IO_ZIP ? "zip" : "Blosc");
}
