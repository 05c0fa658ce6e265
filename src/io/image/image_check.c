#include "io/image/image_check.h"

#include <string.h>

enum {
    TGA_HEADER_SIZE = 18,    /* no image is shorter */
    MOST_JPEG_SCANS = 100,   /* each is a pass over the image; encoders write about ten */
    BEST_DEFLATE = 1032,     /* bytes from one */
    JPEG_TEXELS_A_BYTE = 512 /* at one bit for each block of 8 x 8 */
};

/* Reads from front to back. After a failure it gives zeros. */
typedef struct cursor {
    const cml_io_file *file;
    cumulus_result result;
    uint64_t offset;
    uint64_t held_from;
    size_t held;
    uint8_t bytes[4096];
} cursor;

static bool is_going(const cursor *at) {
    return at->result == CUMULUS_OK;
}

static unsigned take_byte(cursor *at) {
    if (is_going(at) && at->offset - at->held_from >= at->held) {
        const uint64_t left = at->offset < at->file->size ? at->file->size - at->offset : 1;
        at->held_from = at->offset;
        at->held = left < sizeof at->bytes ? (size_t)left : sizeof at->bytes;
        at->result = cml_io_file_read(at->file, at->offset, at->bytes, at->held);
    }
    return is_going(at) ? at->bytes[at->offset++ - at->held_from] : 0;
}

static uint32_t take_big_endian(cursor *at, unsigned size) {
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++) {
        value = value << 8U | take_byte(at);
    }
    return value;
}

static uint32_t little_endian_at(cursor *at, uint64_t offset, unsigned size) {
    at->offset = offset;
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++) {
        value |= take_byte(at) << 8 * i;
    }
    return value;
}

static void skip(cursor *at, uint64_t size) {
    if (is_going(at)) {
        at->result = cml_io_file_require(at->file, at->offset, size);
        at->offset += size;
    }
}

static void require_sound(cursor *at, bool is_sound, const char *cause) {
    if (is_going(at) && !is_sound) {
        at->result =
            CML_IO_FAIL(at->file->where, CUMULUS_ERROR_FILE, "the image is corrupt: %s", cause);
    }
}

static void require_room(cursor *at, bool has_room, uint32_t width, uint32_t height) {
    if (is_going(at) && !has_room) {
        at->result =
            CML_IO_FAIL(at->file->where, CUMULUS_ERROR_FILE,
                        "the image is truncated: %llu bytes cannot hold %u x %u texels",
                        (unsigned long long)at->file->size, (unsigned)width, (unsigned)height);
    }
}

static void check_png(cursor *at) {
    enum { IHDR = 0x49484452, IDAT = 0x49444154, IEND = 0x49454E44, CRC_SIZE = 4 };
    static const unsigned CHANNELS[8] = {1, 1, 3, 1, 2, 1, 4, 1}; /* by colour type */
    uint32_t width = 0;
    uint32_t height = 0;
    unsigned bits = 0;
    uint64_t packed_size = 0;
    at->offset = 8;
    for (uint32_t type = 0; type != IEND && is_going(at);) {
        const uint64_t size = take_big_endian(at, 4);
        type = take_big_endian(at, 4);
        const uint64_t start = at->offset;
        if (type == IHDR) {
            require_sound(at, bits == 0, "it has two headers");
            width = take_big_endian(at, 4);
            height = take_big_endian(at, 4);
            bits = take_byte(at);
            bits *= CHANNELS[take_byte(at) % 8];
        }
        packed_size += type == IDAT ? size : 0;
        at->offset = start;
        skip(at, size + CRC_SIZE);
    }
    require_room(at, bits == 0 || (uint64_t)width * height <= packed_size * BEST_DEFLATE * 8 / bits,
                 width, height);
}

/* Passes over coded data, and the markers that stand within it. */
static unsigned take_jpeg_marker(cursor *at) {
    enum { PREFIX = 0xFF, FIRST_RESTART = 0xD0, START_OF_IMAGE = 0xD8 };
    for (unsigned before = 0; is_going(at);) {
        const unsigned byte = take_byte(at);
        if (before == PREFIX && byte != 0 && byte != PREFIX &&
            (byte < FIRST_RESTART || byte > START_OF_IMAGE)) {
            return byte;
        }
        before = byte;
    }
    return 0;
}

static void check_huffman_tables(cursor *at, uint64_t end) {
    enum { LONGEST_CODE = 16, MOST_CODES = 256 };
    while (at->offset < end && is_going(at)) {
        skip(at, 1); /* which table it is */
        unsigned codes = 0;
        for (int length = 1; length <= LONGEST_CODE; length++) {
            codes += take_byte(at);
        }
        require_sound(at, codes <= MOST_CODES, "a Huffman table has over 256 codes");
        skip(at, codes);
    }
}

