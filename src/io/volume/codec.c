#include "io/volume/codec.h"

#define ZLIB_CONST
#include <blosc.h>
#include <zlib.h>

#include <limits.h>
#include <stdbool.h>

static bool unzips_to(const void *packed, size_t packed_size, size_t size) {
    z_stream stream = {.next_in = packed};
    size_t count = 0;
    int status = inflateInit(&stream);
    while (status == Z_OK && count <= size) {
        Bytef window[16384];
        const size_t left = packed_size - (size_t)(stream.next_in - (const Bytef *)packed);
        stream.avail_in = left < UINT_MAX ? (uInt)left : UINT_MAX;
        stream.next_out = window;
        stream.avail_out = sizeof window;
        status = inflate(&stream, Z_NO_FLUSH);
        count += sizeof window - stream.avail_out;
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END && count == size;
}

static bool unzip(const void *packed, size_t packed_size, void *bytes, size_t size) {
    if (!bytes) {
        return unzips_to(packed, packed_size, size);
    }
    uLongf count = (uLongf)size;
    return uncompress(bytes, &count, packed, (uLong)packed_size) == Z_OK && count == size;
}

static bool unblosc(const void *packed, size_t packed_size, void *bytes, size_t size) {
    size_t count = 0;
    return blosc_cbuffer_validate(packed, packed_size, &count) == 0 && count == size &&
           (!bytes || blosc_decompress_ctx(packed, bytes, size, 1) == (int)size);
}

cumulus_result cml_io_decompress(cml_io_location where, cml_io_codec codec, const void *packed,
                                 size_t packed_size, void *bytes, size_t size) {
    if ((codec == CML_IO_ZIP ? unzip : unblosc)(packed, packed_size, bytes, size)) {
        return CUMULUS_OK;
    }
    return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the file is corrupt: its %s data do not unpack",
                       codec == CML_IO_ZIP ? "zip" : "Blosc");
}
