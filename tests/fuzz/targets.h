/* What is fuzzed. A target gives any bytes to one reader, returns whether the reader took them, and
 * aborts if the reader breaks a promise of its header's. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct fuzz_target {
    const char *name;
    bool (*run)(const uint8_t *input, size_t size);
} fuzz_target;

/* NULL if there is none of that name. */
const fuzz_target *fuzz_find_target(const char *name);

/* The input is the file. */
bool fuzz_nanovdb(const uint8_t *input, size_t size);
bool fuzz_openvdb(const uint8_t *input, size_t size);
bool fuzz_map(const uint8_t *input, size_t size);
bool fuzz_scene(const uint8_t *input, size_t size);
/* The input is the report. */
bool fuzz_metar(const uint8_t *input, size_t size);
/* Three bytes of cells, and the file. */
bool fuzz_raw(const uint8_t *input, size_t size);
/* A byte each for the columns, the rows and the channel, and the image. */
bool fuzz_sheet(const uint8_t *input, size_t size);
/* Each half is one numbered slice of a Nubis field. */
bool fuzz_nubis(const uint8_t *input, size_t size);
/* A list of fuzz_patch, which are applied to a true export. */
bool fuzz_tables(const uint8_t *input, size_t size);
/* The weather's state, whose size and checksum are put right. */
bool fuzz_weather(const uint8_t *input, size_t size);

typedef enum fuzz_patch_kind { FUZZ_WRITE, FUZZ_CUT, FUZZ_SEAL, FUZZ_PATCH_KINDS } fuzz_patch_kind;

typedef struct fuzz_patch {
    uint32_t kind;
    uint32_t offset;
    uint8_t bytes[4];
} fuzz_patch;

#endif
