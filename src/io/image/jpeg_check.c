/* stb_image before 2.28 overruns its arrays on a Huffman table with too many codes. It also takes a
 * JPEG with no scan for a grey picture, and decodes any number of scans. */
#include "io/image/image_reader.h"

enum { PREFIX = 0xFF, HUFFMAN = 0xC4, RESTART = 0xD0, START = 0xD8, END = 0xD9, SCAN = 0xDA };
enum { LONGEST_CODE = 16, MAX_CODES = 256, MAX_SCANS = 100 /* encoders write about ten */ };

/* Skips coded data, and the markers within it. Gives EOF at the end of the file. */
static int next_marker(FILE *stream) {
    int byte = 0;
    for (int before = 0; (byte = getc(stream)) != EOF; before = byte) {
        if (before == PREFIX && byte != 0 && byte != PREFIX && (byte < RESTART || byte > START)) {
            break;
        }
    }
    return byte;
}

static const char *find_table_fault(FILE *stream, long size) {
    while (size > 0) {
        unsigned char header[1 + LONGEST_CODE]; /* an index, then a count for each length */
        if (fread(header, sizeof header, 1, stream) != 1) {
            return "it is truncated";
        }
        long codes = 0;
        for (int length = 1; length <= LONGEST_CODE; length++) {
            codes += header[length];
        }
        if (codes > MAX_CODES) {
            return "a Huffman table has over 256 codes";
        }
        fseek(stream, codes, SEEK_CUR);
        size -= (long)sizeof header + codes;
    }
    return size < 0 ? "a segment is longer than it says" : NULL;
}

cumulus_result cml_io_check_jpeg(const cml_io_file *file) {
    FILE *stream = file->stream;
    const char *fault = NULL;
    int scans = 0;
    int marker = fseek(stream, 0, SEEK_SET) == 0 ? next_marker(stream) : EOF;
    for (; marker != END && marker != EOF && !fault; marker = next_marker(stream)) {
        const long high = getc(stream);
        const long size = high * 256 + getc(stream) - 2; /* it counts its own two bytes */
        if (marker == HUFFMAN) {
            fault = find_table_fault(stream, size);
        } else if (size > 0) {
            fseek(stream, size, SEEK_CUR);
        }
        scans += marker == SCAN;
    }
    if (!fault && (marker == EOF || scans == 0)) {
        fault = marker == EOF ? "it is truncated" : "it has no scan";
    }
    if (fault) {
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE, "cannot decode the image: %s", fault);
    }
    return scans > MAX_SCANS
               ? CML_IO_FAIL(file->where, CUMULUS_ERROR_LIMIT,
                             "the image has %d scans; the limit is %d", scans, MAX_SCANS)
               : CUMULUS_OK;
}