static void check_jpeg(cursor *at) {
    enum { FIRST_FRAME = 0xC0, LAST_FRAME = 0xC2, HUFFMAN = 0xC4, END = 0xD9, SCAN = 0xDA };
    int scans = 0;
    at->offset = 0;
    for (unsigned marker = take_jpeg_marker(at); marker != END && is_going(at);
         marker = take_jpeg_marker(at)) {
        const uint64_t start = at->offset;
        const uint32_t size = take_big_endian(at, 2);
        if (marker == HUFFMAN) {
            check_huffman_tables(at, start + size);
        } else if (marker >= FIRST_FRAME && marker <= LAST_FRAME) {
            skip(at, 1); /* the precision */
            const uint32_t height = take_big_endian(at, 2);
            const uint32_t width = take_big_endian(at, 2);
            require_room(at, (uint64_t)width * height <= at->file->size * JPEG_TEXELS_A_BYTE, width,
                         height);
        }
        require_sound(at, at->offset <= start + size, "a segment is longer than it says");
        scans += marker == SCAN;
        at->offset = start;
        skip(at, size);
    }
    require_sound(at, scans > 0, "it has no scan");
    if (is_going(at) && scans > MOST_JPEG_SCANS) {
        at->result = CML_IO_FAIL(at->file->where, CUMULUS_ERROR_LIMIT,
                                 "the image has %d scans; the limit is %d", scans, MOST_JPEG_SCANS);
    }
}

static void check_bmp(cursor *at) {
    enum { FILE_HEADER_SIZE = 14, OLD_HEADER_SIZE = 12, UNCOMPRESSED = 0, BIT_FIELDS = 3 };
    const uint64_t start = little_endian_at(at, 10, 4);
    const uint64_t header_size = little_endian_at(at, FILE_HEADER_SIZE, 4);
    const unsigned side_size = header_size == OLD_HEADER_SIZE ? 2 : 4;
    const uint32_t width = little_endian_at(at, 18, side_size);
    const uint32_t signed_height = little_endian_at(at, 18 + side_size, side_size);
    const uint32_t height = signed_height > INT32_MAX ? 0 - signed_height : signed_height;
    const uint64_t bits = little_endian_at(at, 20 + 2 * side_size, 2);
    const uint32_t coding = side_size == 2 ? UNCOMPRESSED : little_endian_at(at, 30, 4);
    if (is_going(at) && coding != UNCOMPRESSED && coding != BIT_FIELDS) {
        at->result = CML_IO_FAIL(at->file->where, CUMULUS_ERROR_UNSUPPORTED,
                                 "the BMP is compressed; save it plain, or as a PNG");
    }
    require_sound(at, bits > 0 && start >= FILE_HEADER_SIZE + header_size,
                  "its header leaves no place for texels");
    const uint64_t row_size = (width * bits + 31) / 32 * 4;
    const uint64_t padding = row_size - (width * bits + 7) / 8; /* the last row may lack it */
    require_room(at,
                 start <= at->file->size &&
                     (height == 0 || row_size <= (at->file->size - start + padding) / height),
                 width, height);
}

static void check_tga(cursor *at) {
    enum { RUN_LENGTH = 8, IS_RUN = 0x80, LONGEST_RUN = 128 };
    const uint32_t has_palette = little_endian_at(at, 1, 1);
    const uint32_t type = little_endian_at(at, 2, 1);
    const uint32_t plain_type = type & ~(uint32_t)RUN_LENGTH;
    if (has_palette > 1 || plain_type < 1 || plain_type > 3) {
        return;
    }
    const uint32_t colours = has_palette * little_endian_at(at, 5, 2);
    const uint32_t palette_size = colours * ((little_endian_at(at, 7, 1) + 7) / 8);
    const uint32_t width = little_endian_at(at, 12, 2);
    const uint32_t height = little_endian_at(at, 14, 2);
    const uint64_t texel_size = (little_endian_at(at, 16, 1) + 7) / 8;
    at->offset = TGA_HEADER_SIZE + little_endian_at(at, 0, 1);
    skip(at, palette_size);
    uint64_t left = (uint64_t)width * height;
    require_room(at, left <= at->file->size * LONGEST_RUN, width, height);
    if (type == plain_type) {
        skip(at, left * texel_size);
        return;
    }
    while (left > 0 && is_going(at)) {
        const unsigned packet = take_byte(at);
        const uint64_t count = packet % LONGEST_RUN < left ? packet % LONGEST_RUN + 1 : left;
        skip(at, (packet & IS_RUN ? 1 : count) * texel_size);
        left -= count;
    }
}

cumulus_result cml_io_check_image(const cml_io_file *file) {
    char start[TGA_HEADER_SIZE];
    CML_IO_TRY(cml_io_file_read(file, 0, start, sizeof start));
    cursor at = {.file = file};
    if (memcmp(start, "\x89PNG", 4) == 0) {
        check_png(&at);
    } else if (memcmp(start, "\xFF\xD8", 2) == 0 || memcmp(start, "\xFF\xFF", 2) == 0) {
        check_jpeg(&at); /* any marker may have more than one prefix */
    } else if (memcmp(start, "BM", 2) == 0) {
        check_bmp(&at);
    } else {
        check_tga(&at);
    }
    return at.result;
}
